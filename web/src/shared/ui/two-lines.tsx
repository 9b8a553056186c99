import { Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** A value with a quieter one beneath it. */
export function TwoLines({ main, sub }: { main: ReactNode; sub?: ReactNode }) {
  return (
    <div>
      <Text component="div" size="sm">
        {main}
      </Text>
      <Text component="div" size="xs" c="dimmed">
        {sub}
      </Text>
    </div>
  );
}
