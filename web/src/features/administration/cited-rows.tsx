/** A score's published figures that differ by ancestry group. */

import { ActionIcon, Button, Group, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { IconX } from '@tabler/icons-react';
import { type ReactNode, useId } from 'react';

import { DecimalInput } from '@/shared/ui/fields';

import { Hint } from './hint';
import { useReferences } from './queries';
import { useReferenceTexts } from './reference-texts';
import type { ReferenceValues } from './reference-values';

type Props = { form: UseFormReturnType<ReferenceValues> };

export function GroupEffects({ form }: Props) {
  const t = useReferenceTexts();
  const measures = (['hazardRatio', 'oddsRatio'] as const).map((value) => ({ value, label: t(`effect.${value}`) }));
  const add = () => form.insertListItem('groupEffects', { group: '', measure: 'hazardRatio', perSd: '', citation: '' });
  return (
    <Rows form={form} list="groupEffects" onAdd={add}>
      {(row) => (
        <>
          <NativeSelect label={t('measure')} w={150} data={measures} {...form.getInputProps(`${row}.measure`)} />
          <DecimalInput label={t('perSd')} required {...form.getInputProps(`${row}.perSd`)} />
        </>
      )}
    </Rows>
  );
}

export function Alphas({ form }: Props) {
  const t = useReferenceTexts();
  return (
    <Rows form={form} list="alphas" onAdd={() => form.insertListItem('alphas', { group: '', alpha: '', citation: '' })}>
      {(row) => <DecimalInput label={t('alpha')} required {...form.getInputProps(`${row}.alpha`)} />}
    </Rows>
  );
}

interface RowsProps extends Props {
  list: 'groupEffects' | 'alphas';
  onAdd: () => void;
  /** The fields between the group and the citation, given the row's path. */
  children: (row: string) => ReactNode;
}

function Rows({ form, list, onAdd, children }: RowsProps) {
  const t = useReferenceTexts();
  const suggestions = useId();
  const groups = useReferences().data?.flatMap((one) => (one.kind === 'ancestryPanel' ? one.info.groups : []));
  return (
    <Stack gap="xs" mt="sm">
      <div>
        <Text size="sm" fw={600}>
          {t(list)}
        </Text>
        <Hint>{t(`${list}.hint`)}</Hint>
      </div>
      <datalist id={suggestions}>
        {[...new Set(groups?.map(({ name }) => name))].map((name) => (
          <option key={name}>{name}</option>
        ))}
      </datalist>
      {[...form.values[list].keys()].map((at) => {
        const [row, name] = [`${list}.${at}`, t(`${list}.row`, { place: at + 1 })];
        return (
          <Group key={row} component="fieldset" aria-label={name} gap="xs" align="flex-start" m={0} p={0} bd={0}>
            <TextInput
              label={t('group')}
              w={120}
              list={suggestions}
              required={list === 'groupEffects'}
              {...form.getInputProps(`${row}.group`)}
            />
            {children(row)}
            <TextInput label={t('citation')} flex={1} miw={200} required {...form.getInputProps(`${row}.citation`)} />
            <ActionIcon
              size="md"
              mt={28}
              aria-label={t('remove', { what: name })}
              onClick={() => form.removeListItem(list, at)}
            >
              <IconX size={16} />
            </ActionIcon>
          </Group>
        );
      })}
      <Button variant="default" size="xs" mr="auto" onClick={onAdd}>
        {t(`${list}.add`)}
      </Button>
    </Stack>
  );
}
