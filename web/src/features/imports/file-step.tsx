import { Alert, Button } from '@mantine/core';
import { IconAlertTriangle, IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';

import type { Profile } from '@/shared/api/types';
import { useProductName } from '@/shared/orders/names';
import { useOrderOptions } from '@/shared/orders/queries';
import { DropZone } from '@/shared/ui/drop-zone';
import { Facts } from '@/shared/ui/facts';
import { Failure } from '@/shared/ui/failure';
import { Section } from '@/shared/ui/section';

import { downloadTemplate } from './api';
import { ModelNotice } from './model-notice';
import { useTexts } from './texts';

const MAX_TABLE_BYTES = 32 * 2 ** 20;

export function FileStep({ profile, onFile }: { profile: Profile; onFile: (file: File) => void }) {
  const t = useTexts();
  const productName = useProductName();
  const clinic = useOrderOptions().data?.clinics.find((own) => own.organizationId === profile.organizationId);
  const template = useMutation({ mutationFn: () => downloadTemplate(profile.code) });
  const [refusal, setRefusal] = useState<'oneFile' | 'tooLarge' | 'unreadable'>();

  async function take([file, ...more]: File[]) {
    if (!file || more.length > 0) return setRefusal('oneFile');
    if (file.size > MAX_TABLE_BYTES) return setRefusal('tooLarge');
    try {
      // A copy, so that what is saved is what was previewed, even if the spreadsheet is edited meanwhile.
      onFile(new File([await file.arrayBuffer()], file.name));
    } catch {
      setRefusal('unreadable');
    }
  }

  return (
    <>
      {profile.breast && <ModelNotice model={profile.breast} />}
      <Section title={t('table')}>
        <DropZone label={t('drop')} hint={t(profile.breast ? `formats.${profile.breast}` : 'formats')} onDrop={take} />
        {refusal && (
          <Alert color="red" icon={<IconAlertTriangle />}>
            {t(`refusal.${refusal}`)}
          </Alert>
        )}
      </Section>
      <Section
        title={t('layout')}
        aside={
          <Button
            size="xs"
            variant="default"
            leftSection={<IconDownload size={16} />}
            loading={template.isPending}
            onClick={() => template.mutate()}
          >
            {t('template')}
          </Button>
        }
      >
        <Failure error={template.error} />
        <Facts
          facts={[
            [t('layout.columns'), profile.columns.map(({ headers }) => headers[0]).join(', ')],
            [t('layout.model'), profile.breast && t(`layout.${profile.breast}`)],
            [t('layout.file'), profile.breast && t(`layout.file.${profile.breast}`)],
            [t('layout.dates'), t(`dates.${profile.dateOrder ?? 'asked'}`)],
            [t('layout.product'), profile.product && productName(profile.product)],
            [t('layout.clinic'), clinic?.name],
          ]}
        />
      </Section>
    </>
  );
}
