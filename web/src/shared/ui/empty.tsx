import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  hint: string;
  children?: ReactNode;
}

export function Empty({ title, hint, children }: Props) {
  return (
    <Stack align="center" gap={4} py={40} px="md" ta="center">
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed" maw={460} mb={children ? 'xs' : 0}>
        {hint}
      </Text>
      {children}
    </Stack>
  );
}
