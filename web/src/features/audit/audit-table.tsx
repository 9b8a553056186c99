import { Badge, Group } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';

import { useAuditActionName } from '@/shared/audit/texts';
import { useFormat } from '@/shared/i18n/format';
import { DataTable } from '@/shared/ui/data-table';
import { TwoLines } from '@/shared/ui/two-lines';

import { EntryDetails } from './entry-details';
import { EntrySubject } from './entry-subject';
import { useTexts } from './texts';
import type { AuditEntry } from './types';

export function AuditTable({ rows }: { rows: AuditEntry[] }) {
  const t = useTexts();
  const actionName = useAuditActionName();
  const { dateTime } = useFormat();

  const who = ({ actor, actorName }: AuditEntry) =>
    actorName ?? (actor === 'system' || actor === 'patient' || actor === 'unknown' ? t(`actor.${actor}`) : actor);
  const seal = ({ sealed }: AuditEntry) =>
    sealed ? (
      <Group gap={4} wrap="nowrap" fz="xs">
        <IconLock size={14} aria-hidden />
        {t('sealed')}
      </Group>
    ) : (
      <Badge color="yellow">{t('unsealed')}</Badge>
    );

  return (
    <DataTable
      label={t('title')}
      rows={rows}
      rowKey={({ id }) => String(id)}
      minWidth={860}
      columns={[
        {
          heading: t('when'),
          width: 160,
          nowrap: true,
          cell: ({ at, id }) => <TwoLines main={dateTime(at)} sub={t('entry', { id })} />,
        },
        { heading: t('who'), width: '14%', cell: who },
        { heading: t('action'), width: '16%', cell: ({ action }) => actionName(action) },
        { heading: t('about'), width: '18%', cell: (entry) => <EntrySubject entry={entry} /> },
        { heading: t('details'), cell: (entry) => <EntryDetails entry={entry} /> },
        { heading: t('seal'), width: 90, nowrap: true, cell: seal },
      ]}
    />
  );
}
