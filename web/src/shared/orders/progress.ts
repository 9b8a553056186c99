import type { OrderRow } from '@/shared/api/types';

/** Still on its way to a signature. */
export const isOpen = ({ status }: Pick<OrderRow, 'status'>) => !['final', 'released', 'cancelled'].includes(status);

/** A final report stands, and the lab is working on the one that will supersede it. */
export const isBeingAmended = (order: OrderRow) => isOpen(order) && order.finalVersion != null;

export const isOverdue = (order: OrderRow) =>
  isOpen(order) && !isBeingAmended(order) && new Date(order.dueAt) < new Date();
