import { defineTexts } from '@/shared/i18n/define-texts';

/** The words for the breast result as a whole, and for the open models. */
export const useBreastTexts = defineTexts('breast', {
  title: ['Breast cancer risk assessment', 'Valutazione del rischio mammario'],
  noResult: ['Not assessed: no result', 'Non valutato: nessun risultato'],
  highByPercentile: ['High by percentile', 'Elevato per percentile'],
  understated: ['May be understated', 'Possibile sottostima'],
  ran: ['{{name}} was ordered, and ran.', '{{name}} è stato richiesto ed eseguito.'],
  notRun: ['{{name}} was ordered, but did not run.', '{{name}} è stato richiesto, ma non eseguito.'],
  'why.notConfigured': [
    'The laboratory has no connector for it, and has imported no output.',
    'Il laboratorio non ha un connettore per questo modello e non ne ha importato l’output.',
  ],
  'why.outdated': [
    'Its output was imported, but the inputs or the polygenic score have changed since.',
    'Il suo output era stato importato, ma nel frattempo i dati o il punteggio poligenico sono cambiati.',
  ],
  'why.refused': ['It does not take these inputs:', 'Non accetta questi dati:'],
  'why.failed': ['Its connector gave no usable answer:', 'Il connettore non ha dato una risposta utilizzabile:'],
  openInstead: [
    'The figures below come from open models ({{models}}). They are not {{name}} results.',
    'I valori seguenti provengono da modelli aperti ({{models}}). Non sono risultati di {{name}}.',
  ],
  openBeside: ['The open models, for comparison', 'I modelli aperti, per confronto'],
  gail: ['Gail model', 'Modello di Gail'],
  icare: ['iCARE-style model', 'Modello di tipo iCARE'],
  'icare.scoreOnly': ['iCARE-style model, polygenic score only', 'Modello di tipo iCARE, solo punteggio poligenico'],
  leading: [
    'The threshold is applied to the higher of the two figures, that of the {{model}}.',
    'La soglia si applica al più alto dei due valori: {{model}}.',
  ],
  'understated.history': [
    'The true risk may be much higher: the figures ignore the history listed here.',
    'Il rischio reale può essere molto più alto: i valori non considerano la storia elencata qui.',
  ],
  'understated.noFamily': [
    'The true risk may be higher: the family history is unknown.',
    'Il rischio reale può essere più alto: la storia familiare non è nota.',
  ],
  'understated.other': [
    'The true risk may be higher: the figure may lack part of the history, or the polygenic score.',
    'Il rischio reale può essere più alto: il valore può non comprendere parte dell’anamnesi, oppure il punteggio poligenico.',
  ],
  notAdjusted: [
    'The polygenic score is not adjusted for ancestry, so a figure that includes it may be wrong for this patient.',
    'Il punteggio poligenico non è corretto per l’ascendenza: un valore che lo include può essere errato per questa paziente.',
  ],

  excluded: ['The open models do not apply to this patient', 'I modelli aperti non sono applicabili in questo caso'],
  'excluded.pathogenicVariant': [
    'The patient carries a pathogenic variant in a breast cancer gene.',
    'È presente una variante patogenetica in un gene del tumore mammario.',
  ],
  'excluded.breastCancer': ['The patient has had breast cancer.', 'C’è già stata una diagnosi di tumore mammario.'],
  'excluded.inSitu': [
    'The patient has had ductal or lobular carcinoma in situ.',
    'C’è già stata una diagnosi di carcinoma duttale o lobulare in situ.',
  ],
  'excluded.chestRadiotherapy': [
    'The patient has had radiotherapy to the chest.',
    'È stata eseguita una radioterapia toracica.',
  ],
  'excluded.notFemale': ['They hold only for female patients.', 'Valgono solo per il sesso femminile.'],
  'excluded.age': ['They hold only from age 20 to 79.', 'Valgono solo dai 20 ai 79 anni.'],
  'excluded.contradiction': [
    'The inputs contradict each other or the patient’s record.',
    'I dati si contraddicono tra loro o con la scheda del paziente.',
  ],
  'excluded.means': ['That is not a normal result.', 'Non equivale a un risultato normale.'],

  notCounted: ['What the open models leave out', 'Che cosa i modelli aperti non considerano'],
  'notCounted.pathogenicVariant': ['A pathogenic variant in the family', 'Una variante patogenetica in famiglia'],
  'notCounted.ovarianCancer': ['Ovarian cancer', 'Tumore ovarico'],
  'notCounted.maleBreastCancer': ['Breast cancer in a man', 'Tumore mammario maschile'],
  'notCounted.distantBreastCancer': [
    'Breast cancer beyond mother, sisters and daughters',
    'Tumore mammario in parenti diverse da madre, sorelle e figlie',
  ],
  'notCounted.earlyBreastCancer': [
    'That a relative’s breast cancer came before age 50',
    'L’esordio prima dei 50 anni del tumore mammario di una parente',
  ],
  'notCounted.bilateralBreastCancer': ['Cancer in both breasts', 'Tumore mammario bilaterale'],
  'notCounted.severalRelatives': [
    'Several close relatives with breast cancer (iCARE counts one, Gail at most two)',
    'Più parenti strette con tumore mammario (iCARE ne conta una, Gail al massimo due)',
  ],
  'notCounted.pancreaticCancer': ['Pancreatic cancer', 'Tumore pancreatico'],
  'notCounted.prostateCancer': ['Prostate cancer', 'Tumore prostatico'],
  'notCounted.density': ['The recorded breast density', 'La densità mammaria registrata'],
  'notCounted.ashkenazi': ['Ashkenazi descent', 'Origine ashkenazita'],
  atAge: ['at {{age}}', 'a {{age}} anni'],

  score: ['Polygenic score', 'Punteggio poligenico'],
  'score.included': ['Included: {{name}}', 'Incluso: {{name}}'],
  'score.without': ['Not included', 'Non incluso'],
  'score.never': ['Not part of this model', 'Non previsto da questo modello'],
  relativeRisk: ['Relative risk', 'Rischio relativo'],
  times: ['{{times}} times the average woman’s of her age', '{{times}} volte quello medio delle donne di pari età'],
  used: ['Factors used', 'Fattori usati'],
  averaged: ['Unknown, taken as average', 'Non noti, presi nella media'],
  unused: [
    'Not in this figure, since the laboratory has no risk factor population: {{factors}}.',
    'Dati non compresi in questo valore, perché il laboratorio non ha una popolazione dei fattori di rischio: {{factors}}.',
  ],
  population: ['Risk factor population', 'Popolazione dei fattori di rischio'],
  'gail.unknown': ['Unknown, which mostly lowers the figure', 'Non noti, il che di solito abbassa il valore'],
  'gail.whiteRates': [
    'Her group is not given, or the model has no data for it, so the rates of white women were used and may not fit her.',
    'Il suo gruppo non è indicato, o il modello non ne ha i dati: sono stati usati i tassi delle donne bianche, che potrebbero non essere adatti.',
  ],
  'gail.young': [
    'The NCI offers this model from age {{age}} only, and she is younger.',
    'L’NCI propone questo modello solo dai {{age}} anni e la paziente è più giovane.',
  ],
  'icare.hormones': [
    'Her hormone therapy is taken to go on to age 80, which overstates the later risk if she stops.',
    'Si assume che la terapia ormonale prosegua fino a 80 anni: se viene sospesa, il rischio successivo è sovrastimato.',
  ],
  'icare.atypia': [
    'Her atypical hyperplasia counts here only as benign breast disease.',
    'L’iperplasia atipica è qui considerata solo come patologia mammaria benigna.',
  ],
  'gail.span': ['To age {{age}}', 'Fino a {{age}} anni'],
  'gail.risk': ['{{risk}}; average {{average}}', '{{risk}}; media {{average}}'],
  'factor.group': ['race or ethnic group', 'gruppo etnico'],
  'factor.familyHistory': [
    'breast cancer in mother, sisters or daughters',
    'tumore mammario in madre, sorelle o figlie',
  ],
  'factor.menarche': ['age at menarche', 'età al menarca'],
  'factor.births': ['births', 'parti'],
  'factor.firstBirth': ['age at first birth', 'età al primo parto'],
  'factor.contraceptives': ['oral contraceptives', 'contraccettivi orali'],
  'factor.menopause': ['menopause', 'menopausa'],
  'factor.hormoneTherapy': ['hormone therapy', 'terapia ormonale'],
  'factor.height': ['height', 'altezza'],
  'factor.bmi': ['body mass index', 'indice di massa corporea'],
  'factor.alcohol': ['alcohol', 'alcol'],
  'factor.benignDisease': ['benign breast disease', 'patologia mammaria benigna'],
  'factor.biopsies': ['biopsies', 'biopsie'],
  'factor.atypia': ['atypical hyperplasia', 'iperplasia atipica'],
});
