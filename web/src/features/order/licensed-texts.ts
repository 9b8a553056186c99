import { defineTexts } from '@/shared/i18n/define-texts';

/** The words for what goes to IBIS or CanRisk, and for what comes back. */
export const useLicensedTexts = defineTexts('licensedModels', {
  lifetime: ['From age {{from}}, over the remaining lifetime', 'Dai {{from}} anni, per il resto della vita'],
  risks: ['Risks from {{name}}', 'Rischi secondo {{name}}'],
  span: ['Ages', 'Età'],
  'span.lifetime': ['{{from}} onwards', 'Dai {{from}} in poi'],
  'span.fixed': ['{{span}} (not from today)', '{{span}} (non da oggi)'],
  patient: ['This patient', 'Questa paziente'],
  average: ['Average', 'Media'],
  contralateral: [
    'The patient has had breast cancer. These are the risks of a second one, in the other breast.',
    'La paziente ha già avuto un tumore mammario. Questi sono i rischi di un secondo tumore, controlaterale.',
  ],
  carriers: ['Chance of a pathogenic variant', 'Probabilità di una variante patogenetica'],
  source: ['Source', 'Provenienza'],
  'source.connector': ['The laboratory’s {{program}} connector', 'Connettore {{program}} del laboratorio'],
  'source.imported': [
    'Output of {{program}}, imported by the laboratory',
    'Output di {{program}}, importato dal laboratorio',
  ],
  version: ['Version', 'Versione'],
  rates: ['Incidence rates', 'Tassi di incidenza'],
  prs: ['Polygenic score', 'Punteggio poligenico'],
  'prs.included': ['Included', 'Incluso'],
  'prs.noScore': [
    'Not included: the order has no breast cancer score with a z-score',
    'Non incluso: l’ordine non ha un punteggio mammario con z-score',
  ],
  'prs.noEffect': [
    'Not included: no published effect is recorded for the score',
    'Non incluso: per il punteggio non è registrato un effetto pubblicato',
  ],
  'prs.unconfirmed': [
    'Sent, but the answer does not confirm that it was used',
    'Inviato, ma la risposta non ne conferma l’uso',
  ],
  'prs.noAlpha': [
    'Not included: no alpha is recorded for this score and this patient’s group',
    'Non incluso: non è registrato un alfa per questo punteggio e per il gruppo della paziente',
  ],
  leftOut: ['Left out', 'Dati esclusi'],
  'leftOut.relatives': [
    'relatives with a cancer or a gene test whom the format cannot hold',
    'familiari con un tumore o un test genetico che il formato non può contenere',
  ],
  'leftOut.geneTests': ['some gene tests', 'alcuni test genetici'],
  'leftOut.otherCancers': ['prostate and pancreatic cancers', 'tumori prostatici e pancreatici'],
  'leftOut.density': ['breast density', 'densità mammaria'],
  'leftOut.breastDisease': ['hyperplasia or carcinoma in situ', 'iperplasia o carcinoma in situ'],
  'leftOut.chestRadiotherapy': ['chest radiotherapy', 'radioterapia toracica'],
  'leftOut.hrt': ['former hormone therapy', 'terapia ormonale pregressa'],
  warnings: ['Warnings from {{program}}', 'Avvisi di {{program}}'],

  inputs: ['Family history and risk factors', 'Storia familiare e fattori di rischio'],
  exchange: ['IBIS and CanRisk', 'IBIS e CanRisk'],
  connector: ['Connector', 'Connettore'],
  'connector.on': ['On', 'Attivo'],
  'connector.off': ['Off', 'Non attivo'],
  export: ['Export for {{program}}', 'Esporta per {{program}}'],
  refusal: ['No export', 'Esportazione non possibile'],
  import: ['Import the output of {{program}}', 'Importa l’output di {{program}}'],
  'import.text': [
    'Run this order’s export through {{program}}, and give its output here. The order is analysed again, and its report then gives these figures as those of {{name}}.',
    'Esegui {{program}} sul file esportato da questo ordine e inserisci qui il suo output. L’ordine viene analizzato di nuovo e il referto riporta quei valori come risultati di {{name}}.',
  ],
  'import.drop': ['Drop the output here, or choose it', 'Trascina qui l’output, oppure sceglilo'],
  'import.tyrerCuzick': ['The tab-separated file that IBIS wrote', 'Il file separato da tabulazioni scritto da IBIS'],
  'import.canRisk': [
    'The JSON that the CanRisk web service answered',
    'Il JSON restituito dal servizio web di CanRisk',
  ],
  'import.confirm': ['Import', 'Importa'],
  imported: ['Output', 'Output'],
  'imported.current': ['Imported {{date}}', 'Importato il {{date}}'],
  'imported.outdated': [
    'Imported {{date}}, but no longer used: the inputs or the score have changed',
    'Importato il {{date}}, ma non più usato: i dati o il punteggio sono cambiati',
  ],
});
