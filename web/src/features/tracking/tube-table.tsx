import { ActionIcon, Anchor, Badge, Button, Checkbox, Group, Menu, Text } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import { Link } from 'react-router';

import type { Tube, TubeState } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { fullName, useProductName } from '@/shared/orders/names';
import { useOrderTexts } from '@/shared/orders/texts';
import { orderPath } from '@/shared/paths';
import { useCan } from '@/shared/session/user';
import { type Column, DataTable } from '@/shared/ui/data-table';
import { TwoLines } from '@/shared/ui/two-lines';

import { useTexts } from './texts';
import { isInUse, type Task } from './tubes';

const COLORS: Record<TubeState, string> = { awaited: 'gray', received: 'blue', genotyped: 'petrol', rejected: 'red' };

interface Props {
  rows: Tube[];
  /** Sample ids. */
  selected: string[];
  onSelect: (selected: string[]) => void;
  onTask: (task: Task) => void;
}

export function TubeTable({ rows, selected, onSelect, onTask }: Props) {
  const t = useTexts();
  const orderText = useOrderTexts();
  const { date } = useFormat();
  const productName = useProductName();
  const opensOrders = useCan()('TEST_LIST');
  const toggle = (id: string) =>
    onSelect(selected.includes(id) ? selected.filter((own) => own !== id) : [...selected, id]);

  const columns: Column<Tube>[] = [
    {
      heading: t('barcode'),
      nowrap: true,
      cell: (tube) => (
        <Group gap="sm" wrap="nowrap">
          <Checkbox
            aria-label={t('select', { patient: fullName(tube) })}
            disabled={!isInUse(tube)}
            checked={isInUse(tube) && selected.includes(tube.sampleId)}
            onChange={() => toggle(tube.sampleId)}
          />
          {tube.barcode || !isInUse(tube) ? (
            <Text size="sm" fw={600}>
              {tube.barcode ?? '–'}
            </Text>
          ) : (
            <Button size="compact-xs" variant="default" onClick={() => onTask({ kind: 'assign', tube })}>
              {t('assign')}
            </Button>
          )}
        </Group>
      ),
    },
    {
      heading: t('patient'),
      cell: (tube) => <TwoLines main={fullName(tube)} sub={orderText('born', { date: date(tube.dateOfBirth) })} />,
    },
    {
      heading: t('order'),
      cell: ({ orderId, product, organization }) => (
        <TwoLines
          main={
            opensOrders ? (
              <Anchor component={Link} to={orderPath(orderId)}>
                {orderId}
              </Anchor>
            ) : (
              orderId
            )
          }
          sub={[productName(product), organization].filter(Boolean).join(' · ')}
        />
      ),
    },
    {
      heading: t('specimen'),
      cell: ({ source, collectedOn }) => (
        <TwoLines
          main={source ? orderText(`source.${source}`) : '–'}
          sub={collectedOn && t('collected', { date: date(collectedOn) })}
        />
      ),
    },
    { heading: t('state'), cell: (tube) => <State tube={tube} /> },
    { heading: t('actions'), width: 60, cell: (tube) => isInUse(tube) && <Actions tube={tube} onTask={onTask} /> },
  ];
  return (
    <DataTable label={t('tubes')} columns={columns} rows={rows} rowKey={({ sampleId }) => sampleId} minWidth={860} />
  );
}

function State({ tube }: { tube: Tube }) {
  const t = useTexts();
  const { dateTime } = useFormat();
  const { state, status, rejection, rejectedAt, receivedAt, receivedBy, registeredAt } = tube;
  const history = rejectedAt
    ? [rejection && t(`reason.${rejection}`), dateTime(rejectedAt)]
    : receivedAt
      ? [dateTime(receivedAt), receivedBy]
      : [t('ordered', { when: dateTime(registeredAt) })];
  return (
    <TwoLines
      main={
        <Group gap={4}>
          <Badge color={COLORS[state]}>{t(`state.${state}`)}</Badge>
          {status === 'cancelled' && <Badge color="orange">{t('cancelled')}</Badge>}
        </Group>
      }
      sub={history.filter(Boolean).join(' · ')}
    />
  );
}

function Actions({ tube, onTask }: { tube: Tube; onTask: (task: Task) => void }) {
  const t = useTexts();
  return (
    <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <ActionIcon aria-label={t('actionsFor', { patient: fullName(tube) })}>
          <IconDots size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {tube.barcode && (
          <Menu.Item onClick={() => onTask({ kind: 'print', tubes: [tube] })}>{t('print', { count: 1 })}</Menu.Item>
        )}
        {tube.barcode && tube.state !== 'genotyped' && (
          <Menu.Item onClick={() => onTask({ kind: 'deallocate', tube })}>{t('deallocate')}</Menu.Item>
        )}
        <Menu.Item onClick={() => onTask({ kind: 'reject', tube })}>{t('reject')}</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
