import { defineTexts } from '@/shared/i18n/define-texts';

export const useValidationTexts = defineTexts('signOut-validations', {
  title: ['Validated products', 'Prodotti validati'],
  lead: [
    'The routine reports of a product that you record as validated become final by themselves, and say so.',
    'I referti regolari di un prodotto registrato come validato diventano definitivi da soli, e lo dichiarano.',
  ],
  product: ['Product', 'Prodotto'],
  reports: ['Its reports', 'I suoi referti'],
  record: ['Validation', 'Validazione'],
  actions: ['Actions', 'Azioni'],
  signedByHand: ['Wait for a signature', 'Attendono la firma'],
  validated: ['Final by themselves', 'Definitivi da soli'],
  lapsed: ['Validation lapsed', 'Validazione decaduta'],
  'lapsed.why': [
    'Its settings, its references or APS have changed, so reports wait for a signature.',
    'Sono cambiati impostazioni, riferimenti o APS: i referti attendono la firma.',
  ],
  validate: ['Record as validated', 'Registra come validato'],
  'validate.title': ['Record “{{name}}” as validated?', 'Registrare «{{name}}» come validato?'],
  'validate.text': [
    'From now on a new result becomes final under your name, with nobody reading it first, even if it is high. That happens only when:',
    'D’ora in poi un nuovo risultato diventa definitivo a tuo nome, senza che nessuno lo legga prima, anche se è elevato. Accade solo quando:',
  ],
  'gate.routine': [
    'it is a first version with every result, and was never on hold;',
    'è una prima versione, con tutti i risultati e mai bloccata;',
  ],
  'gate.adjusted': ['every percentile is adjusted for ancestry;', 'ogni percentile è corretto per l’ascendenza;'],
  'gate.breast': ['no breast model was ordered;', 'non è stato ordinato un modello di rischio mammario;'],
  'gate.upload': [
    'every sample of its upload is done, with no doubt about identity.',
    'tutti i campioni del caricamento sono conclusi, senza dubbi sull’identità.',
  ],
  'validate.lapses': [
    'Drafts that wait now go on waiting. The validation lapses when the product’s settings, its references or APS change.',
    'Le bozze già in attesa restano tali. La validazione decade se cambiano le impostazioni del prodotto, i suoi riferimenti o APS.',
  ],
  note: ['Where the validation is documented', 'Dove è documentata la validazione'],
  withdraw: ['Withdraw', 'Revoca'],
  'withdraw.title': ['Withdraw the validation of “{{name}}”?', 'Revocare la validazione di «{{name}}»?'],
  'withdraw.text': [
    'Its reports will wait for a signature again. Those that are final stay so.',
    'I suoi referti torneranno ad attendere la firma. Quelli già definitivi restano tali.',
  ],
});
