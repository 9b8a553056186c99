import { Group, SimpleGrid, TextInput } from '@mantine/core';

import { useFormat } from '@/shared/i18n/format';
import { useOrderTexts } from '@/shared/orders/texts';
import { Choice, type FieldProps } from '@/shared/ui/fields';

import type { RecordField } from './record-values';
import { useRecordTexts } from './texts';

export function RecordFields({ field }: { field: (name: RecordField) => FieldProps }) {
  const t = useRecordTexts();
  const orderText = useOrderTexts();
  const { date } = useFormat();
  const born = field('dateOfBirth');
  return (
    <>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <TextInput label={t('firstName')} required data-autofocus {...field('firstName')} />
        <TextInput label={t('lastName')} required {...field('lastName')} />
      </SimpleGrid>
      <Group gap="sm" align="flex-start">
        <TextInput
          w={170}
          label={t('dateOfBirth')}
          type="date"
          max="9999-12-31"
          required
          // In words, since the browser chooses the order of day and month.
          description={born.value && date(born.value)}
          {...born}
        />
        <Choice
          label={t('sex')}
          required
          options={{ female: orderText('sex.female'), male: orderText('sex.male'), unknown: orderText('sex.unknown') }}
          {...field('sex')}
        />
      </Group>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <TextInput label={t('fiscalCode')} placeholder={t('optional')} spellCheck={false} {...field('fiscalCode')} />
        <TextInput label={t('phone')} placeholder={t('optional')} type="tel" {...field('phone')} />
      </SimpleGrid>
      <TextInput
        label={t('email')}
        placeholder={t('optional')}
        inputMode="email"
        spellCheck={false}
        {...field('email')}
      />
    </>
  );
}
