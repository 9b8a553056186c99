import { Button, FileButton, Group, Image, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useRef } from 'react';

import { answer, api } from '@/shared/api/client';
import { asForm, filePart } from '@/shared/api/form';
import { ConfirmDialog } from '@/shared/ui/confirm-dialog';
import { Failure } from '@/shared/ui/failure';
import { Loaded } from '@/shared/ui/loaded';
import { Section } from '@/shared/ui/section';

import { Hint } from './hint';
import { useLaboratoryTexts } from './laboratory-texts';
import { ADMIN_KEY, useChange } from './queries';

export function LabLogo({ hasLogo }: { hasLogo: boolean }) {
  const t = useLaboratoryTexts();
  const change = useChange();
  const [removing, removal] = useDisclosure();
  const forgetChoice = useRef<() => void>(null);
  const upload = useMutation({
    mutationFn: (file: File) =>
      change(api.POST('/uploadLabLogo', { body: { file: filePart(file) }, bodySerializer: asForm })),
    // Otherwise choosing the same file again, once mended, would do nothing.
    onSettled: () => forgetChoice.current?.(),
  });

  return (
    <Section title={t('logo')}>
      <Hint>{t('logo.hint')}</Hint>
      {hasLogo ? <Preview /> : <Text size="sm">{t('logo.none')}</Text>}
      <Failure error={upload.error} />
      <Group gap="xs">
        <FileButton
          accept="image/png,image/jpeg"
          resetRef={forgetChoice}
          onChange={(file) => file && upload.mutate(file)}
        >
          {(props) => (
            <Button variant="default" loading={upload.isPending} {...props}>
              {t('logo.choose')}
            </Button>
          )}
        </FileButton>
        {hasLogo && (
          <Button variant="default" onClick={removal.open}>
            {t('logo.remove')}
          </Button>
        )}
      </Group>
      {removing && (
        <ConfirmDialog
          title={t('logo.remove')}
          confirmLabel={t('logo.remove')}
          action={() => change(api.POST('/deleteLabLogo'))}
          onClose={removal.close}
        >
          {t('logo.remove.text')}
        </ConfirmDialog>
      )}
    </Section>
  );
}

/** An image element cannot send the token, so the bytes are fetched for it. */
async function fetchLogo(): Promise<string> {
  const bytes = new Uint8Array(await answer(api.GET('/getLabLogo', { parseAs: 'arrayBuffer' })));
  const text = Array.from(bytes, (byte) => String.fromCodePoint(byte)).join('');
  return `data:image/${text.startsWith('\u0089PNG') ? 'png' : 'jpeg'};base64,${btoa(text)}`;
}

function Preview() {
  const t = useLaboratoryTexts();
  const logo = useQuery({ queryKey: [ADMIN_KEY, 'logo'], queryFn: fetchLogo, gcTime: 0 });
  return (
    <Loaded query={logo}>
      {/* On white in either scheme, as on paper. */}
      {(source) => (
        <Image src={source} alt={t('logo.alt')} h={110} w={260} fit="contain" bg="white" p="xs" radius="sm" />
      )}
    </Loaded>
  );
}
