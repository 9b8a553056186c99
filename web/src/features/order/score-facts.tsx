import type { AnalysedScore } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { share } from '@/shared/risk/rounding';
import { Facts } from '@/shared/ui/facts';
import { TwoLines } from '@/shared/ui/two-lines';

import { useResultTexts } from './result-texts';

export function ScoreFacts({ score }: { score: AnalysedScore }) {
  const t = useResultTexts();
  const format = useFormat();
  const { matched, total, effect, effectGroup, relativeRisk, percentileBasis: basis, adjustment } = score;
  const assumed = score.assumedReference ?? 0;
  const ofTotal = (part: number) =>
    t('usedOf', {
      matched: format.number(part),
      total: format.number(total),
      share: share(part, total, score.settings.minOverlap, format),
    });

  return (
    <Facts
      facts={[
        [
          t(effect?.measure === 'oddsRatio' ? 'relativeOdds' : 'relativeRisk'),
          relativeRisk != null && t('times', { times: format.fixed(relativeRisk, 2) }),
        ],
        [
          t('effect'),
          relativeRisk != null && effect && (
            <TwoLines
              key="effect"
              main={t(`effect.${effect.measure}`, { ratio: format.number(effect.perSd, 3) })}
              sub={`${effectGroup ? t('effect.group', { group: effectGroup }) : t('effect.general')} ${effect.citation}`}
            />
          ),
        ],
        [t('score'), t('scoreVersion', { name: score.score, version: score.version })],
        [t('sum'), score.sum != null && format.significant(score.sum, 6)],
        [t('z'), score.z != null && format.fixed(score.z, 2)],
        [
          t('reference'),
          // An adjusted percentile is not one within the most similar group, so the group is not named here.
          basis && [t(`basis.${basis}`), basis !== 'panel' && score.population].filter(Boolean).join(', '),
        ],
        [t('used'), ofTotal(matched)],
        [
          t('shared'),
          score.ancestryAdjusted && adjustment && adjustment.shared < matched && ofTotal(adjustment.shared),
        ],
        [t('assumed'), assumed > 0 && t('assumedOf', { variants: format.number(assumed) })],
        [t('lifted'), score.liftedFrom && t('liftedFrom', { build: score.liftedFrom })],
      ]}
    />
  );
}
