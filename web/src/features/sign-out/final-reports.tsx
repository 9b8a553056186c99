/** Signed reports that need the director again. */

import { Anchor, Button, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'react-router';

import { api, page } from '@/shared/api/client';
import type { OrderRow } from '@/shared/api/types';
import { AmendDialog } from '@/shared/orders/amend-dialog';
import { useHoldName } from '@/shared/orders/holds';
import { PatientCell } from '@/shared/orders/list-cells';
import { useListTexts } from '@/shared/orders/list-texts';
import { isOpen } from '@/shared/orders/progress';
import { ORDERS_KEY, pollFor } from '@/shared/orders/queries';
import { useReportTexts } from '@/shared/orders/report-texts';
import { WorkProgress } from '@/shared/orders/status';
import type { Filters } from '@/shared/orders/use-filters';
import { orderPath, paths } from '@/shared/paths';
import { type Column, DataTable } from '@/shared/ui/data-table';
import { Failure } from '@/shared/ui/failure';
import { Section } from '@/shared/ui/section';
import { TwoLines } from '@/shared/ui/two-lines';

import { useTexts } from './texts';

const SHOWN = 10;

/** An amendment that has reached review is in the queue instead. */
const STATUSES = { held: 'final,released', needsAmendment: 'registered,received,analysing,failed,final,released' };

type Flag = keyof typeof STATUSES;

export function useFinalReports(filters: Filters, flag: Flag) {
  const query = { ...filters.query(SHOWN), offset: 0, status: STATUSES[flag], [flag]: true };
  return useQuery({
    queryKey: [ORDERS_KEY, 'list', query],
    queryFn: ({ signal }) => page(api.GET('/searchRegisteredTest', { params: { query }, signal })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => pollFor(state.data?.rows ?? []),
  });
}

export function FinalReports({ flag, query }: { flag: Flag; query: ReturnType<typeof useFinalReports> }) {
  const t = useTexts();
  const listText = useListTexts();
  const reportText = useReportTexts();
  const holdName = useHoldName();
  const [amending, setAmending] = useState<OrderRow>();
  const { rows = [], total = 0 } = query.data ?? {};
  const title = t(flag === 'held' ? 'doubted' : 'outdated');

  function nextStep(order: OrderRow) {
    if (order.work) return <WorkProgress work={order.work} />;
    return flag === 'held' || isOpen(order) ? (
      <Button component={Link} to={orderPath(order.orderId)} variant="default" size="compact-sm">
        {t('openOrder')}
      </Button>
    ) : (
      <Button variant="default" size="compact-sm" onClick={() => setAmending(order)}>
        {reportText('amend')}
      </Button>
    );
  }

  const columns: Column<OrderRow>[] = [
    { heading: listText('patient'), width: '22%', cell: (order) => <PatientCell order={order} /> },
    {
      heading: listText('order'),
      nowrap: true,
      cell: (order) => <TwoLines main={order.orderId} sub={order.barcode} />,
    },
    {
      heading: t('cause'),
      cell: ({ holds }) => (
        <Text size="xs">{flag === 'held' ? holds.map(holdName).join('; ') : reportText('amend.why')}</Text>
      ),
    },
    { heading: t('nextStep'), width: 180, cell: nextStep },
  ];

  return (
    <>
      <Failure title={title} error={query.error} onRetry={() => query.refetch()} />
      {rows.length > 0 && (
        <Section
          title={title}
          aside={
            total > rows.length && (
              <Anchor component={Link} to={`${paths.testList}?${flag}=true`} fz="sm">
                {t('more', { total })}
              </Anchor>
            )
          }
        >
          <DataTable label={title} columns={columns} rows={rows} rowKey={(order) => order.orderId} />
        </Section>
      )}
      {amending && <AmendDialog order={amending} onClose={() => setAmending(undefined)} />}
    </>
  );
}
