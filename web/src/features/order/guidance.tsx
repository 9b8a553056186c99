/** What the product makes of a result: its thresholds and its advice. */

import { Alert, Badge, Text } from '@mantine/core';

import type { Guidance } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { useLanguage } from '@/shared/i18n/i18n';
import { percent } from '@/shared/risk/rounding';

import { useAbsoluteRiskTexts } from './risk-texts';

interface Props {
  guidance?: Guidance | null;
  /** Absent where a threshold could not be tested. */
  high?: boolean | null;
}

export function HighBadge({ guidance, high }: Props) {
  const t = useAbsoluteRiskTexts();
  if (high != null) return <Badge color={high ? 'red' : 'gray'}>{t(high ? 'high' : 'notHigh')}</Badge>;
  const hasThreshold = guidance?.highPercentile != null || guidance?.highRisk != null;
  return <Badge color={hasThreshold ? 'orange' : 'gray'}>{t(hasThreshold ? 'untested' : 'noThreshold')}</Badge>;
}

export function GuidanceView({ guidance, high, note }: Props & { note?: string }) {
  const t = useAbsoluteRiskTexts();
  const language = useLanguage();
  const { number } = useFormat();
  if (!guidance) return null;
  const { highPercentile, highRisk, source, adviceIfHigh, adviceOtherwise } = guidance;
  const limits = [
    highPercentile != null && t('threshold.percentile', { percentile: number(highPercentile, 2) }),
    highRisk != null && t('threshold.risk', { percent: number(percent(highRisk), 2) }),
  ].filter(Boolean);
  const advice = high != null && (high ? adviceIfHigh : adviceOtherwise);
  return (
    <>
      {advice && (
        <Alert color={high ? 'red' : 'gray'} title={t('advice')} role="note" style={{ whiteSpace: 'pre-line' }}>
          {advice[language]}
        </Alert>
      )}
      {limits.length > 0 && (
        <Text size="xs" c={high == null ? 'orange' : 'dimmed'}>
          {t('threshold', { limits: limits.join(t('threshold.or')) })} {high == null && t('threshold.untested')} {note}{' '}
          {source && t('threshold.source', { source })}
        </Text>
      )}
    </>
  );
}
