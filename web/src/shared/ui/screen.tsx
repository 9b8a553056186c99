import { Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

import classes from './screen.module.css';

interface Props {
  title: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  /** In pixels. Forms read better when they are narrower than lists. */
  width?: number;
  /** Keeps the heading in view, for a screen that is about one patient. */
  pinned?: boolean;
  children: ReactNode;
}

export function Screen({ title, lead, actions, width = 1500, pinned, children }: Props) {
  return (
    <Stack maw={width}>
      <Group justify="space-between" align="flex-start" className={pinned ? classes.pinned : undefined}>
        <div>
          <Title order={1}>{title}</Title>
          {lead && (
            <Text component="div" size="sm" c="dimmed" mt={2}>
              {lead}
            </Text>
          )}
        </div>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}
