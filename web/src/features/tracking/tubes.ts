import { answer, api } from '@/shared/api/client';
import type { Tube } from '@/shared/api/types';

/** What a dialog is open for. */
export type Task = { kind: 'assign' | 'deallocate' | 'reject'; tube: Tube } | { kind: 'print'; tubes: Tube[] };

/** A rejected tube's order has moved on to its recollection, which is what a call with that order would change. */
export const isInUse = ({ state, status }: Tube) => state !== 'rejected' && status !== 'cancelled';

/** By barcode where there is one: it stays with the tube, even if someone has just given the order another. */
export const tubeName = ({ barcode, orderId }: Tube) => (barcode ? { barcode } : { orderId });

/** Without `barcode`, the server makes one. */
export const assignBarcode = ({ orderId }: Tube, barcode?: string) =>
  answer(api.POST('/assignBarcode', { body: { orderId, barcode } }));
