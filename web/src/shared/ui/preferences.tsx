import { ActionIcon, Button, Group, Tooltip, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { IconLanguage, IconMoon, IconSun } from '@tabler/icons-react';

import { LANGUAGE_NAMES, setLanguage, useLanguage } from '@/shared/i18n/i18n';

import { useUiTexts } from './texts';

/** The switches for language and for light or dark. */
export function Preferences() {
  const t = useUiTexts();
  const otherLanguage = useLanguage() === 'en' ? 'it' : 'en';
  const otherScheme = useComputedColorScheme() === 'light' ? 'dark' : 'light';
  const { setColorScheme } = useMantineColorScheme();
  return (
    <Group gap={4} wrap="nowrap">
      <Button
        variant="subtle"
        color="gray"
        size="compact-sm"
        fw={400}
        lang={otherLanguage}
        leftSection={<IconLanguage size={16} />}
        onClick={() => setLanguage(otherLanguage)}
      >
        {LANGUAGE_NAMES[otherLanguage]}
      </Button>
      <Tooltip label={t(`scheme.${otherScheme}`)}>
        <ActionIcon aria-label={t(`scheme.${otherScheme}`)} onClick={() => setColorScheme(otherScheme)}>
          {otherScheme === 'dark' ? <IconMoon size={18} /> : <IconSun size={18} />}
        </ActionIcon>
      </Tooltip>
    </Group>
  );
}
