import { Group, Pagination, Text } from '@mantine/core';

import { useFormat } from '@/shared/i18n/format';

import { useUiTexts } from './texts';

interface Props {
  /** Counts from 1. */
  page: number;
  pageSize: number;
  total: number;
  onChange: (page: number) => void;
}

export function Paging({ page, pageSize, total, onChange }: Props) {
  const t = useUiTexts();
  const { number } = useFormat();
  const first = Math.min((page - 1) * pageSize + 1, total);
  const last = Math.min(page * pageSize, total);
  return (
    <Group justify="space-between" px="sm" py="xs">
      <Text component="output" size="xs" c="dimmed">
        {t('paging.range', { first: number(first), last: number(last), total: number(total) })}
      </Text>
      <Pagination
        size="sm"
        hideWithOnePage={page === 1}
        value={page}
        total={Math.ceil(total / pageSize)}
        onChange={onChange}
        getItemProps={(item) => ({ 'aria-label': t('paging.page', { page: item }) })}
        getControlProps={(control) => ({ 'aria-label': t(control === 'next' ? 'paging.next' : 'paging.previous') })}
      />
    </Group>
  );
}
