import { Anchor, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';

import { answer, api } from '@/shared/api/client';
import { useProductName } from '@/shared/orders/names';
import { useOrderOptions } from '@/shared/orders/queries';
import { STATUSES } from '@/shared/orders/status';
import { useOrderTexts } from '@/shared/orders/texts';
import { orderPath, paths, patientCardPath } from '@/shared/paths';
import { useCan } from '@/shared/session/user';

import { useTexts } from './texts';
import type { AuditEntry } from './types';

const UPLOAD_ACTIONS: AuditEntry['action'][] = ['filesUploaded', 'uploadViewed', 'uploadConfirmed'];

/** What an entry's subject is called, where this user can know it. */
function useSubjectName({ action, subject }: AuditEntry): string | undefined {
  const orderText = useOrderTexts();
  const productName = useProductName();
  const { clinics, scores } = useOrderOptions().data ?? {};
  const users = useQuery({
    queryKey: ['audit', 'users'],
    queryFn: () => answer(api.GET('/getUsers')),
    enabled: useCan()('ADMINISTRATION'),
    staleTime: 60_000,
  });
  if (!subject) return undefined;
  if (action === 'orderRegistered' || action === 'productChanged') return productName(subject);
  const status = action === 'statusChanged' && STATUSES.find((known) => known === subject);
  if (status) return orderText(`status.${status}`);
  return (
    users.data?.find(({ userId }) => userId === subject) ??
    clinics?.find(({ organizationId }) => organizationId === subject) ??
    scores?.find(({ referenceId }) => referenceId === subject)
  )?.name;
}

const link = (label: string, to: string) => (
  <Anchor component={Link} to={to} py={3}>
    {label}
  </Anchor>
);

export function EntrySubject({ entry }: { entry: AuditEntry }) {
  const t = useTexts();
  const { action, orderId, patientId, subject } = entry;
  const name = useSubjectName(entry);
  const upload = UPLOAD_ACTIONS.includes(action) && subject;
  return (
    <Stack gap={0} align="flex-start" fz="xs" style={{ overflowWrap: 'anywhere' }}>
      {name && <Text size="sm">{name}</Text>}
      {orderId && link(t('order', { id: orderId }), orderPath(orderId))}
      {patientId && link(t('patient', { id: patientId }), patientCardPath(patientId))}
      {upload && link(t('upload'), `${paths.loadBatchVcf}?${new URLSearchParams({ upload })}`)}
      {subject && !name && !upload && !orderId && (
        <Text size="xs" c="dimmed">
          {t('record', { id: subject })}
        </Text>
      )}
    </Stack>
  );
}
