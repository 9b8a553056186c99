import { Button, Group, NativeSelect, TextInput } from '@mantine/core';
import { useEffect, useRef, useState } from 'react';

import { useProductName } from '@/shared/orders/names';
import { useOrderOptions } from '@/shared/orders/queries';

import { useTexts } from './texts';
import { type Choices, GROUPINGS, isWholeDate } from './use-choices';

export function FilterBar({ choices: { filters, by, query } }: { choices: Choices }) {
  const t = useTexts();
  const productName = useProductName();
  const { products = [], clinics = [] } = useOrderOptions().data ?? {};

  const select = (name: 'product' | 'clinic' | 'by', value: string, data: { value: string; label: string }[]) => (
    <NativeSelect
      label={t(name)}
      maw={220}
      data={data}
      value={value}
      onChange={(event) => filters.set(name, event.currentTarget.value)}
    />
  );
  const tests = products.map(({ code }) => ({ value: code, label: productName(code) }));
  const places = clinics.map(({ organizationId, name }) => ({ value: organizationId, label: name }));

  return (
    <Group gap="xs" align="flex-start" component="search">
      {(['from', 'to'] as const).map((name) => (
        <DayField key={name} label={t(name)} day={query[name] ?? ''} onChange={(day) => filters.set(name, day)} />
      ))}
      {select('product', filters.get('product'), [{ value: '', label: t('allProducts') }, ...tests])}
      {places.length > 1 && select('clinic', filters.get('clinic'), [{ value: '', label: t('allClinics') }, ...places])}
      {select(
        'by',
        by,
        GROUPINGS.map((value) => ({ value, label: t(value) })),
      )}
      {filters.any && (
        <Button variant="subtle" mt={25} px="xs" onClick={filters.clear}>
          {t('clear')}
        </Button>
      )}
    </Group>
  );
}

function DayField({ label, day, onChange }: { label: string; day: string; onChange: (day: string) => void }) {
  const t = useTexts();
  const input = useRef<HTMLInputElement>(null);
  const sent = useRef(day);
  const [halfTyped, setHalfTyped] = useState(false);

  // Follows Back and "Clear filters", but not the echo of its own change, which would wipe a half-typed date.
  useEffect(() => {
    if (input.current && day !== sent.current) {
      input.current.value = sent.current = day;
    }
  }, [day]);

  return (
    <TextInput
      ref={input}
      type="date"
      w={160}
      max="2999-12-31"
      label={label}
      defaultValue={day}
      error={halfTyped && !day && t('wholeDate')}
      onChange={({ currentTarget: { value } }) => {
        const whole = isWholeDate(value) ? value : '';
        if (whole !== sent.current) onChange((sent.current = whole));
      }}
      onBlur={({ currentTarget: { value, validity } }) =>
        setHalfTyped(validity.badInput || (value !== '' && !isWholeDate(value)))
      }
    />
  );
}
