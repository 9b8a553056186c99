import { Center, Loader, VisuallyHidden } from '@mantine/core';

import { useUiTexts } from './texts';

export function Loading() {
  const t = useUiTexts();
  return (
    <Center component="output" p="xl">
      <Loader size="sm" />
      <VisuallyHidden>{t('loading')}</VisuallyHidden>
    </Center>
  );
}
