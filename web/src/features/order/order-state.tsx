import { Alert, Paper, Stack, Text } from '@mantine/core';
import { IconAlertTriangle, IconPencil } from '@tabler/icons-react';

import type { OrderDetails } from '@/shared/api/types';
import { HeadlineText } from '@/shared/orders/headline';
import { isBeingAmended } from '@/shared/orders/progress';
import { WorkProgress } from '@/shared/orders/status';

import { useTexts } from './texts';

/** Where the order stands, and what happens next. */
export function OrderState({ order }: { order: OrderDetails }) {
  const t = useTexts();
  const { status, failure, work } = order;
  const newest = order.reports[0];
  return (
    <>
      {isBeingAmended(order) && (
        <Alert color="yellow" icon={<IconPencil />} role="note">
          {t('amending', { version: order.finalVersion ?? '' })}
        </Alert>
      )}
      {status === 'failed' ? (
        <Alert color="red" icon={<IconAlertTriangle />} title={t('state.failed')}>
          {failure && (
            <Text size="sm" lang="en" mb={4}>
              {failure}
            </Text>
          )}
          {t(failure ? 'failed.lab' : 'failed.clinic')}
        </Alert>
      ) : (
        <Paper p="md">
          <Stack gap={6}>
            <Text size="sm" fw={600}>
              {t(status === 'review' && order.holds.length > 0 ? 'state.held' : `state.${status}`)}
            </Text>
            {work && <WorkProgress work={work} />}
            {newest && (newest.status === 'draft' || !isBeingAmended(order)) && (
              <HeadlineText headline={newest.headline} />
            )}
          </Stack>
        </Paper>
      )}
    </>
  );
}
