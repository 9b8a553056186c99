import { Alert, Anchor, Badge, SimpleGrid, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconAlertTriangle } from '@tabler/icons-react';

import type { AnalysedScore, Sex } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { useLanguage } from '@/shared/i18n/i18n';
import { conditionName } from '@/shared/orders/names';
import { people, share, tenths } from '@/shared/risk/rounding';
import { Facts } from '@/shared/ui/facts';
import { Section } from '@/shared/ui/section';

import { LeftOutDialog } from './left-out-dialog';
import { PopulationCurve } from './population-curve';
import { useResultTexts } from './result-texts';

interface Props {
  orderId: string;
  score: AnalysedScore;
  patientSex: Sex;
}

export function ScoreResult({ orderId, score, patientSex }: Props) {
  const t = useResultTexts();
  const format = useFormat();
  const language = useLanguage();
  const [explaining, explanation] = useDisclosure();
  const { meaning, matched, total, refusal } = score;
  const condition = conditionName(score, language) ?? score.score;
  const onlyFor = meaning.sex === 'female' || meaning.sex === 'male' ? meaning.sex : undefined;

  // As in the report: a sex corrected after ordering can leave an order with a score that does not apply.
  if (onlyFor && patientSex !== 'unknown' && patientSex !== onlyFor) {
    return (
      <Section title={condition} aside={<Badge color="orange">{t('notApplicable')}</Badge>}>
        <Text size="sm">{t(`onlyFor.${onlyFor}`)}</Text>
      </Section>
    );
  }

  return (
    <Section title={condition} aside={<Verdict score={score} />}>
      {refusal && (
        <Alert color="orange" icon={<IconAlertTriangle />} title={t('refused')} role="note">
          <span lang="en">{refusal.message}</span>
        </Alert>
      )}
      <SimpleGrid type="container" cols={{ base: 1, '640px': refusal ? 1 : 2 }}>
        {!refusal && <Standing score={score} />}
        <div>
          <Facts
            facts={[
              [
                t(meaning.effect?.measure === 'oddsRatio' ? 'relativeOdds' : 'relativeRisk'),
                score.relativeRisk != null && t('times', { times: format.fixed(score.relativeRisk, 2) }),
              ],
              [t('effectSource'), score.relativeRisk != null && meaning.effect?.citation],
              [
                t('cutOff'),
                meaning.highPercentile != null &&
                  t('percentile', { percentile: format.number(meaning.highPercentile, 2) }),
              ],
              [t('score'), t('scoreVersion', { name: score.score, version: score.version })],
              [t('sum'), score.sum != null && format.significant(score.sum, 6)],
              [t('z'), score.z != null && format.fixed(score.z, 2)],
              [
                t('reference'),
                score.percentileBasis &&
                  [t(`basis.${score.percentileBasis}`), score.population].filter(Boolean).join(', '),
              ],
              [
                t('used'),
                t('usedOf', {
                  matched: format.number(matched),
                  total: format.number(total),
                  share: share(matched, total, score.settings.minOverlap, format),
                }),
              ],
            ]}
          />
          {matched < total && (
            <Anchor component="button" fz="sm" mt={6} onClick={explanation.open}>
              {t('leftOut', { count: total - matched, variants: format.number(total - matched) })}
            </Anchor>
          )}
        </div>
      </SimpleGrid>
      {score.percentile != null && !score.ancestryAdjusted && (
        <Text size="xs" c="yellow">
          {t('notAdjusted')}
        </Text>
      )}
      {explaining && <LeftOutDialog orderId={orderId} score={score} onClose={explanation.close} />}
    </Section>
  );
}

function Verdict({ score: { refusal, percentile, high } }: { score: AnalysedScore }) {
  const t = useResultTexts();
  if (refusal) return <Badge color="orange">{t('noResult')}</Badge>;
  if (percentile == null) return <Badge color="orange">{t('sumOnly')}</Badge>;
  if (high == null) return <Badge color="gray">{t('noCutOff')}</Badge>;
  return high ? <Badge color="red">{t('high')}</Badge> : <Badge color="gray">{t('notHigh')}</Badge>;
}

function Standing({ score: { percentile, z, meaning } }: { score: AnalysedScore }) {
  const t = useResultTexts();
  const format = useFormat();
  if (percentile == null || z == null) return <Text size="sm">{t('onlySum')}</Text>;

  const cutOff = meaning.highPercentile == null ? [] : [meaning.highPercentile];
  let sentence = t('higherThan', { people: people(percentile, cutOff, format) });
  if (percentile < 1) sentence = t('lowest');
  if (percentile > 99) sentence = t('highest');
  return (
    <div>
      <Text fz={24} fw={600} lh={1.2}>
        {t('percentile', { percentile: tenths(percentile, cutOff, format) })}
      </Text>
      <Text size="sm" mb={4}>
        {sentence}
      </Text>
      <PopulationCurve z={z} description={sentence} />
    </div>
  );
}
