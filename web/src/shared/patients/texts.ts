import { defineTexts } from '@/shared/i18n/define-texts';

/** The fields of a patient's record, by their names in the API. */
export const useRecordTexts = defineTexts('patientRecord', {
  firstName: ['First name', 'Nome'],
  lastName: ['Last name', 'Cognome'],
  dateOfBirth: ['Date of birth', 'Data di nascita'],
  sex: ['Sex at birth', 'Sesso alla nascita'],
  fiscalCode: ['Codice fiscale', 'Codice fiscale'],
  email: ['Email', 'Email'],
  phone: ['Phone', 'Telefono'],
  optional: ['Optional', 'Facoltativo'],
});
