import { defineTexts } from '@/shared/i18n/define-texts';

export const useTexts = defineTexts('testList', {
  title: ['Test List', 'Elenco dei test'],
  orderNew: ['Order new test', 'Ordina un nuovo test'],
  productAndDate: ['Test and date', 'Test e data'],
  'empty.title': ['No tests yet', 'Ancora nessun test'],
  'empty.hint': ['Tests appear here as soon as they are ordered.', 'I test compaiono qui appena vengono ordinati.'],
});
