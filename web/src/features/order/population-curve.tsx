import { Area, AreaChart, ReferenceLine, XAxis, YAxis } from 'recharts';

import { CHART_AXIS, CHART_COLOR, CHART_INK, CHART_TEXT } from '@/shared/risk/chart-style';

import { useResultTexts } from './result-texts';

const EDGE = 3.5;

/** Percentiles of the standard normal distribution, by z. */
const TICKS = new Map([
  [-2.326, 1],
  [-1.282, 10],
  [0, 50],
  [1.282, 90],
  [2.326, 99],
]);

const density = (z: number) => Math.exp((-z * z) / 2);
const STEPS = Array.from({ length: 141 }, (_, step) => step / 20 - EDGE);

/** The patient on the bell curve. The shaded part is everyone with a lower score. */
export function PopulationCurve({ z, axis, description }: { z: number; axis: string; description: string }) {
  const t = useResultTexts();
  const at = Math.max(-EDGE, Math.min(EDGE, z));
  const points = [...STEPS, at]
    .toSorted((a, b) => a - b)
    .map((x) => ({ x, everyone: density(x), lower: x <= at ? density(x) : null }));
  const still = { isAnimationActive: false, activeDot: false };

  return (
    <figure aria-label={description} style={{ margin: 0 }}>
      <AreaChart
        responsive
        width="100%"
        height={170}
        data={points}
        margin={{ top: 20, right: 36, bottom: 0, left: 36 }}
        accessibilityLayer={false}
      >
        <XAxis
          {...CHART_AXIS}
          type="number"
          dataKey="x"
          domain={[-EDGE, EDGE]}
          ticks={[...TICKS.keys()]}
          tickFormatter={(tick: number) => String(TICKS.get(tick))}
          interval={0}
          height={42}
          label={{ ...CHART_TEXT, value: axis, position: 'insideBottom' }}
        />
        <YAxis hide domain={[0, 1.05]} />
        <Area
          dataKey="everyone"
          stroke={CHART_COLOR}
          strokeWidth={1.5}
          fill={CHART_COLOR}
          fillOpacity={0.06}
          {...still}
        />
        <Area dataKey="lower" stroke="none" fill={CHART_COLOR} fillOpacity={0.25} {...still} />
        <ReferenceLine
          x={at}
          stroke={CHART_INK}
          strokeWidth={2}
          label={{ ...CHART_TEXT, fill: CHART_INK, fontWeight: 600, value: t('curve.patient'), position: 'top' }}
        />
      </AreaChart>
    </figure>
  );
}
