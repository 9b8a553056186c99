import { Button, Checkbox, Group, NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedCallback, useHotkeys } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useEffect, useRef } from 'react';

import { useProductName } from '@/shared/orders/names';
import { useOrderOptions } from '@/shared/orders/queries';
import { STATUSES } from '@/shared/orders/status';
import { useOrderTexts } from '@/shared/orders/texts';

import { useTexts } from './texts';
import type { Filters } from './use-filters';

export function FilterBar({ filters }: { filters: Filters }) {
  const t = useTexts();
  const orderText = useOrderTexts();
  const productName = useProductName();
  const { products = [], clinics = [] } = useOrderOptions().data ?? {};

  const select = (name: 'status' | 'product' | 'clinic', all: string, options: { value: string; label: string }[]) => (
    <NativeSelect
      aria-label={t(name)}
      maw={200}
      data={[{ value: '', label: all }, ...options]}
      value={filters.get(name)}
      onChange={(event) => filters.set(name, event.currentTarget.value)}
    />
  );
  const statuses = STATUSES.map((value) => ({ value, label: orderText(`status.${value}`) }));
  const tests = products.map(({ code }) => ({ value: code, label: productName(code) }));
  const places = clinics.map(({ organizationId, name }) => ({ value: organizationId, label: name }));

  return (
    <Group gap="xs" component="search">
      <SearchBox text={filters.get('search')} onSearch={(text) => filters.set('search', text)} />
      {select('status', t('allStatuses'), statuses)}
      {select('product', t('allProducts'), tests)}
      {places.length > 1 && select('clinic', t('allClinics'), places)}
      <Checkbox
        label={t('held')}
        checked={filters.get('held') !== ''}
        onChange={(event) => filters.set('held', event.currentTarget.checked ? 'true' : '')}
      />
      {filters.any && (
        <Button variant="subtle" size="compact-sm" onClick={filters.clear}>
          {t('clear')}
        </Button>
      )}
    </Group>
  );
}

function SearchBox({ text, onSearch }: { text: string; onSearch: (text: string) => void }) {
  const t = useTexts();
  const input = useRef<HTMLInputElement>(null);
  const sent = useRef(text);
  const search = useDebouncedCallback((typed: string) => {
    sent.current = typed;
    onSearch(typed);
  }, 250);
  useHotkeys([['/', () => input.current?.select()]], undefined, false);

  // Follows Back and "Clear filters", but not the echo of its own search, which would eat what was typed since.
  useEffect(() => {
    if (input.current && text !== sent.current) input.current.value = sent.current = text;
  }, [text]);

  return (
    <TextInput
      ref={input}
      type="search"
      w={335}
      aria-label={t('search')}
      placeholder={t('search')}
      leftSection={<IconSearch size={16} />}
      defaultValue={text}
      onChange={(event) => search(event.currentTarget.value)}
      // After a scanner's Enter, the next scan replaces the last.
      onKeyDown={(event) => event.key === 'Enter' && event.currentTarget.select()}
    />
  );
}
