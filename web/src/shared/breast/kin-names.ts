import type { Sex } from '@/shared/api/types';
import { defineTexts } from '@/shared/i18n/define-texts';

import type { Kin, Side } from './relations';

const useKinTexts = defineTexts('kin', {
  distant: ['More distant relative', 'Parente più lontano'],
  patient: ['The patient', 'Paziente'],
  partner: ['Partner', 'Partner'],
  other: ['Other member', 'Altro componente'],
  'parent.female': ['Mother', 'Madre'],
  'parent.male': ['Father', 'Padre'],
  'parent.unknown': ['Parent', 'Genitore'],
  'child.female': ['Daughter', 'Figlia'],
  'child.male': ['Son', 'Figlio'],
  'child.unknown': ['Child', 'Figlio o figlia'],
  'twin.female': ['Identical twin sister', 'Gemella monozigote'],
  'twin.male': ['Identical twin brother', 'Gemello monozigote'],
  'twin.unknown': ['Identical twin', 'Gemello monozigote'],
  'sibling.female': ['Sister', 'Sorella'],
  'sibling.male': ['Brother', 'Fratello'],
  'sibling.unknown': ['Sibling', 'Fratello o sorella'],
  'grandchild.female': ['Granddaughter', 'Nipote (figlia di un figlio)'],
  'grandchild.male': ['Grandson', 'Nipote (figlio di un figlio)'],
  'grandchild.unknown': ['Grandchild', 'Nipote (di nonni)'],
  'nieceOrNephew.female': ['Niece', 'Nipote (figlia di fratello o sorella)'],
  'nieceOrNephew.male': ['Nephew', 'Nipote (figlio di fratello o sorella)'],
  'nieceOrNephew.unknown': ['Sibling’s child', 'Nipote (di zii)'],
  'halfSibling.female': ['Half-sister', 'Sorella unilaterale'],
  'halfSibling.male': ['Half-brother', 'Fratello unilaterale'],
  'halfSibling.unknown': ['Half-sibling', 'Fratello o sorella unilaterale'],
  'grandparent.female': ['Grandmother', 'Nonna'],
  'grandparent.male': ['Grandfather', 'Nonno'],
  'grandparent.unknown': ['Grandparent', 'Nonno o nonna'],
  'auntOrUncle.female': ['Aunt', 'Zia'],
  'auntOrUncle.male': ['Uncle', 'Zio'],
  'auntOrUncle.unknown': ['Parent’s sibling', 'Zio o zia'],
  'cousin.female': ['Cousin', 'Cugina'],
  'cousin.male': ['Cousin', 'Cugino'],
  'cousin.unknown': ['Cousin', 'Cugino o cugina'],
  maternal: ['{{kin}} (maternal)', '{{kin}} (lato materno)'],
  paternal: ['{{kin}} (paternal)', '{{kin}} (lato paterno)'],
});

export function useKinName(): (kin: Kin | 'distant', sex: Sex, side?: Side | null) => string {
  const t = useKinTexts();
  return (kin, sex, side) => {
    const sexless = kin === 'patient' || kin === 'partner' || kin === 'other' || kin === 'distant';
    const name = sexless ? t(kin) : t(`${kin}.${sex}`);
    return side ? t(side, { kin: name }) : name;
  };
}
