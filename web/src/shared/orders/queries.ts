import { type QueryClient, useQuery } from '@tanstack/react-query';

import { answer, api } from '@/shared/api/client';
import type { OrderRow } from '@/shared/api/types';
import { BUSY_POLL_MS, IDLE_POLL_MS } from '@/shared/limits';

/** The start of every query key whose data changes when an order does. */
export const ORDERS_KEY = 'orders';

export const refreshOrders = (queries: QueryClient) => queries.invalidateQueries({ queryKey: [ORDERS_KEY] });

export const pollFor = (orders: Pick<OrderRow, 'status'>[]) =>
  orders.some(({ status }) => status === 'analysing') ? BUSY_POLL_MS : IDLE_POLL_MS;

export function useOrderOptions() {
  return useQuery({
    queryKey: ['orderOptions'],
    queryFn: () => answer(api.GET('/getOrderOptions')),
    staleTime: 60_000,
  });
}

export const orderDetailsQuery = (orderId: string) => ({
  queryKey: [ORDERS_KEY, 'details', orderId],
  queryFn: () => answer(api.GET('/getTestDetails', { params: { query: { orderId } } })),
});
