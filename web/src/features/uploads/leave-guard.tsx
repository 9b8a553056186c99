import { useWindowEvent } from '@mantine/hooks';
import { useRef } from 'react';
import { useBlocker } from 'react-router';

import { sessionIsEnding } from '@/shared/session/reload';
import { ConfirmDialog } from '@/shared/ui/confirm-dialog';

import { useTexts } from './texts';

/** While it is rendered, leaving the screen asks first. */
export function LeaveGuard() {
  const t = useTexts();
  const blocker = useBlocker(({ currentLocation, nextLocation }) => currentLocation.pathname !== nextLocation.pathname);
  const leaving = useRef(false);
  useWindowEvent('beforeunload', (event) => sessionIsEnding() || event.preventDefault());
  if (blocker.state !== 'blocked') return null;
  return (
    <ConfirmDialog
      title={t('leave.title')}
      confirmLabel={t('leave.confirm')}
      danger
      action={async () => (leaving.current = true)}
      onClose={() => (leaving.current ? blocker.proceed() : blocker.reset())}
    >
      {t('leave.text')}
    </ConfirmDialog>
  );
}
