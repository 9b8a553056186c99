import { ActionIcon, Button, Fieldset, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { IconArrowUp, IconX } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';

import type { ScoreReference } from '@/shared/api/types';

import { Hint } from './hint';
import { useProductTexts } from './product-texts';

interface Props {
  scores: ScoreReference[];
  value: string[];
  error: ReactNode;
  onChange: (referenceIds: string[]) => void;
}

/** The score versions that a product pins, in the report's order. */
export function PinnedScores({ scores, value, error, onChange }: Props) {
  const t = useProductTexts();
  const [picked, setPicked] = useState('');
  const pinned = value.flatMap((id) => scores.filter(({ referenceId }) => referenceId === id));
  const unpinned = scores.filter(({ referenceId }) => !value.includes(referenceId));
  const candidate = unpinned.find(({ referenceId }) => referenceId === picked) ?? unpinned[0];
  const label = ({ name, version }: ScoreReference) => t('scoreVersion', { name, version });
  const without = (id: string) => value.filter((other) => other !== id);

  /** Another version of a pinned score takes its place. */
  function pin({ name, referenceId }: ScoreReference) {
    const place = pinned.findIndex((score) => score.name === name);
    onChange(place < 0 ? [...value, referenceId] : value.map((id, at) => (at === place ? referenceId : id)));
  }

  function moveUp(id: string, from: number) {
    const others = without(id);
    onChange([...others.slice(0, from - 1), id, ...others.slice(from - 1)]);
  }

  return (
    <Fieldset legend={t('scores')} p="sm">
      <Stack gap="xs">
        <Hint>{t('scores.hint')}</Hint>
        {pinned.map((score, at) => (
          <Group key={score.referenceId} gap={4} wrap="nowrap">
            <Text size="sm" flex={1}>
              {at + 1}. {label(score)}
            </Text>
            <ActionIcon
              size="md"
              aria-label={t('moveUp', { name: score.name })}
              disabled={at === 0}
              onClick={() => moveUp(score.referenceId, at)}
            >
              <IconArrowUp size={16} />
            </ActionIcon>
            <ActionIcon
              size="md"
              aria-label={t('unpin', { name: score.name })}
              onClick={() => onChange(without(score.referenceId))}
            >
              <IconX size={16} />
            </ActionIcon>
          </Group>
        ))}
        {candidate && (
          <Group gap="xs" align="flex-end">
            <NativeSelect
              label={t('pin')}
              flex={1}
              data={unpinned.map((score) => ({ value: score.referenceId, label: label(score) }))}
              value={candidate.referenceId}
              onChange={(event) => setPicked(event.currentTarget.value)}
            />
            <Button variant="default" onClick={() => pin(candidate)}>
              {t('pin.button')}
            </Button>
          </Group>
        )}
        {error && (
          <Text role="alert" size="sm" c="red">
            {error}
          </Text>
        )}
      </Stack>
    </Fieldset>
  );
}
