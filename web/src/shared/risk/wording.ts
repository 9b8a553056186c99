/** How a heart risk is worded. */

import type { RiskCategory } from '@/shared/api/types';
import { type Formats, useFormat } from '@/shared/i18n/format';

import { people, percent, tenths } from './rounding';
import { useRiskTexts } from './texts';

/** Where each category begins, in percent: for drawing and rounding. The server assigns the categories. */
export const CATEGORY_STARTS: Record<RiskCategory, number> = { low: 0, borderline: 5, intermediate: 7.5, high: 20 };

export const CATEGORY_COLORS: Record<RiskCategory, string> = {
  low: 'green',
  borderline: 'yellow',
  intermediate: 'orange',
  high: 'red',
};

const BOUNDARIES = Object.values(CATEGORY_STARTS);

export const riskPercent = (risk: number, format: Formats) => `${tenths(percent(risk), BOUNDARIES, format)}%`;

/** Words a risk as "12 in 100", and never as none or all. */
export function useInHundred(): (risk: number) => string {
  const t = useRiskTexts();
  const format = useFormat();
  return (risk) => {
    if (risk < 0.01) return t('underOne');
    if (risk > 0.99) return t('overNinetyNine');
    return t('inHundred', { people: people(percent(risk), BOUNDARIES, format) });
  };
}
