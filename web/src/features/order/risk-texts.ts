import { defineTexts } from '@/shared/i18n/define-texts';

/** The words for an absolute risk, and for what the product makes of it. */
export const useAbsoluteRiskTexts = defineTexts('absoluteRisk', {
  title: ['Absolute risk', 'Rischio assoluto'],
  span: ['From age {{from}} to {{to}}', 'Da {{from}} a {{to}} anni'],
  average: ['Average: {{people}} ({{percent}})', 'Media: {{people}} ({{percent}})'],
  means: [
    'For someone who is free of the condition today, allowing for death from other causes. The average is that of people of the same sex and age.',
    'Per chi oggi non ha la malattia, tenendo conto della mortalità per altre cause. La media è quella delle persone di pari sesso ed età.',
  ],
  scoreAlone: [
    'It rests on the score alone, not on family history or other risk factors.',
    'Si basa sul solo punteggio, non sulla storia familiare né su altri fattori di rischio.',
  ],
  rates: ['Rates: {{population}} ({{citation}})', 'Tassi: {{population}} ({{citation}})'],
  curve: [
    'Risk by age: {{risk}} by age {{age}}, against an average of {{average}}',
    'Rischio per età: {{risk}} a {{age}} anni, contro una media di {{average}}',
  ],
  'curve.age': ['Age', 'Età'],
  'curve.patient': ['This patient', 'Questo paziente'],
  'curve.population': ['Population', 'Popolazione'],
  'curve.threshold': ['Threshold by 80', 'Soglia a 80 anni'],

  relativeOnly: ['Relative risk only.', 'Solo rischio relativo.'],
  'none.noTable': [
    'An absolute risk needs incidence rates, and the laboratory has added none.',
    'Il rischio assoluto richiede i tassi di incidenza, che il laboratorio non ha inserito.',
  ],
  'none.noCondition': [
    'The score is not linked to a condition with incidence rates.',
    'Il punteggio non è collegato a una malattia con tassi di incidenza.',
  ],
  'none.noRates': [
    'The laboratory’s incidence table has no rates for this condition in this sex.',
    'La tabella di incidenza del laboratorio non ha tassi per questa malattia in questo sesso.',
  ],
  'none.sexUnknown': [
    'Incidence differs by sex, and the order gives none.',
    'L’incidenza varia con il sesso, che l’ordine non indica.',
  ],
  'none.tooYoung': [
    'The patient is younger than the first age of the incidence table.',
    'L’età del paziente è inferiore alla prima della tabella di incidenza.',
  ],
  'none.tooOld': [
    'Absolute risks run to age 80, which the patient has reached.',
    'Il rischio assoluto è calcolato fino agli 80 anni, età già raggiunta.',
  ],
  'none.alreadyDiagnosed': [
    'The order says that the patient has, or has had, this condition.',
    'Secondo l’ordine, il paziente ha o ha avuto questa malattia.',
  ],
  'none.inBreastResult': [
    'See the breast cancer risk assessment, which takes the patient’s history into account.',
    'Vedi la valutazione del rischio mammario, che tiene conto della storia clinica.',
  ],
  'none.outOfRange': [
    'No absolute risk follows from this z-score and effect.',
    'Da questo z-score e da questo effetto non si può ricavare un rischio assoluto.',
  ],

  high: ['High', 'Elevato'],
  notHigh: ['Below the threshold', 'Sotto la soglia'],
  untested: ['Not assessed against the threshold', 'Non valutato rispetto alla soglia'],
  noThreshold: ['No threshold set', 'Soglia non definita'],
  threshold: [
    'The laboratory calls a result high {{limits}}.',
    'Il laboratorio considera elevato un risultato a partire {{limits}}.',
  ],
  'threshold.percentile': ['from percentile {{percentile}}', 'dal percentile {{percentile}}'],
  'threshold.risk': ['from a risk of {{percent}}% by age 80', 'da un rischio pari a {{percent}}% entro gli 80 anni'],
  'threshold.or': [' or ', ' oppure '],
  'threshold.source': ['Source: {{source}}', 'Fonte: {{source}}'],
  'threshold.untested': [
    'This result is not known to be below that.',
    'Non si può dire che questo risultato sia sotto tale soglia.',
  ],
  advice: ['The laboratory’s advice', 'Indicazioni del laboratorio'],
});
