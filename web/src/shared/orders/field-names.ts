import { defineTexts } from '@/shared/i18n/define-texts';

export const FIELD_NAMES = {
  orderId: ['Order number', 'Numero dell’ordine'],
  patientId: ['Patient number', 'Numero del paziente'],
  firstName: ['First name', 'Nome'],
  lastName: ['Last name', 'Cognome'],
  dateOfBirth: ['Date of birth', 'Data di nascita'],
  sex: ['Sex at birth', 'Sesso alla nascita'],
  fiscalCode: ['Codice fiscale', 'Codice fiscale'],
  email: ['Email', 'Email'],
  phone: ['Phone', 'Telefono'],
  product: ['Product', 'Prodotto'],
  scores: ['Scores', 'Punteggi'],
  barcode: ['Barcode', 'Codice a barre'],
  specimenSource: ['Specimen', 'Tipo di campione'],
  collectedOn: ['Collected on', 'Data del prelievo'],
  organization: ['Clinic', 'Struttura'],
  physician: ['Physician', 'Medico'],
  indication: ['Reason for testing', 'Motivo del test'],
  note: ['Note', 'Nota'],
  race: ['Race', 'Etnia'],
  totalCholesterol: ['Total cholesterol', 'Colesterolo totale'],
  hdl: ['HDL cholesterol', 'Colesterolo HDL'],
  unit: ['Cholesterol unit', 'Unità del colesterolo'],
  systolic: ['Systolic pressure', 'Pressione sistolica'],
  treated: ['Hypertension treated', 'Ipertensione in terapia'],
  smoker: ['Current smoker', 'Fumatore attuale'],
  diabetes: ['Diabetes', 'Diabete'],
  weightKg: ['Weight (kg)', 'Peso (kg)'],
} as const;

/** The fields of a patient and an order, by the names that the server gives them. */
export const useFieldName = defineTexts('fields', FIELD_NAMES);
