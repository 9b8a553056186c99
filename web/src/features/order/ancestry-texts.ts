import { defineTexts } from '@/shared/i18n/define-texts';

export const useAncestryTexts = defineTexts('ancestry', {
  title: ['Genetic ancestry', 'Ascendenza genetica'],
  group: ['Most similar reference group', 'Gruppo di riferimento più simile'],
  between: ['Between groups, nearest {{group}}', 'Tra più gruppi; il più vicino è {{group}}'],
  'between.text': [
    'The patient lies between the groups, as people of mixed ancestry do. So can someone whose ancestry the panel lacks. The percentiles and the cited effects may fit less well.',
    'Il paziente si colloca tra più gruppi, come chi ha un’ascendenza mista. Può accadere anche se il pannello non comprende la sua ascendenza. I percentili e gli effetti citati possono essere meno adatti.',
  ],
  meaning: [
    'This is genetic similarity to the people of a reference panel. It does not state ethnicity, race or origin.',
    'Indica la somiglianza genetica con le persone di un pannello di riferimento. Non esprime etnia, razza o origine.',
  ],
  sites: ['Sites used', 'Siti usati'],
  sitesOf: ['{{used}} of {{total}}', '{{used}} su {{total}}'],
  people: ['People in the panel', 'Persone nel pannello'],
  notPlaced: ['Not assessed', 'Non valutata'],
  'doubt.title': [
    'The patient could not be compared with the panel, so no score has a percentile',
    'Il confronto con il pannello non è possibile, quindi nessun punteggio ha un percentile',
  ],
  'doubt.tooFewSites': [
    'Too few of the panel’s sites were measured.',
    'Sono stati misurati troppo pochi siti del pannello.',
  ],
  'doubt.variantsOnly': [
    'The genotypes seem to list only variants. A whole genome has to be declared as such when it is uploaded.',
    'I genotipi sembrano elencare solo le varianti. Un genoma intero va dichiarato come tale al caricamento.',
  ],
  'doubt.farFromGroups': [
    'The genotypes resemble no group and no mixture of groups. The panel may lack this ancestry, or the sample may be mixed or poor.',
    'I genotipi non somigliano ad alcun gruppo né a una loro combinazione. Il pannello può non comprendere questa ascendenza, oppure il campione può essere misto o di scarsa qualità.',
  ],
  plot: [
    'The patient among the reference groups {{groups}}, on principal components {{x}} and {{y}}',
    'Il paziente tra i gruppi di riferimento {{groups}}, sulle componenti principali {{x}} e {{y}}',
  ],
  'plot.far': [
    'The plot shows only the ways in which the panel’s people differ from each other, so it may not show this distance.',
    'Il grafico mostra solo le differenze tra le persone del pannello, quindi può non mostrare questa distanza.',
  ],
  'plot.components': ['Principal components', 'Componenti principali'],
  'plot.pair': ['PC{{x}} and PC{{y}}', 'PC{{x}} e PC{{y}}'],
  'plot.patient': ['This patient', 'Questo paziente'],
});
