import { defineTexts } from '@/shared/i18n/define-texts';

export const useRiskTexts = defineTexts('risk', {
  inHundred: ['{{people}} in 100', '{{people}} su 100'],
  underOne: ['Fewer than 1 in 100', 'Meno di 1 su 100'],
  overNinetyNine: ['More than 99 in 100', 'Più di 99 su 100'],

  'field.age': ['Age', 'Età'],
  'field.sex': ['Sex at birth', 'Sesso alla nascita'],
  'field.race': ['Race', 'Etnia'],
  'field.unit': ['Cholesterol unit', 'Unità del colesterolo'],
  'field.totalCholesterol': ['Total cholesterol', 'Colesterolo totale'],
  'field.hdl': ['HDL cholesterol', 'Colesterolo HDL'],
  'field.systolic': ['Systolic pressure', 'Pressione sistolica'],
  'field.treated': ['Hypertension treated', 'Ipertensione trattata'],
  'field.smoker': ['Current smoker', 'Fumatore attuale'],
  'field.diabetes': ['Diabetes', 'Diabete'],
  'field.statin': ['On a statin', 'In terapia con statina'],
  'field.egfr': ['eGFR', 'eGFR'],
  'field.bmi': ['BMI', 'IMC'],
  'field.hba1c': ['HbA1c', 'HbA1c'],
  'field.uacr': ['Urine albumin/creatinine', 'Albumina/creatinina urinaria'],
  'field.sdiDecile': ['Deprivation decile', 'Decile di deprivazione'],
  'race.white': ['White', 'Bianca'],
  'race.black': ['Black', 'Nera'],
  'race.other': ['Other', 'Altra'],
  yes: ['Yes', 'Sì'],
  no: ['No', 'No'],
});
