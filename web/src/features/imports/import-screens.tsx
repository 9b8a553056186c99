import { Button, Group } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'react-router';

import { answer, api } from '@/shared/api/client';
import type { Import, Profile } from '@/shared/api/types';
import { useCan } from '@/shared/session/user';
import { Empty } from '@/shared/ui/empty';
import { Loaded } from '@/shared/ui/loaded';
import { Screen } from '@/shared/ui/screen';

import { FileStep } from './file-step';
import { PreviewStep } from './preview-step';
import { PROFILE_CODES, type ProfileCode, PROFILES } from './profiles';
import { SavedStep } from './saved-step';
import { useTexts } from './texts';

export const OrderImportScreen = () => <ImportScreen code="default" />;

export const FarnettiImportScreen = () => <ImportScreen code="sf" />;

export const AtcImportScreen = () => <ImportScreen code="atc" />;

export const PceImportScreen = () => <ImportScreen code="pce" />;

export const TyrerCuzickImportScreen = () => <ImportScreen code="tc" />;

export const CanRiskImportScreen = () => <ImportScreen code="canrisk" />;

function ImportScreen({ code }: { code: ProfileCode }) {
  const t = useTexts();
  const profiles = useQuery({ queryKey: ['importProfiles'], queryFn: () => answer(api.GET('/getImportProfiles')) });
  return (
    <Screen
      title={t(`title.${code}`)}
      lead={t(code === 'pce' || code === 'tc' || code === 'canrisk' ? `lead.${code}` : 'lead')}
      width={1200}
      actions={<ProfileLinks current={code} />}
    >
      <Loaded query={profiles}>
        {(all) => {
          const profile = all.find((candidate) => candidate.code === code);
          return profile ? <Steps profile={profile} /> : <Empty title={t('denied.title')} hint={t('denied.hint')} />;
        }}
      </Loaded>
    </Screen>
  );
}

function ProfileLinks({ current }: { current: ProfileCode }) {
  const t = useTexts();
  const can = useCan();
  const permitted = PROFILE_CODES.filter((code) => can(PROFILES[code].permission));
  if (permitted.every((code) => code === current)) return null;
  return (
    <Group component="nav" aria-label={t('kinds')} gap={4}>
      {permitted.map((code) => (
        <Button
          key={code}
          component={Link}
          to={PROFILES[code].path}
          size="xs"
          variant={code === current ? 'filled' : 'default'}
          aria-current={code === current ? 'page' : undefined}
        >
          {t(`kind.${code}`)}
        </Button>
      ))}
    </Group>
  );
}

function Steps({ profile }: { profile: Profile }) {
  const [file, setFile] = useState<File>();
  const [saved, setSaved] = useState<Import>();
  function startOver() {
    setFile(undefined);
    setSaved(undefined);
  }
  if (saved) return <SavedStep profile={profile} rows={saved.rows} onAnother={startOver} />;
  if (file) return <PreviewStep profile={profile} file={file} onSaved={setSaved} onAnother={startOver} />;
  return <FileStep profile={profile} onFile={setFile} />;
}
