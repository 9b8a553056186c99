import { defineTexts } from '@/shared/i18n/define-texts';

export const useRiskTexts = defineTexts('risk', {
  inHundred: ['{{people}} in 100', '{{people}} su 100'],
  underOne: ['Fewer than 1 in 100', 'Meno di 1 su 100'],
  overNinetyNine: ['More than 99 in 100', 'Più di 99 su 100'],
  pce: ['Clinical factors alone (PCE)', 'Solo fattori clinici (PCE)'],
  combined: ['With the polygenic score (PRS+PCE)', 'Con il punteggio poligenico (PRS+PCE)'],
  outcome: [
    'Estimated 10-year risk of atherosclerotic cardiovascular disease, out of 100 people with the same values.',
    'Rischio stimato a 10 anni di malattia cardiovascolare aterosclerotica, su 100 persone con gli stessi valori.',
  ],
  'category.low': ['Low', 'Basso'],
  'category.borderline': ['Borderline', 'Borderline'],
  'category.intermediate': ['Intermediate', 'Intermedio'],
  'category.high': ['High', 'Elevato'],
  categories: [
    'Categories: low under 5%, borderline from 5%, intermediate from 7.5%, high from 20%.',
    'Categorie: basso sotto il 5%, borderline dal 5%, intermedio dal 7,5%, elevato dal 20%.',
  ],
  'caveat.combined': [
    'No guideline gives a formula for the combined figure. It takes the score as independent of the clinical factors, and a coronary score does not cover stroke.',
    'Nessuna linea guida indica una formula per il valore combinato. Si assume che il punteggio sia indipendente dai fattori clinici; un punteggio coronarico non copre l’ictus.',
  ],
  'caveat.race': [
    'The PCE has no equations for this group. Those for white people were used, and may fit less well.',
    'Le PCE non hanno equazioni per questo gruppo. Sono state usate quelle per la popolazione bianca, che possono essere meno accurate.',
  ],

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
  'race.white': ['White', 'Bianca'],
  'race.black': ['Black', 'Nera'],
  'race.other': ['Other', 'Altra'],
  yes: ['Yes', 'Sì'],
  no: ['No', 'No'],
});
