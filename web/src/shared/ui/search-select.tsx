import { Combobox, Loader, TextInput, useCombobox } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';

import { useFailureText } from './failure';
import { useUiTexts } from './texts';

interface Props<Row> {
  label: string;
  placeholder: string;
  error?: ReactNode;
  queryKey: string[];
  search: (text: string) => Promise<{ rows: Row[]; total: number }>;
  rowId: (row: Row) => string;
  renderRow: (row: Row) => ReactNode;
  onChoose: (row: Row) => void;
}

/** Finds one record on the server. Only answers to the text as it now stands can be chosen. */
export function SearchSelect<Row>({ queryKey, search, rowId, renderRow, onChoose, ...field }: Props<Row>) {
  const t = useUiTexts();
  const describe = useFailureText();
  const combobox = useCombobox({ onDropdownClose: () => combobox.resetSelectedOption() });
  const [text, setText] = useState('');
  const [settled] = useDebouncedValue(text, 250);
  const found = useQuery({
    queryKey: [...queryKey, settled],
    queryFn: () => search(settled.trim()),
    enabled: settled.trim() !== '',
  });
  const result = text === settled ? found.data : undefined;
  const rows = result?.rows ?? [];

  function choose(id: string) {
    const row = rows.find((candidate) => rowId(candidate) === id);
    combobox.closeDropdown();
    setText('');
    if (row) onChoose(row);
  }

  return (
    <Combobox store={combobox} onOptionSubmit={choose}>
      <Combobox.Target withExpandedAttribute>
        <TextInput
          {...field}
          data-autofocus
          error={found.error ? describe(found.error) : field.error}
          leftSection={<IconSearch size={16} />}
          rightSection={text.trim() && !result && !found.error && <Loader size={14} />}
          value={text}
          onChange={(event) => {
            setText(event.currentTarget.value);
            combobox.openDropdown();
            combobox.resetSelectedOption();
          }}
          // A scanner ends with Enter, which must not send the form around this field.
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
          onFocus={() => text && combobox.openDropdown()}
          onBlur={() => combobox.closeDropdown()}
        />
      </Combobox.Target>
      <Combobox.Dropdown hidden={!result}>
        <Combobox.Options aria-label={field.label}>
          {rows.map((row) => (
            <Combobox.Option key={rowId(row)} value={rowId(row)}>
              {renderRow(row)}
            </Combobox.Option>
          ))}
        </Combobox.Options>
        {rows.length === 0 && <Combobox.Empty>{t('search.none')}</Combobox.Empty>}
        {result && result.total > rows.length && (
          <Combobox.Footer fz="xs">{t('search.more', { more: result.total - rows.length })}</Combobox.Footer>
        )}
      </Combobox.Dropdown>
    </Combobox>
  );
}
