import { defineTexts } from '@/shared/i18n/define-texts';

/** The Italian says "lei", as the result's own words do. */
export const useTexts = defineTexts('patientReport', {
  title: ['Your test result', 'Il risultato del suo test'],
  synthetic: [
    'Synthetic demo data: this is not a real person’s result.',
    'Dati sintetici dimostrativi: non è il risultato di una persona reale.',
  ],
  intro: [
    'To keep it private, please enter your date of birth.',
    'Per proteggere la sua riservatezza, inserisca la sua data di nascita.',
  ],
  born: ['Date of birth', 'Data di nascita'],
  day: ['Day', 'Giorno'],
  month: ['Month', 'Mese'],
  year: ['Year', 'Anno'],
  open: ['Show my result', 'Mostra il mio risultato'],
  notADate: [
    'Please check the date: it needs a day, a month and a year of four digits.',
    'Controlli la data: servono il giorno, il mese e l’anno di quattro cifre.',
  ],
  wrongDate: [
    'That date does not match our records. Please check it and try again.',
    'La data non corrisponde a quella registrata. La controlli e riprovi.',
  ],
  triesLeft_one: ['You have {{count}} more try.', 'Ha ancora {{count}} tentativo.'],
  triesLeft_other: ['You have {{count}} more tries.', 'Ha ancora {{count}} tentativi.'],
  unreachable: [
    'That did not work. Please check your connection, and try again in a moment.',
    'L’operazione non è riuscita. Controlli la connessione e riprovi tra poco.',
  ],
  retry: ['Try again', 'Riprova'],

  'locked.title': ['This link is locked', 'Questo link è bloccato'],
  'locked.text': [
    'A wrong date of birth was entered too many times, so we locked the link to protect your privacy. Your doctor can give you a new one.',
    'È stata inserita troppe volte una data di nascita errata e, per proteggere la sua riservatezza, abbiamo bloccato il link. Il suo medico può dargliene uno nuovo.',
  ],
  'ended.title': ['This link no longer works', 'Questo link non è più attivo'],
  'ended.text': [
    'It may have expired, or been replaced or withdrawn. Please ask your doctor for a new link, and whether a copy that you saved is still valid.',
    'Potrebbe essere scaduto, oppure essere stato sostituito o ritirato. Chieda al suo medico un nuovo link e se una copia che ha salvato è ancora valida.',
  ],
  'incomplete.title': ['This link is not complete', 'Questo link non è completo'],
  'incomplete.text': [
    'Please open the whole link, exactly as your doctor gave it to you.',
    'Apra il link per intero, esattamente come gliel’ha dato il suo medico.',
  ],

  for: ['For {{name}}', 'Per {{name}}'],
  amended: [
    'This report replaces an earlier one. Please use only this version.',
    'Questo referto ne sostituisce uno precedente. Usi solo questa versione.',
  ],
  result: ['What the test found', 'Che cosa è emerso dal test'],
  call: ['Whom to call', 'Chi contattare'],
  'call.doctor': ['About what this means for you', 'Per capire che cosa significa per lei'],
  'call.anyDoctor': ['The doctor who ordered the test', 'Il medico che ha richiesto il test'],
  'call.lab': ['About the test or this page', 'Per domande sul test o su questa pagina'],
  report: ['The full report', 'Il referto completo'],
  download: ['Download the PDF', 'Scarica il PDF'],
  signed: ['Report {{orderId}}, signed {{date}}.', 'Referto {{orderId}}, firmato il {{date}}.'],
  until: [
    'This link works until {{date}}. Save the PDF if you want to keep it.',
    'Questo link è attivo fino al {{date}}. Salvi il PDF se vuole conservarlo.',
  ],
  close: ['Close my result', 'Chiudi il mio risultato'],
});
