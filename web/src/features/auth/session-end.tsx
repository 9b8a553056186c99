import { Affix, Alert, Button, Paper, Stack } from '@mantine/core';
import { IconClock } from '@tabler/icons-react';
import { type ReactNode, useEffect, useState } from 'react';

import { SESSION_WARNING_MS } from '@/shared/limits';
import { reloadAtRoot } from '@/shared/session/reload';
import { expireSession, readSession } from '@/shared/session/session';

import { useTexts } from './texts';

/** Seconds left once the warning is due, and `null` before that. */
function useSecondsLeft(): number | null {
  const [seconds, setSeconds] = useState<number | null>(null);
  useEffect(() => {
    let timer: number | undefined;
    const endsAt = readSession()?.endsAt;
    // Reads the clock and the store each time: timers stand still while a laptop sleeps, and another tab may log out.
    function check() {
      const session = readSession();
      const left = session ? session.endsAt - Date.now() : 0;
      setSeconds(left <= SESSION_WARNING_MS ? Math.max(0, Math.ceil(left / 1000)) : null);
      // Another end means another login, perhaps of someone else than this tab names.
      if (!session || session.endsAt !== endsAt) reloadAtRoot();
      else if (left <= 0) expireSession();
      else timer = window.setTimeout(check, Math.min(left, 1000));
    }
    check();
    return () => window.clearTimeout(timer);
  }, []);
  return seconds;
}

/** Warns before the session's end, and ends it. */
export function SessionEnd({ children }: { children: ReactNode }) {
  const t = useTexts();
  const seconds = useSecondsLeft();
  const [dismissed, setDismissed] = useState(false);
  // Patient data leaves the screen at once, however long the reload takes.
  if (seconds === 0) return null;
  return (
    <>
      {children}
      {seconds !== null && !dismissed && (
        <Affix position={{ bottom: 16, right: 16 }} zIndex={400}>
          <Paper shadow="md" maw={400}>
            <Alert
              color="yellow"
              icon={<IconClock />}
              title={
                <span aria-live="off">
                  {t('session.title', { time: `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}` })}
                </span>
              }
              withCloseButton
              closeButtonLabel={t('session.dismiss')}
              onClose={() => setDismissed(true)}
            >
              <Stack gap="xs" align="flex-start">
                {t('session.text')}
                <Button size="xs" variant="default" onClick={expireSession}>
                  {t('session.renew')}
                </Button>
              </Stack>
            </Alert>
          </Paper>
        </Affix>
      )}
    </>
  );
}
