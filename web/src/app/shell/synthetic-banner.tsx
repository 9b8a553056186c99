import { useTexts } from '@/app/texts';
import { useInstallation } from '@/shared/api/installation';

import classes from './shell.module.css';

/** Above every screen and dialog, the login too. */
export function SyntheticBanner() {
  const t = useTexts();
  if (!useInstallation().data?.synthetic) return null;
  return (
    <aside className={classes.banner} data-synthetic-banner>
      {t('synthetic')}
    </aside>
  );
}
