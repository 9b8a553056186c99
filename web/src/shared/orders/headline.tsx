import { Text } from '@mantine/core';
import { IconFlagFilled } from '@tabler/icons-react';

import type { Headline } from '@/shared/api/types';
import { useLanguage } from '@/shared/i18n/i18n';

/** A report's result in the report's own words. */
export function HeadlineText({ headline, size = 'sm' }: { headline: Headline; size?: 'xs' | 'sm' }) {
  const text = headline[useLanguage()];
  return (
    <Text size={size} c={headline.actionable ? 'red' : undefined} fw={headline.actionable ? 500 : undefined}>
      {headline.actionable && <IconFlagFilled size={13} aria-hidden style={{ margin: '0 4px -1px 0' }} />}
      {text}
    </Text>
  );
}
