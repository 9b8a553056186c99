import { Group, Text } from '@mantine/core';
import { CartesianGrid, Line, LineChart, ReferenceLine, XAxis, YAxis } from 'recharts';

import type { RiskAtAge } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { CHART_AXIS, CHART_COLOR, CHART_TEXT } from '@/shared/risk/chart-style';

import { useAbsoluteRiskTexts } from './risk-texts';

const LINES = {
  patient: { stroke: CHART_COLOR, strokeWidth: 2.5 },
  population: { stroke: CHART_TEXT.fill, strokeWidth: 1.5, strokeDasharray: '5 4' },
  threshold: { stroke: 'var(--mantine-color-red-text)', strokeWidth: 1.5, strokeDasharray: '1 3' },
};

const RISK_STEPS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2];

/** Round figures from 0 to the first that reaches `most`. */
function riskTicks(most: number): number[] {
  const step = RISK_STEPS.find((candidate) => most <= 5 * candidate) ?? 0.2;
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, at) => at * step);
}

interface Props {
  curve: RiskAtAge[];
  threshold?: number | null;
  description: string;
}

/** The patient's risk from now to each birthday, against the population's. */
export function RiskCurve({ curve, threshold, description }: Props) {
  const t = useAbsoluteRiskTexts();
  const { number } = useFormat();
  const ages = curve.map(({ age }) => age);
  const every = ages.length > 30 ? 10 : ages.length > 8 ? 5 : 1;
  const ticks = riskTicks(Math.max(threshold ?? 0, ...curve.flatMap(({ risk, population }) => [risk, population])));
  const still = { isAnimationActive: false, dot: false, activeDot: false };
  const drawn = ['patient', 'population', ...(threshold == null ? [] : (['threshold'] as const))] as const;

  return (
    <figure aria-label={description} style={{ margin: 0 }}>
      <LineChart
        responsive
        width="100%"
        height={190}
        data={curve}
        margin={{ top: 8, right: 12, bottom: 0, left: 0 }}
        accessibilityLayer={false}
      >
        <CartesianGrid vertical={false} stroke={CHART_AXIS.stroke} strokeOpacity={0.5} />
        <XAxis
          {...CHART_AXIS}
          type="number"
          dataKey="age"
          domain={['dataMin', 'dataMax']}
          ticks={ages.filter((age, at) => at === 0 || (age % every === 0 && at >= every / 3))}
          interval={0}
          height={40}
          label={{ ...CHART_TEXT, value: t('curve.age'), position: 'insideBottom' }}
        />
        <YAxis
          {...CHART_AXIS}
          domain={[0, ticks.at(-1) ?? 1]}
          ticks={ticks}
          interval={0}
          tickFormatter={(risk: number) => `${number(risk * 100, 1)}%`}
          width={44}
        />
        {threshold != null && <ReferenceLine y={threshold} {...LINES.threshold} />}
        <Line dataKey="population" {...LINES.population} {...still} />
        <Line dataKey="risk" {...LINES.patient} {...still} />
      </LineChart>
      <Group gap="sm" justify="center" style={{ rowGap: 0 }}>
        {drawn.map((name) => (
          <Text key={name} size="xs" c="dimmed">
            <svg width={22} height={8} aria-hidden>
              <line x2={18} y1={4} y2={4} {...LINES[name]} />
            </svg>
            {t(`curve.${name}`)}
          </Text>
        ))}
      </Group>
    </figure>
  );
}
