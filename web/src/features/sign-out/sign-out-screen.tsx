import { Button, Paper } from '@mantine/core';
import { IconSignature } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';

import { api, page } from '@/shared/api/client';
import { IDLE_POLL_MS } from '@/shared/limits';
import { FilterBar } from '@/shared/orders/filter-bar';
import { NoOrders } from '@/shared/orders/list-cells';
import { ORDERS_KEY } from '@/shared/orders/queries';
import { useFilters } from '@/shared/orders/use-filters';
import { useCan } from '@/shared/session/user';
import { Loaded } from '@/shared/ui/loaded';
import { Paging } from '@/shared/ui/paging';
import { Screen } from '@/shared/ui/screen';

import { BatchDialog } from './batch-dialog';
import { FinalReports, useFinalReports } from './final-reports';
import { isClean, type Queued, toQueue } from './queue';
import { QueueReader } from './queue-reader';
import { QueueTable } from './queue-table';
import { useTexts } from './texts';
import { Validations } from './validations';

/** Several plates, so that one signature covers a day's work. */
const PAGE_SIZE = 500;

export function SignOutScreen() {
  const t = useTexts();
  const can = useCan();
  const filters = useFilters();
  const query = { ...filters.query(PAGE_SIZE), status: 'review' };
  // Both as they were when opened: polling must never change what is being signed.
  const [reading, setReading] = useState<Queued>();
  const [batch, setBatch] = useState<Queued[]>();
  const outdated = useFinalReports(filters, 'needsAmendment');
  const doubted = useFinalReports(filters, 'held');
  const orders = useQuery({
    // An amendment that leaves that list has its draft, which belongs in this one at once.
    queryKey: [ORDERS_KEY, 'queue', query, outdated.data?.total ?? 0],
    queryFn: ({ signal }) => page(api.GET('/searchRegisteredTest', { params: { query }, signal })),
    placeholderData: keepPreviousData,
    refetchInterval: IDLE_POLL_MS,
  });
  const queue = toQueue(orders.data?.rows ?? []);
  const clean = queue.filter(isClean);
  const held = queue.filter(({ holds }) => holds.length > 0);

  return (
    <Screen
      title={t('title')}
      lead={orders.data && t('lead', { total: queue.length, clean: clean.length, held: held.length })}
      actions={
        can('SIGN_REPORTS') &&
        clean.length > 0 && (
          <Button
            leftSection={<IconSignature size={18} />}
            disabled={orders.isPlaceholderData}
            onClick={() => setBatch(clean)}
          >
            {t('batch.open', { count: clean.length })}
          </Button>
        )
      }
    >
      <FilterBar filters={filters} />
      <FinalReports flag="held" query={doubted} />
      <FinalReports flag="needsAmendment" query={outdated} />
      <Loaded query={orders}>
        {({ total }) => (
          <Paper aria-busy={orders.isPlaceholderData}>
            {queue.length > 0 ? (
              <QueueTable queue={queue} onRead={setReading} />
            ) : (
              <NoOrders filters={filters} title={t('empty.title')} hint={t('empty.hint')} />
            )}
            {total > PAGE_SIZE && (
              <Paging page={filters.page} pageSize={PAGE_SIZE} total={total} onChange={filters.setPage} />
            )}
          </Paper>
        )}
      </Loaded>
      {can('SIGN_REPORTS') && <Validations />}
      {reading && <QueueReader queue={queue} first={reading} onClose={() => setReading(undefined)} />}
      {batch && <BatchDialog orders={batch} onClose={() => setBatch(undefined)} />}
    </Screen>
  );
}
