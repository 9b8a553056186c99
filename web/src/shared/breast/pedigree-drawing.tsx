import { Group, Text } from '@mantine/core';
import { useLayoutEffect, useRef } from 'react';

import type { Pedigree, PedigreeLayout, PedigreeMember } from '@/shared/api/types';
import { CHART_INK } from '@/shared/risk/chart-style';

import { CANCERS, PAPER, PedigreeSymbol, RADIUS } from './pedigree-symbol';
import { usePedigreeTexts } from './pedigree-texts';

/** Pixels between neighbours, and between generations. */
const [ACROSS, DOWN] = [88, 128];
const [TOP, LINE_HEIGHT, MOST_LINES] = [32, 12, 4];
/** Any smaller, and the ages cannot be read: a wider family scrolls. */
const SMALLEST = 0.8;

const x = (place: { x: number }) => (place.x + 0.5) * ACROSS;
const y = (place: { y: number }) => place.y * DOWN + TOP;

export function PedigreeDrawing({ pedigree: { members }, layout }: { pedigree: Pedigree; layout: PedigreeLayout }) {
  const t = usePedigreeTexts();
  const frame = useRef<HTMLElement>(null);
  const width = layout.width * ACROSS;
  const height = y({ y: layout.height - 1 }) + RADIUS + MOST_LINES * LINE_HEIGHT + 6;
  const affected = members.filter(({ target, cancers }) => !target && cancers?.length).length;
  const patientAt = x(layout.places[members.findIndex(({ target }) => target)] ?? { x: 0 }) / width;
  useLayoutEffect(() => {
    const box = frame.current;
    if (box) box.scrollLeft = patientAt * box.scrollWidth - box.clientWidth / 2;
  }, [patientAt]);

  return (
    <>
      <figure
        ref={frame}
        aria-label={t('drawing', { people: members.length, affected })}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it
        tabIndex={0}
        style={{ margin: 0, overflowX: 'auto' }}
      >
        <svg
          viewBox={`0 0 ${width} ${height}`}
          aria-hidden
          style={{ display: 'block', margin: 'auto', maxWidth: width, minWidth: width * SMALLEST }}
        >
          <path
            d={layout.lines.map(({ from, to }) => `M${x(from)} ${y(from)}L${x(to)} ${y(to)}`).join('')}
            stroke={CHART_INK}
            strokeLinecap="square"
          />
          {members.map((member, at) => {
            const place = layout.places[at];
            return (
              place && (
                <g key={member.id} transform={`translate(${x(place)} ${y(place)})`}>
                  <Caption member={member} />
                  <PedigreeSymbol {...member} />
                </g>
              )
            );
          })}
        </svg>
      </figure>
      <Legend members={members} />
    </>
  );
}

function Caption({ member: { id, age, dead, cancers = [], geneTests = [] } }: { member: PedigreeMember }) {
  const t = usePedigreeTexts();
  const diagnoses = cancers.map((one) => `${t(`short.${one.cancer}`)} ${one.age ?? '?'}`);
  const genes = (isFound: boolean) =>
    geneTests
      .filter(({ result }) => (result !== 'negative') === isFound)
      .map(({ gene }) => gene + (isFound ? '+' : '−'));
  const who = [id, age != null && t(dead ? 'age.dead' : 'age', { age })].filter(Boolean).join(' · ');
  const findings = [diagnoses.slice(0, 2).join(', '), diagnoses.slice(2).join(', '), ...genes(true)].filter(Boolean);
  const all = [who, ...findings, ...genes(false)];
  // The table has what does not fit.
  const lines = all
    .slice(0, MOST_LINES)
    .map((line, at) => (at === MOST_LINES - 1 && all.length > MOST_LINES ? `${line} …` : line));
  return lines.map((line, at) => (
    <text
      key={line}
      y={RADIUS + 2 + (at + 1) * LINE_HEIGHT}
      textAnchor="middle"
      fontSize={line.length > 13 ? 9.5 : 11}
      fontWeight={findings[at - 1] ? 600 : 400}
      fill={CHART_INK}
      stroke={PAPER}
      strokeWidth={3}
      paintOrder="stroke"
    >
      {line}
    </text>
  ));
}

function Legend({ members }: { members: PedigreeMember[] }) {
  const t = usePedigreeTexts();
  const present = CANCERS.filter((cancer) => members.some((one) => one.cancers?.some((own) => own.cancer === cancer)));
  const keys: [label: string, symbol: Omit<PedigreeMember, 'id'>, shown: boolean][] = [
    [t('legend.female'), { sex: 'female' }, true],
    [t('legend.male'), { sex: 'male' }, true],
    [t('legend.unknown'), { sex: 'unknown' }, members.some(({ sex }) => sex === 'unknown')],
    [t('legend.dead'), { sex: 'female', dead: true }, members.some(({ dead }) => dead)],
    [t('legend.patient'), { sex: members.find(({ target }) => target)?.sex ?? 'female', target: true }, true],
    ...present.map((cancer): (typeof keys)[number] => [
      `${t(`cancer.${cancer}`)} (${t(`short.${cancer}`)})`,
      { sex: cancer === 'prostate' ? 'male' : 'female', cancers: [{ cancer }] },
      true,
    ]),
  ];
  return (
    <div>
      <Group gap="sm" style={{ rowGap: 2 }}>
        {keys.map(
          ([label, symbol, shown]) =>
            shown && (
              <Group key={label} gap={4} fz="xs" wrap="nowrap">
                <svg height={20} viewBox={symbol.target ? '-32 -18 50 36' : '-18 -18 36 36'} aria-hidden>
                  <PedigreeSymbol {...symbol} />
                </svg>
                {label}
              </Group>
            ),
        )}
      </Group>
      <Text size="xs" c="dimmed" mt={4}>
        {t('legend.text')}
      </Text>
    </div>
  );
}
