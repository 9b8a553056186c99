import { defineTexts } from '@/shared/i18n/define-texts';

/** The words for what passes between lab, clinic and patient: comments, consent and release. */
export const useSharingTexts = defineTexts('orderSharing', {
  comments: ['Comments', 'Commenti'],
  'comments.none': ['No comments yet.', 'Ancora nessun commento.'],
  'comments.new': ['New comment', 'Nuovo commento'],
  'comments.audience': ['Who may read it', 'Chi può leggerlo'],
  'comments.internal': ['Laboratory only', 'Solo laboratorio'],
  'comments.shared': ['Visible to the clinic', 'Visibile alla struttura'],
  'comments.addInternal': ['Add internal comment', 'Aggiungi un commento interno'],
  'comments.toClinic': ['Send to the clinic', 'Invia alla struttura'],
  'comments.toLab': ['Send to the laboratory', 'Invia al laboratorio'],

  consent: ['Consent', 'Consenso'],
  'consent.onFile': ['On file', 'Archiviato'],
  'consent.missing': ['Missing', 'Mancante'],
  'consent.hint': ['The signed form, as a PDF of 25 MB at most.', 'Il modulo firmato, in PDF, al massimo 25 MB.'],
  'consent.upload': ['Upload consent', 'Carica il consenso'],
  'consent.file': ['Consent PDF', 'PDF del consenso'],
  'consent.download': ['Download consent', 'Scarica il consenso'],
  'consent.replace': ['Replace', 'Sostituisci'],
  'consent.replace.title': ['Replace the consent', 'Sostituisci il consenso'],
  'consent.replace.text': [
    '{{file}} takes the place of the consent on file, which is deleted.',
    '{{file}} prende il posto del consenso archiviato, che viene eliminato.',
  ],
  'consent.delete': ['Delete', 'Elimina'],
  'consent.delete.title': ['Delete the consent', 'Elimina il consenso'],
  'consent.delete.text': [
    'The document is deleted. If the patient has a link to the report, it ends. This cannot be undone.',
    'Il documento viene eliminato. Se il paziente ha un link al referto, il link cessa. L’operazione è irreversibile.',
  ],

  release: ['Patient’s access', 'Accesso del paziente'],
  'release.none': ['Not released', 'Non rilasciato'],
  'release.waiting': ['Not opened yet', 'Non ancora aperto'],
  'release.opened': ['Opened', 'Aperto'],
  'release.locked': ['Locked', 'Bloccato'],
  'release.expired': ['Expired', 'Scaduto'],
  'release.lockedText': [
    'A wrong date of birth was entered too often. Check the date on this order, then make a new link.',
    'È stata inserita troppe volte una data di nascita errata. Controlla la data in questo ordine e crea un nuovo link.',
  ],
  'release.firstOpened': ['First opened', 'Prima apertura'],
  'release.until': ['Valid until', 'Valido fino al'],
  'release.needsConsent': ['Upload the patient’s consent first.', 'Carica prima il consenso del paziente.'],
  'release.notNow': [
    'A report cannot be released while it is on hold, or waits for an amendment.',
    'Un referto bloccato o in attesa di rettifica non può essere rilasciato.',
  ],
  'release.start': ['Release to the patient', 'Rilascia al paziente'],
  'release.renew': ['Make a new link', 'Crea un nuovo link'],
  'release.text': [
    'You get a link to pass on to the patient. With it and their date of birth, they can read the result and download the report.',
    'Ottieni un link da consegnare al paziente. Con il link e la data di nascita potrà leggere il risultato e scaricare il referto.',
  ],
  'release.replaces': ['The present link stops working.', 'Il link attuale smette di funzionare.'],
  'release.lasts': ['The link lasts', 'Durata del link'],
  'release.days': ['{{days}} days', '{{days}} giorni'],
  'release.end': ['End access', 'Revoca l’accesso'],
  'release.endText': [
    'The link stops working at once. A copy that the patient has downloaded stays with them.',
    'Il link smette subito di funzionare. Una copia già scaricata resta al paziente.',
  ],
  link: ['The patient’s link', 'Il link del paziente'],
  'link.address': ['Link', 'Link'],
  'link.once': [
    'It is shown only this once, and it is not sent for you. Copy it now, and pass it on without the date of birth.',
    'Viene mostrato solo questa volta e non viene inviato automaticamente. Copialo ora e consegnalo senza la data di nascita.',
  ],
  'link.copy': ['Copy link', 'Copia il link'],
  'link.copied': ['Copied', 'Copiato'],
  'link.copyByHand': [
    'The browser would not copy it. Select the link, and copy it yourself.',
    'Il browser non ha potuto copiarlo. Seleziona il link e copialo a mano.',
  ],
  'link.done': ['Done', 'Fatto'],
});
