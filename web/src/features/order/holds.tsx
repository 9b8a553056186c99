import { Alert, Button, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPlayerPause } from '@tabler/icons-react';

import { api } from '@/shared/api/client';
import type { Hold, OrderDetails } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { useOrderTexts } from '@/shared/orders/texts';
import { useCan } from '@/shared/session/user';
import { ConfirmDialog } from '@/shared/ui/confirm-dialog';
import { Section } from '@/shared/ui/section';
import { TwoLines } from '@/shared/ui/two-lines';

import { useTexts } from './texts';
import { useOrderChange } from './use-order-change';

export function Holds({ order }: { order: OrderDetails }) {
  return order.holds.map((hold, at) => <OpenHold key={hold.holdId ?? at} orderId={order.orderId} hold={hold} />);
}

function OpenHold({ orderId, hold }: { orderId: string; hold: Hold }) {
  const t = useTexts();
  const orderText = useOrderTexts();
  const can = useCan();
  const change = useOrderChange();
  const [lifting, dialog] = useDisclosure();
  const { holdId, reason: cause } = hold;
  return (
    <Alert color="orange" icon={<IconPlayerPause />} title={orderText(`hold.${hold.kind}`)} role="note">
      <Stack gap={6} align="flex-start">
        {cause && <span lang="en">{cause}</span>}
        {t(holdId ? 'hold.lab' : 'hold.clinic')}
        {holdId && can('LIFT_HOLDS') && (
          <Button size="xs" variant="default" onClick={dialog.open}>
            {t('hold.lift')}
          </Button>
        )}
      </Stack>
      {holdId && lifting && (
        <ConfirmDialog
          title={t('hold.lift')}
          confirmLabel={t('hold.lift')}
          needsReason
          action={(reason) => change(api.POST('/liftHold', { body: { orderId, holdId, reason } }))}
          onClose={dialog.close}
        >
          <Text size="sm" lang="en">
            {cause}
          </Text>
          {t('hold.liftText')}
        </ConfirmDialog>
      )}
    </Alert>
  );
}

export function LiftedHolds({ holds }: { holds: Hold[] }) {
  const t = useTexts();
  const orderText = useOrderTexts();
  const { dateTime } = useFormat();
  if (holds.length === 0) return null;
  return (
    <Section title={t('liftedHolds')}>
      {holds.map((hold, at) => {
        const { holdId, reason, liftedBy, liftedAt, liftReason } = hold;
        return (
          <TwoLines
            key={holdId ?? at}
            main={reason ?? orderText(`hold.${hold.kind}`)}
            sub={
              liftedAt && t('hold.lifted', { name: liftedBy ?? '', date: dateTime(liftedAt), reason: liftReason ?? '' })
            }
          />
        );
      })}
    </Section>
  );
}
