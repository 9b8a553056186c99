import { Code } from '@mantine/core';

import type { ScoreReference } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { Dialog } from '@/shared/ui/dialog';
import { Facts } from '@/shared/ui/facts';

import { useReferenceTexts } from './reference-texts';

export function ScoreDetails({ score, onClose }: { score: ScoreReference; onClose: () => void }) {
  const t = useReferenceTexts();
  const { number, dateTime } = useFormat();
  const { name, version, info, settings, meaning } = score;
  const { effect, sex, highPercentile } = meaning;
  const published =
    effect &&
    t('effect.value', {
      measure: t(`effect.${effect.measure}`),
      ratio: number(effect.perSd, 4),
      citation: effect.citation,
    });

  return (
    <Dialog title={t('titled', { name, version })} size={720} onClose={onClose}>
      <Facts
        facts={[
          [t('conditionEn'), meaning.conditionEn ?? info.traitName],
          [t('conditionIt'), meaning.conditionIt],
          [t('sex'), t(sex === 'female' || sex === 'male' ? `sex.${sex}` : 'sex.all')],
          [t('high'), highPercentile != null && number(highPercentile, 4)],
          [t('effect'), published ?? t('effect.none')],
          [t('coronary'), meaning.coronary && t('yes')],
          [t('percentile'), t(`basis.${info.percentileBasis ?? 'none'}`)],
          [t('population'), settings.population],
          [t('build'), info.build ?? settings.build ?? t('notStated')],
          [t('variants'), number(info.variants)],
          [t('minOverlap'), `${number(settings.minOverlap * 100, 4)}%`],
          [t('ambiguous'), t(`ambiguous.${settings.ambiguous}`)],
          [t('haploid'), t(`haploid.${settings.haploid}`)],
          [t('ratioWeights'), settings.ratioWeights && t(`ratioWeights.${settings.ratioWeights}`)],
          [t('catalogId'), info.catalogId],
          [t('publication'), info.citation],
          [t('licence'), info.license ?? t('notStated')],
          [t('added'), dateTime(score.addedAt)],
          [t('checksum'), <Code key="checksum">{score.checksum}</Code>],
        ]}
      />
    </Dialog>
  );
}
