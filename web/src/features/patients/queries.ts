import { answer, api } from '@/shared/api/client';
import { ORDERS_KEY } from '@/shared/orders/queries';

export const cardQuery = (patientId: string) => ({
  queryKey: [ORDERS_KEY, 'patientCard', patientId],
  queryFn: () => answer(api.GET('/patientDetails', { params: { query: { patientId } } })),
});
