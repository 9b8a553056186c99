import { useLocalStorage } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';

import { answer, api } from '@/shared/api/client';
import { useUser } from '@/shared/session/user';

const NARROW_WINDOW = 900;

/** Whether the side menu is open. Hosted mode keeps that with the user; a local installation, in the browser. */
export function useMenuOpen(hosted: boolean): [open: boolean, toggle: () => void] {
  const { user_config } = useUser();
  const [openHere, setOpenHere] = useLocalStorage({
    key: 'aps.menuOpen',
    defaultValue: window.innerWidth >= NARROW_WINDOW,
    getInitialValueInEffect: false,
  });
  const save = useMutation({
    mutationFn: (left_bar_open: boolean) =>
      answer(api.POST('/saveUserConfig', { body: { config: { left_bar_open } } })),
    // Quick toggles are saved in their order.
    scope: { id: 'userConfig' },
  });
  if (!hosted) return [openHere, () => setOpenHere(!openHere)];
  const open = save.variables ?? user_config.left_bar_open ?? true;
  return [open, () => save.mutate(!open)];
}
