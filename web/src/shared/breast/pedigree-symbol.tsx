import { useId } from 'react';

import type { PedigreeMember } from '@/shared/api/types';
import { CHART_INK } from '@/shared/risk/chart-style';

export type Cancer = NonNullable<PedigreeMember['cancers']>[number]['cancer'];

/** Half a symbol's width. */
export const RADIUS = 13;
export const PAPER = 'var(--mantine-color-body)';

const OUTLINES = {
  female: `M${-RADIUS} 0a${RADIUS} ${RADIUS} 0 1 0 ${2 * RADIUS} 0a${RADIUS} ${RADIUS} 0 1 0 ${-2 * RADIUS} 0z`,
  male: `M${-RADIUS} ${-RADIUS}H${RADIUS}V${RADIUS}H${-RADIUS}z`,
  unknown: `M0 ${-RADIUS}L${RADIUS} 0L0 ${RADIUS}L${-RADIUS} 0z`,
};

/** The corner that each cancer fills, as in the report. */
const CORNERS: Record<Cancer, [x: number, y: number]> = {
  breast: [-RADIUS, -RADIUS],
  secondBreast: [-RADIUS, -RADIUS],
  ovarian: [0, -RADIUS],
  prostate: [0, 0],
  pancreatic: [-RADIUS, 0],
};

export const CANCERS = Object.keys(CORNERS) as Cancer[];

/** Drawn around the origin: a circle, square or diamond, shaded if affected, struck through if dead. */
export function PedigreeSymbol({ sex, dead, target, cancers = [] }: Omit<PedigreeMember, 'id'>) {
  const clip = useId();
  const reach = RADIUS + 3;
  return (
    <g stroke={CHART_INK} strokeWidth={1.5}>
      <clipPath id={clip}>
        <path d={OUTLINES[sex]} />
      </clipPath>
      <path d={OUTLINES[sex]} fill={PAPER} />
      <g clipPath={`url(#${clip})`} fill={CHART_INK} stroke="none">
        {cancers.map(({ cancer }) => (
          <rect key={cancer} x={CORNERS[cancer][0]} y={CORNERS[cancer][1]} width={RADIUS} height={RADIUS} />
        ))}
      </g>
      {dead && <line x1={-reach} y1={reach} x2={reach} y2={-reach} />}
      {target && <path d={`M${-reach} ${RADIUS - 7}l-7 2l3 4zm-5 4l-9 7`} fill={CHART_INK} />}
    </g>
  );
}
