import { defineTexts } from '@/shared/i18n/define-texts';

export const useHeartTexts = defineTexts('heart', {
  title: ['Heart risk', 'Rischio cardiovascolare'],
  model: ['Equations', 'Equazioni'],
  'model.pce': ['PCE', 'PCE'],
  'model.pce2018': ['PCE 2018', 'PCE 2018'],
  'model.aha2023': ['AHA 2023', 'AHA 2023'],
  'about.pce': [
    'The Pooled Cohort Equations of 2013, for ages 40 to 79.',
    'Le Pooled Cohort Equations del 2013, per età tra 40 e 79 anni.',
  ],
  'about.pce2018': [
    'The Pooled Cohort Equations as revised by Yadlowsky et al., for ages 40 to 79. The ACC and AHA have not endorsed them.',
    'Le Pooled Cohort Equations riviste da Yadlowsky et al., per età tra 40 e 79 anni. ACC e AHA non le hanno adottate.',
  ],
  'about.aha2023': [
    'The equations that the American Heart Association publishes under its trademark PREVENT, for ages 30 to 79. This is not the AHA’s own calculator.',
    'Le equazioni che l’American Heart Association pubblica con il marchio PREVENT, per età tra 30 e 79 anni. Questo non è il calcolatore dell’AHA.',
  ],
  optional: ['Optional', 'Facoltativi'],
  'hint.bmi': ['Only for the risk of heart failure', 'Solo per il rischio di scompenso'],
  'hint.hba1c': ['In percent, not mmol/mol', 'In percentuale, non in mmol/mol'],
  'hint.uacr': ['In mg/g, not mg/mmol', 'In mg/g, non in mg/mmol'],
  'hint.sdiDecile': ['US Social Deprivation Index, 1 to 10', 'Social Deprivation Index (USA), da 1 a 10'],

  alone: ['Clinical factors alone ({{model}})', 'Solo fattori clinici ({{model}})'],
  combined: ['With the polygenic score (PRS+{{model}})', 'Con il punteggio poligenico (PRS+{{model}})'],
  outcome: [
    'Estimated 10-year risk of atherosclerotic cardiovascular disease (ASCVD), out of 100 people with the same values.',
    'Rischio stimato a 10 anni di malattia cardiovascolare aterosclerotica (ASCVD), su 100 persone con gli stessi valori.',
  ],
  'category.low': ['Low', 'Basso'],
  'category.borderline': ['Borderline', 'Borderline'],
  'category.intermediate': ['Intermediate', 'Intermedio'],
  'category.high': ['High', 'Elevato'],
  'category.notElevated': ['Not elevated', 'Non aumentato'],
  'category.elevated': ['Elevated', 'Aumentato'],
  categories: [
    'Categories for 10-year ASCVD by {{model}}: {{steps}}.',
    'Categorie per l’ASCVD a 10 anni secondo {{model}}: {{steps}}.',
  ],
  'step.under': ['{{category}} under {{to}}%', '{{category}} sotto il {{to}}%'],
  'step.from': ['{{category}} from {{from}}%', '{{category}} dal {{from}}%'],
  'caveat.combined': [
    'No guideline gives a formula for the combined figure. It takes the score as independent of the clinical factors, and a coronary score does not cover stroke.',
    'Nessuna linea guida indica una formula per il valore combinato. Si assume che il punteggio sia indipendente dai fattori clinici; un punteggio coronarico non copre l’ictus.',
  ],
  'caveat.race': [
    'The PCE has no equations for this group. Those for white people were used, and may fit less well.',
    'Le PCE non hanno equazioni per questo gruppo. Sono state usate quelle per la popolazione bianca, che possono essere meno accurate.',
  ],

  outcomes: ['By clinical factors alone', 'In base ai soli fattori clinici'],
  tenYears: ['10 years', '10 anni'],
  thirtyYears: ['30 years', '30 anni'],
  'outcome.cvd': ['ASCVD or heart failure', 'ASCVD o scompenso cardiaco'],
  'outcome.ascvd': ['ASCVD', 'ASCVD'],
  'outcome.heartFailure': ['Heart failure', 'Scompenso cardiaco'],
  'outcome.coronary': ['Heart attack or coronary death', 'Infarto o morte coronarica'],
  'outcome.stroke': ['Stroke', 'Ictus'],
  needsBmi: ['Needs a BMI of 18.5 to 39.9', 'Richiede un IMC da 18,5 a 39,9'],
  noThirtyYears: [
    '30-year risks are given only for ages 30 to 59.',
    'I rischi a 30 anni sono stimati solo tra 30 e 59 anni di età.',
  ],

  none: [
    'No risk was estimated, since the equations ({{model}}) do not hold for: {{fields}}. Check the recorded values.',
    'Il rischio non è stato stimato, perché le equazioni ({{model}}) non sono valide per: {{fields}}. Controlla i valori registrati.',
  ],
  combinedWith: ['Combined with', 'Combinato con'],
  notCombined: ['No polygenic score', 'Nessun punteggio poligenico'],
});
