import { Button, Stack } from '@mantine/core';
import { useState } from 'react';

import type { PatientCard } from '@/shared/api/types';
import { useAuditActionName } from '@/shared/audit/texts';
import { useFormat } from '@/shared/i18n/format';
import { Section } from '@/shared/ui/section';
import { TwoLines } from '@/shared/ui/two-lines';

import { OrderLink } from './order-link';
import { useTexts } from './texts';

const LATEST = 8;

export function Timeline({ events }: { events: PatientCard['timeline'] }) {
  const t = useTexts();
  const actionName = useAuditActionName();
  const { dateTime } = useFormat();
  const [all, setAll] = useState(false);
  // Events are only ever added, so their number from the oldest is stable.
  const numbered = events.map((event, at) => ({ ...event, number: events.length - at }));
  return (
    <Section title={t('timeline')}>
      <Stack component="ol" gap="xs" m={0} p={0} style={{ listStyle: 'none' }}>
        {numbered.slice(0, all ? undefined : LATEST).map(({ number, action, at, by, orderId }) => (
          <li key={number}>
            <TwoLines
              main={actionName(action)}
              sub={
                <>
                  {dateTime(at)} · {by ?? 'APS'}
                  {orderId && (
                    <>
                      {' '}
                      · <OrderLink orderId={orderId} />
                    </>
                  )}
                </>
              }
            />
          </li>
        ))}
      </Stack>
      {events.length > LATEST && (
        <Button variant="subtle" size="compact-sm" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? t('timeline.fewer') : t('timeline.all', { events: events.length })}
        </Button>
      )}
    </Section>
  );
}
