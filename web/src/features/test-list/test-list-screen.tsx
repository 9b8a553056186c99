import { Button, Paper } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';

import { api, page } from '@/shared/api/client';
import { ORDERS_KEY, pollFor } from '@/shared/orders/queries';
import { paths } from '@/shared/paths';
import { useCan } from '@/shared/session/user';
import { Empty } from '@/shared/ui/empty';
import { Loaded } from '@/shared/ui/loaded';
import { Paging } from '@/shared/ui/paging';
import { Screen } from '@/shared/ui/screen';

import { FilterBar } from './filter-bar';
import { OrderTable } from './order-table';
import { useTexts } from './texts';
import { useFilters } from './use-filters';

const PAGE_SIZE = 25;

export function TestListScreen() {
  const t = useTexts();
  const can = useCan();
  const filters = useFilters();
  const query = {
    search: filters.get('search') || undefined,
    status: filters.get('status') || undefined,
    product: filters.get('product') || undefined,
    organizationId: filters.get('clinic') || undefined,
    held: filters.get('held') ? true : undefined,
    limit: PAGE_SIZE,
    offset: (filters.page - 1) * PAGE_SIZE,
  };
  const orders = useQuery({
    queryKey: [ORDERS_KEY, 'list', query],
    queryFn: ({ signal }) => page(api.GET('/searchRegisteredTest', { params: { query }, signal })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => pollFor(state.data?.rows ?? []),
  });
  const orderForm = can('NEW_TEST_FORM') ? paths.orderForm : can('NEW_TEST_FORM_PHYS') && paths.physicianOrderForm;
  const empty = filters.any || filters.page > 1 ? 'noMatch' : 'empty';

  return (
    <Screen
      title={t('title')}
      actions={
        orderForm && (
          <Button component={Link} to={orderForm} leftSection={<IconPlus size={16} />}>
            {t('orderNew')}
          </Button>
        )
      }
    >
      <FilterBar filters={filters} />
      <Loaded query={orders}>
        {({ rows, total }) => (
          <Paper aria-busy={orders.isPlaceholderData}>
            {rows.length > 0 ? (
              <OrderTable rows={rows} />
            ) : (
              <Empty title={t(`${empty}.title`)} hint={t(`${empty}.hint`)} />
            )}
            {total > 0 && <Paging page={filters.page} pageSize={PAGE_SIZE} total={total} onChange={filters.setPage} />}
          </Paper>
        )}
      </Loaded>
    </Screen>
  );
}
