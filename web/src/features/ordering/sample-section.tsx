import { Checkbox, NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { Ref } from 'react';

import type { SpecimenSource } from '@/shared/api/types';
import { useOrderTexts } from '@/shared/orders/texts';
import { Section } from '@/shared/ui/section';

import type { OrderValues, Resolved } from './order-values';
import { useTexts } from './texts';

const SOURCES: SpecimenSource[] = ['blood', 'saliva', 'buccalSwab', 'extractedDna'];

interface Props {
  form: UseFormReturnType<OrderValues>;
  resolved: Resolved;
  collectedOnRef: Ref<HTMLInputElement>;
}

export function SampleSection({ form, resolved, collectedOnRef }: Props) {
  const t = useTexts();
  const orderText = useOrderTexts();
  return (
    <Section title={t('sample')}>
      {resolved.returning?.hasGenotypes && (
        <Checkbox label={t('reuse')} {...form.getInputProps('reuseGenotypes', { type: 'checkbox' })} />
      )}
      {!resolved.reusesGenotypes && (
        <SimpleGrid cols={{ base: 1, xs: 3 }} spacing="sm">
          <TextInput
            label={t('barcode')}
            // A scanner ends with Enter, which must not send a half-filled order.
            onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
            {...form.getInputProps('barcode')}
          />
          <NativeSelect
            label={t('specimenSource')}
            data={[
              { value: '', label: t('notRecorded') },
              ...SOURCES.map((value) => ({ value, label: orderText(`source.${value}`) })),
            ]}
            {...form.getInputProps('specimenSource')}
          />
          <TextInput
            ref={collectedOnRef}
            label={t('collectedOn')}
            type="date"
            max="9999-12-31"
            {...form.getInputProps('collectedOn')}
          />
        </SimpleGrid>
      )}
    </Section>
  );
}
