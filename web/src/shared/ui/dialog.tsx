import { Modal, type ModalProps } from '@mantine/core';
import { useEffect, useState } from 'react';

import { useUiTexts } from './texts';

/** A dialog that is open for as long as it is rendered, so that each opening starts afresh. */
export function Dialog(props: Omit<ModalProps, 'opened'>) {
  const t = useUiTexts();
  // Mantine gives the focus back only when `opened` turns false, which it never does here.
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement) opener.focus();
    },
    [opener],
  );
  return <Modal opened centered closeButtonProps={{ 'aria-label': t('close') }} {...props} />;
}
