import { Button, Text } from '@mantine/core';

import { HeadlineText } from '@/shared/orders/headline';
import { DueText, PatientCell } from '@/shared/orders/list-cells';
import { useListTexts } from '@/shared/orders/list-texts';
import { type Column, DataTable } from '@/shared/ui/data-table';

import { Checks, DraftState } from './draft-facts';
import type { Queued } from './queue';
import { useTexts } from './texts';

export function QueueTable({ queue, onRead }: { queue: Queued[]; onRead: (order: Queued) => void }) {
  const t = useTexts();
  const listText = useListTexts();
  const columns: Column<Queued>[] = [
    {
      heading: listText('patient'),
      width: '17%',
      cell: (order) => (
        <>
          <PatientCell order={order} />
          <Text size="xs" c="dimmed">
            {order.organization}
          </Text>
        </>
      ),
    },
    {
      heading: t('orderAndDue'),
      nowrap: true,
      cell: (order) => (
        <>
          {order.orderId}
          {order.finalVersion == null && <DueText order={order} />}
        </>
      ),
    },
    { heading: t('result'), width: '24%', cell: ({ draft }) => <HeadlineText headline={draft.headline} size="xs" /> },
    { heading: t('checks'), width: '24%', cell: (order) => <Checks order={order} /> },
    { heading: t('state'), width: '15%', cell: (order) => <DraftState order={order} /> },
    {
      heading: listText('report'),
      cell: (order) => (
        <Button
          variant="default"
          size="compact-sm"
          aria-label={t('reviewOf', { orderId: order.orderId })}
          onClick={() => onRead(order)}
        >
          {t('review')}
        </Button>
      ),
    },
  ];
  return (
    <DataTable label={t('queue')} columns={columns} rows={queue} rowKey={(order) => order.orderId} minWidth={940} />
  );
}
