import { Text } from '@mantine/core';

import { api } from '@/shared/api/client';
import type { OrderRow } from '@/shared/api/types';
import { ConfirmDialog } from '@/shared/ui/confirm-dialog';

import { useIdentify } from './names';
import { useReportTexts } from './report-texts';
import { useOrderChange } from './use-order-change';

/** Opens the amendment of a final report. Its reason is asked for at the signature, which prints it. */
export function AmendDialog({ order, onClose }: { order: OrderRow; onClose: () => void }) {
  const t = useReportTexts();
  const identify = useIdentify();
  const change = useOrderChange();
  const { orderId } = order;
  return (
    <ConfirmDialog
      title={t('amend')}
      confirmLabel={t('amend')}
      action={() => change(api.POST('/generateLocalReport', { body: { orderId } }))}
      onClose={onClose}
    >
      <Text size="sm" fw={500}>
        {identify(order)} · {orderId}
      </Text>
      {t('amend.text')}
    </ConfirmDialog>
  );
}
