import { Button, Checkbox, Group, Stack } from '@mantine/core';
import { IconBarcode, IconPrinter } from '@tabler/icons-react';
import { useMutation, useQueryClient } from '@tanstack/react-query';

import type { Tube } from '@/shared/api/types';
import { refreshOrders } from '@/shared/orders/queries';
import { Failure } from '@/shared/ui/failure';

import { useTexts } from './texts';
import { assignBarcode, isInUse, type Task } from './tubes';

interface Props {
  rows: Tube[];
  selected: string[];
  onSelect: (selected: string[]) => void;
  onTask: (task: Task) => void;
}

/** Acts only on tubes in the list as it stands, so that no label is printed from a row that has since changed. */
export function SelectionBar({ rows, selected, onSelect, onTask }: Props) {
  const t = useTexts();
  const queries = useQueryClient();
  const usable = rows.filter(isInUse);
  const chosen = usable.filter(({ sampleId }) => selected.includes(sampleId));
  const labelled = chosen.filter(({ barcode }) => barcode);
  const bare = chosen.filter(({ barcode }) => !barcode);
  const all = chosen.length > 0 && chosen.length === usable.length;

  const make = useMutation({
    async mutationFn(tubes: Tube[]) {
      for (const tube of tubes) await assignBarcode(tube);
    },
    onSettled: () => refreshOrders(queries),
  });

  return (
    <Stack gap="xs" px="sm" pt="xs">
      <Group gap="xs">
        <Checkbox
          label={chosen.length > 0 ? t('selected', { selected: chosen.length }) : t('selectAll')}
          miw={200}
          disabled={usable.length === 0}
          checked={all}
          indeterminate={chosen.length > 0 && !all}
          onChange={() => onSelect(all ? [] : usable.map(({ sampleId }) => sampleId))}
        />
        <Button
          size="xs"
          variant="default"
          leftSection={<IconPrinter size={16} />}
          disabled={labelled.length === 0 || make.isPending}
          onClick={() => onTask({ kind: 'print', tubes: labelled })}
        >
          {labelled.length > 0 ? t('print', { count: labelled.length }) : t('labels')}
        </Button>
        {bare.length > 0 && (
          <Button
            size="xs"
            variant="default"
            leftSection={<IconBarcode size={16} />}
            loading={make.isPending}
            onClick={() => make.mutate(bare)}
          >
            {t('make', { count: bare.length })}
          </Button>
        )}
      </Group>
      <Failure error={make.error} title={t('make.failed')} />
    </Stack>
  );
}
