import { Alert, List } from '@mantine/core';

import type { PatientCard } from '@/shared/api/types';
import { useUiTexts } from '@/shared/ui/texts';

import { OrderLink } from './order-link';
import { useTexts } from './texts';

/** What came of an action on the card. */
export type Outcome =
  { kind: 'saved' | 'analysed'; orderIds: string[] } | { kind: 'exported'; file: string } | { kind: 'erased' };

export interface ActionProps {
  patient: PatientCard;
  onDone: (outcome: Outcome) => void;
  onClose: () => void;
}

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'center' });

export function OutcomeNotice({ outcome, onClose }: { outcome: Outcome; onClose: () => void }) {
  const t = useTexts();
  const uiText = useUiTexts();
  const notice = { ref: reveal, withCloseButton: true, closeButtonLabel: uiText('close'), onClose };
  if (outcome.kind === 'erased') return null;
  if (outcome.kind === 'exported') return <Alert {...notice} color="green" title={t('export.done', outcome)} />;

  const orders = outcome.orderIds.length > 0 && (
    <List size="sm">
      {outcome.orderIds.map((orderId) => (
        <List.Item key={orderId}>
          <OrderLink orderId={orderId}>{t('order', { orderId })}</OrderLink>
        </List.Item>
      ))}
    </List>
  );
  if (outcome.kind === 'analysed') {
    return (
      <Alert {...notice} color={orders ? 'green' : 'yellow'} title={t(orders ? 'analyse.started' : 'analyse.none')}>
        {orders}
      </Alert>
    );
  }
  return (
    <Alert {...notice} color={orders ? 'yellow' : 'green'} title={t('saved')}>
      {orders && (
        <>
          {t('saved.flagged')}
          {orders}
        </>
      )}
    </Alert>
  );
}
