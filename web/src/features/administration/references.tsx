import { Badge, Code, Group, Text } from '@mantine/core';
import { useState } from 'react';

import { api } from '@/shared/api/client';
import type { ScoreReference } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { useLanguage } from '@/shared/i18n/i18n';
import { conditionName } from '@/shared/orders/names';
import { ConfirmDialog } from '@/shared/ui/confirm-dialog';
import { DataTable } from '@/shared/ui/data-table';
import { Empty } from '@/shared/ui/empty';
import { Loaded } from '@/shared/ui/loaded';
import { Section } from '@/shared/ui/section';
import { TwoLines } from '@/shared/ui/two-lines';

import { useAdding } from './address';
import { AddButton, RowButton } from './buttons';
import { Hint } from './hint';
import { useChange, useReferences } from './queries';
import { useReferenceTexts } from './reference-texts';
import { ScoreDetails } from './score-details';
import { ScoreDialog } from './score-dialog';
import { ScoreSources } from './score-sources';
import { useTexts } from './texts';

type Task = { action: 'details' | 'addVersion' | 'delete'; score: ScoreReference };

export function References() {
  const t = useReferenceTexts();
  const common = useTexts();
  const references = useReferences();
  const change = useChange();
  const adding = useAdding();
  const [task, setTask] = useState<Task>();
  const close = () => setTask(undefined);
  const installed = references.data;

  return (
    <Section title={common('section.references')} aside={<AddButton label={t('add')} onClick={adding.open} />}>
      <Hint>{t('lead')}</Hint>
      <Loaded query={references}>
        {(rows) =>
          rows.length > 0 ? (
            <ReferenceTable rows={rows} onTask={setTask} />
          ) : (
            <Empty title={t('empty')} hint={t('empty.hint')} />
          )
        }
      </Loaded>
      <ScoreSources />
      {installed && adding.what && <ScoreDialog installed={installed} onClose={adding.close} />}
      {installed && task?.action === 'addVersion' && (
        <ScoreDialog installed={installed} previous={task.score} onClose={close} />
      )}
      {task?.action === 'details' && <ScoreDetails score={task.score} onClose={close} />}
      {task?.action === 'delete' && (
        <ConfirmDialog
          title={t('delete.title', { name: task.score.name, version: task.score.version })}
          confirmLabel={t('delete')}
          danger
          action={() => change(api.POST('/deleteReference', { body: { referenceId: task.score.referenceId } }))}
          onClose={close}
        >
          {t('delete.text')}
        </ConfirmDialog>
      )}
    </Section>
  );
}

function ReferenceTable({ rows, onTask }: { rows: ScoreReference[]; onTask: (task: Task) => void }) {
  const t = useReferenceTexts();
  const common = useTexts();
  const language = useLanguage();
  const { number, day } = useFormat();
  const isNewest = ({ name, version }: ScoreReference) =>
    !rows.some((row) => row.name === name && row.version > version);
  const button = (action: Task['action'], score: ScoreReference) => (
    <RowButton
      label={t(action)}
      of={t('titled', { name: score.name, version: score.version })}
      onClick={() => onTask({ action, score })}
    />
  );

  return (
    <DataTable
      label={common('section.references')}
      rows={rows}
      rowKey={({ referenceId }) => referenceId}
      columns={[
        {
          heading: t('score'),
          cell: (score) => (
            <>
              <TwoLines main={score.name} sub={conditionName(score, language)} />
              {!score.info.percentileBasis && <Badge color="yellow">{t('sumOnly')}</Badge>}
            </>
          ),
        },
        { heading: t('version'), nowrap: true, cell: (row) => <TwoLines main={row.version} sub={day(row.addedAt)} /> },
        { heading: t('build'), cell: ({ info, settings }) => info.build ?? settings.build ?? t('notStated') },
        { heading: t('variants'), numeric: true, cell: ({ info }) => number(info.variants) },
        {
          heading: t('checksum'),
          nowrap: true,
          cell: ({ checksum }) => <Code title={checksum}>{checksum.slice(0, 12)}</Code>,
        },
        {
          heading: t('licence'),
          cell: ({ info }) => (
            <Text size="xs" maw={280} style={{ overflowWrap: 'anywhere' }}>
              {info.license ?? t('notStated')}
            </Text>
          ),
        },
        {
          heading: common('actions'),
          cell: (score) => (
            <Group gap={6} wrap="nowrap" w="max-content">
              {button('details', score)}
              {button('delete', score)}
              {isNewest(score) && button('addVersion', score)}
            </Group>
          ),
        },
      ]}
    />
  );
}
