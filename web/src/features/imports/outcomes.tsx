import { Badge, Group } from '@mantine/core';

import type { ImportedRow } from '@/shared/api/types';

import { useTexts } from './texts';

type Outcome = ImportedRow['outcome'];

const COLORS: Record<Outcome, string> = {
  newPatient: 'petrol',
  returningPatient: 'blue',
  updated: 'violet',
  alreadyImported: 'gray',
};

const countOf = (rows: ImportedRow[], outcome: Outcome) => rows.filter((row) => row.outcome === outcome).length;

export const tally = (rows: ImportedRow[]) => ({
  created: countOf(rows, 'newPatient') + countOf(rows, 'returningPatient'),
  updated: countOf(rows, 'updated'),
});

export function OutcomeBadges({ outcome, likelyDuplicate }: Pick<ImportedRow, 'outcome' | 'likelyDuplicate'>) {
  const t = useTexts();
  return (
    <Group gap={4}>
      <Badge color={COLORS[outcome]}>{t(`outcome.${outcome}`)}</Badge>
      {likelyDuplicate && <Badge color="orange">{t('likelyDuplicate')}</Badge>}
    </Group>
  );
}

interface Props {
  rows: ImportedRow[];
  errors?: number;
  warnings?: number;
}

export function OutcomeCounts({ rows, errors = 0, warnings = 0 }: Props) {
  const t = useTexts();
  const counts = [
    { label: t('errors'), color: 'red', count: errors },
    { label: t('warnings'), color: 'orange', count: warnings },
    ...(Object.keys(COLORS) as Outcome[]).map((outcome) => ({
      label: t(`outcome.${outcome}`),
      color: COLORS[outcome],
      count: countOf(rows, outcome),
    })),
  ];
  return (
    <Group gap={6}>
      {counts
        .filter(({ count }) => count > 0)
        .map(({ label, color, count }) => (
          <Badge key={label} color={color} size="lg" fz="sm">
            {label}: {count}
          </Badge>
        ))}
    </Group>
  );
}
