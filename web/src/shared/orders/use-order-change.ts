import { useQueryClient } from '@tanstack/react-query';

import { answer } from '@/shared/api/client';

import { refreshOrders } from './queries';

/** Awaits a call that changes an order, then reloads it. Also after a refusal: that often means it changed meanwhile. */
export function useOrderChange() {
  const queries = useQueryClient();
  return <T>(call: Parameters<typeof answer<T>>[0]) => answer(call).finally(() => refreshOrders(queries));
}
