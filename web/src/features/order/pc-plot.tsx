import { Group, SegmentedControl, Stack, Text } from '@mantine/core';
import { useState } from 'react';

import type { Ancestry } from '@/shared/api/types';
import { CHART_AXIS, CHART_INK, CHART_TEXT } from '@/shared/risk/chart-style';

import { useAncestryTexts } from './ancestry-texts';

const [WIDTH, HEIGHT, AXIS, INSET] = [340, 250, 20, 22];

/** Okabe and Ito's colours, which the colour-blind can tell apart. Shapes repeat at another pace. */
const COLORS = ['#e69f00', '#56b4e9', '#009e73', '#cc79a7', '#0072b2', '#d55e00', '#999999'];
const SHAPES = ['m-2.4 0a2.4 2.4 0 1 0 4.8 0a2.4 2.4 0 1 0-4.8 0', 'm-2.2-2.2h4.4v4.4h-4.4z', 'm0-3l3 5.2h-6z'];

const colorOf = (group: number) => COLORS[group % COLORS.length];
const shapeOf = (group: number) => SHAPES[group % SHAPES.length];

/** Spreads the values from `start` to `end`. */
function scale(values: number[], start: number, end: number) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return (value: number) => start + (end - start) * (high > low ? (value - low) / (high - low) : 0.5);
}

/** The patient among the panel's people. The components have no unit, so the axes have no ticks. */
export function PcPlot({ ancestry: { pcs, groups } }: { ancestry: Ancestry }) {
  const t = useAncestryTexts();
  const [first, setFirst] = useState(1);
  const across = (point: number[]) => point[first - 1] ?? 0;
  const up = (point: number[]) => point[first] ?? 0;
  const all = [pcs, ...groups.flatMap(({ points }) => points)];
  const x = scale(all.map(across), AXIS + INSET, WIDTH - INSET);
  const y = scale(all.map(up), HEIGHT - AXIS - INSET, INSET);
  const patient = { x: x(across(pcs)), y: y(up(pcs)) };
  const onLeft = patient.x < WIDTH / 2;
  const names = groups.map(({ name }) => name).join(', ');

  return (
    <Stack gap={6} align="center">
      <figure
        aria-label={t('plot', { groups: names, x: first, y: first + 1 })}
        style={{ margin: 0, width: '100%', maxWidth: 420 }}
      >
        <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden style={{ display: 'block' }}>
          <rect x={AXIS} y={1} width={WIDTH - AXIS - 1} height={HEIGHT - AXIS} fill="none" stroke={CHART_AXIS.stroke} />
          <text {...CHART_TEXT} x={(WIDTH + AXIS) / 2} y={HEIGHT - 3} textAnchor="middle">
            PC{first}
          </text>
          <text {...CHART_TEXT} transform={`translate(12 ${(HEIGHT - AXIS) / 2}) rotate(-90)`} textAnchor="middle">
            PC{first + 1}
          </text>
          {groups.map(({ name, points }, at) => (
            <path
              key={name}
              fill={colorOf(at)}
              fillOpacity={0.75}
              d={points.map((point) => `M${x(across(point))} ${y(up(point))}${shapeOf(at)}`).join('')}
            />
          ))}
          <g fill={CHART_INK} stroke="var(--mantine-color-body)" strokeWidth={3} paintOrder="stroke">
            <path d={`M${patient.x} ${patient.y}m0-7l7 7l-7 7l-7-7z`} />
            <text
              x={patient.x + (onLeft ? 11 : -11)}
              y={patient.y + 4}
              textAnchor={onLeft ? 'start' : 'end'}
              fontSize={12}
              fontWeight={600}
            >
              {t('plot.patient')}
            </text>
          </g>
        </svg>
        <Group gap="sm" justify="center" style={{ rowGap: 0 }}>
          {groups.map(({ name }, at) => (
            <Text key={name} size="xs" c="dimmed">
              <svg width={13} height={10} viewBox="-3 -3 7.8 6" aria-hidden>
                <path d={`M0 0${shapeOf(at)}`} fill={colorOf(at)} />
              </svg>
              {name}
            </Text>
          ))}
        </Group>
      </figure>
      {pcs.length >= 4 && (
        <SegmentedControl
          size="xs"
          aria-label={t('plot.components')}
          value={String(first)}
          onChange={(value) => setFirst(Number(value))}
          data={[1, 3].map((pc) => ({ value: String(pc), label: t('plot.pair', { x: pc, y: pc + 1 }) }))}
        />
      )}
    </Stack>
  );
}
