import { Divider, Title } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';

import { answer, api } from '@/shared/api/client';
import type { OrderDetails } from '@/shared/api/types';
import { FactorFacts } from '@/shared/breast/factor-facts';
import { useFactorTexts } from '@/shared/breast/factor-texts';
import { PedigreeView } from '@/shared/breast/pedigree-view';
import { ORDERS_KEY } from '@/shared/orders/queries';
import { Loaded } from '@/shared/ui/loaded';
import { Section } from '@/shared/ui/section';

import { useLicensedTexts } from './licensed-texts';
import { ModelExchange } from './model-exchange';

/** What the order holds for the breast models now, also before any result. */
export function BreastInputs({ order }: { order: OrderDetails }) {
  const t = useLicensedTexts();
  const factorText = useFactorTexts();
  const { orderId, status, reports } = order;
  const details = useQuery({
    // An analysis changes what the exports hold.
    queryKey: [ORDERS_KEY, 'breastInputs', orderId, status, reports[0]?.checksum],
    queryFn: () => answer(api.GET('/getBreastInputs', { params: { query: { orderId } } })),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={details}>
      {(breast) => (
        <Section title={t('inputs')}>
          <PedigreeView pedigree={breast.inputs.pedigree} layout={breast.layout} />
          <Title order={3}>{factorText('title')}</Title>
          <FactorFacts factors={breast.inputs.factors} />
          {breast.exports.length > 0 && (
            <>
              <Divider />
              <Title order={3}>{t('exchange')}</Title>
              <ModelExchange order={order} breast={breast} />
            </>
          )}
        </Section>
      )}
    </Loaded>
  );
}
