import { Group } from '@mantine/core';
import type { ReactNode } from 'react';

import { api, page } from '@/shared/api/client';
import type { OrderRow } from '@/shared/api/types';
import { useIdentify } from '@/shared/orders/names';
import { ORDERS_KEY } from '@/shared/orders/queries';
import { STATUSES, StatusBadges } from '@/shared/orders/status';
import { SearchSelect } from '@/shared/ui/search-select';
import { TwoLines } from '@/shared/ui/two-lines';

import type { Target } from './matching';
import { useTexts } from './texts';

const NOT_CANCELLED = STATUSES.filter((status) => status !== 'cancelled').join();

export function OrderSearch({ onChoose }: { onChoose: (order: OrderRow) => void }) {
  const t = useTexts();
  return (
    <SearchSelect<OrderRow>
      label={t('order.find')}
      placeholder={t('order.hint')}
      queryKey={[ORDERS_KEY, 'pick']}
      search={(search) =>
        page(api.GET('/searchRegisteredTest', { params: { query: { search, status: NOT_CANCELLED, limit: 8 } } }))
      }
      rowId={(order) => order.orderId}
      renderRow={(order) => (
        <Group justify="space-between" wrap="nowrap">
          <OrderLines order={order} />
          <StatusBadges status={order.status} />
        </Group>
      )}
      onChoose={onChoose}
    />
  );
}

export function OrderLines({ order, link }: { order: Target; link?: (name: string) => ReactNode }) {
  const name = useIdentify()(order);
  return <TwoLines main={link ? link(name) : name} sub={[order.orderId, order.barcode].filter(Boolean).join(' · ')} />;
}
