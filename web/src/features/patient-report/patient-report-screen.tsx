import { Alert, Container, Group, Stack, Text } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { useLocation } from 'react-router';

import { useInstallation } from '@/shared/api/installation';
import { useLanguage } from '@/shared/i18n/i18n';
import { Preferences } from '@/shared/ui/preferences';

import { BirthDateForm } from './birth-date-form';
import { DeadEnd } from './dead-end';
import { Result } from './result';
import { useTexts } from './texts';
import { deadEnd, openReport } from './visit';

/** The patient's page. It needs no account: the link's fragment and the date of birth open it. */
export function PatientReportScreen() {
  const token = useLocation().hash.slice(1);
  return <Visit key={token} token={token} />;
}

function Visit({ token }: { token: string }) {
  const t = useTexts();
  const language = useLanguage();
  const installation = useInstallation().data;
  // A mutation, since nothing may repeat it: each wrong date counts towards the lock.
  const open = useMutation({ mutationFn: openReport, gcTime: 0 });
  const end = token ? deadEnd(open.error) : 'incomplete';
  useDocumentTitle(t('title'));

  return (
    <Container size={640} px="md" pb="xl">
      <Group component="header" justify="space-between" wrap="nowrap" gap="xs" py="sm">
        <Text size="sm" fw={600}>
          {installation?.labName}
        </Text>
        <div style={{ flexShrink: 0 }}>
          <Preferences />
        </div>
      </Group>
      <Stack component="main" style={{ overflowWrap: 'anywhere' }}>
        {(installation?.synthetic || open.data?.synthetic) && (
          <Alert color="yellow" role="note">
            {t('synthetic')}
          </Alert>
        )}
        {end ? (
          <DeadEnd why={end} />
        ) : open.isSuccess ? (
          <Result visit={open.variables} first={open.data} onClose={open.reset} />
        ) : (
          <BirthDateForm
            busy={open.isPending}
            error={open.error}
            onSubmit={(dateOfBirth) => open.mutate({ token, dateOfBirth, language })}
          />
        )}
      </Stack>
    </Container>
  );
}
