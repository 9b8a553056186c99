import { Text } from '@mantine/core';
import { useEffect } from 'react';

import { logOut } from '@/shared/session/session';
import { Dialog } from '@/shared/ui/dialog';

import { useTexts } from './texts';

const LOGOUT_DELAY_MS = 4_000;

/** For a user with no menu entry at all. */
export function AccessError() {
  const t = useTexts();
  useEffect(() => {
    const timer = setTimeout(logOut, LOGOUT_DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <Dialog title={t('access.title')} withCloseButton={false} onClose={() => undefined}>
      <Text size="sm">{t('access.text')}</Text>
    </Dialog>
  );
}
