import { Paper, Text, Title } from '@mantine/core';

import { useTexts } from './texts';

export function DeadEnd({ why }: { why: 'locked' | 'ended' | 'incomplete' }) {
  const t = useTexts();
  return (
    <Paper p="md" role="alert">
      <Title order={1} mb="xs">
        {t(`${why}.title`)}
      </Title>
      <Text>{t(`${why}.text`)}</Text>
    </Paper>
  );
}
