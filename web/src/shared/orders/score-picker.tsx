import { Checkbox, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';

import type { ScoreReference, Sex } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { useLanguage } from '@/shared/i18n/i18n';

import { conditionName } from './names';
import { useOrderTexts } from './texts';

/** Scores for one sex are not offered for the other. */
export const scoresFor = (scores: ScoreReference[], sex: Sex | '') =>
  scores.filter(({ meaning }) => !meaning.sex || !sex || meaning.sex === sex);

interface Props {
  offered: ScoreReference[];
  value: string[];
  onChange: (names: string[]) => void;
  error?: ReactNode;
}

export function ScorePicker({ offered, ...field }: Props) {
  const t = useOrderTexts();
  const language = useLanguage();
  const { number } = useFormat();
  return (
    <Checkbox.Group label={t('scores')} data-invalid={field.error ? true : undefined} {...field}>
      {offered.length === 0 && (
        <Text size="sm" c="orange">
          {t('scores.none')}
        </Text>
      )}
      <SimpleGrid type="container" cols={{ base: 1, '440px': 2 }} spacing="xs" my={6}>
        {offered.map((score) => (
          <Checkbox
            key={score.name}
            value={score.name}
            label={conditionName(score, language) ?? score.name}
            description={`${score.name} · ${t('scores.variants', { variants: number(score.info.variants) })}`}
            styles={{ description: { marginTop: 0 } }}
          />
        ))}
      </SimpleGrid>
    </Checkbox.Group>
  );
}
