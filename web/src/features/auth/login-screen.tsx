import { Alert, Button, Center, Group, Paper, Stack, Text, TextInput, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useRef, useState } from 'react';

import { ApiError } from '@/shared/api/api-error';
import type { UserInfo } from '@/shared/api/types';
import { lastSessionExpired } from '@/shared/session/session';
import { useFailureText } from '@/shared/ui/failure';
import { Logo } from '@/shared/ui/logo';
import { Preferences } from '@/shared/ui/preferences';

import { logIn } from './api';
import { FirstAdmin } from './first-admin';
import { useTexts } from './texts';

export function LoginScreen({ onLoggedIn }: { onLoggedIn: (user: UserInfo) => void }) {
  const t = useTexts();
  const describe = useFailureText();
  const [email, setEmail] = useState('');
  const [password, setPassword] = useState('');
  const passwordField = useRef<HTMLInputElement>(null);
  const login = useMutation({
    mutationFn: () => logIn(email.trim(), password),
    onSuccess: onLoggedIn,
    // Disabling the fields took the focus away.
    onError: () => setTimeout(() => passwordField.current?.select(), 50),
  });
  // A wrong password needs no more words; a lock-out or a dead network does.
  const cause = login.error instanceof ApiError && login.error.status !== 401 && describe(login.error);

  return (
    <Center component="main" mih="100dvh" p="md">
      <Stack w={380} maw="100%">
        <Paper
          component="form"
          noValidate
          p="xl"
          shadow="xs"
          onSubmit={(event) => {
            event.preventDefault();
            login.mutate();
          }}
        >
          <Stack>
            <Group justify="center" gap="sm" mb="xs">
              <Logo size={36} />
              <Title order={1}>{t('login.title')}</Title>
            </Group>
            <FirstAdmin />
            {login.isIdle && lastSessionExpired() && <Alert color="blue">{t('login.expired')}</Alert>}
            <TextInput
              label={t('login.email')}
              inputMode="email"
              autoComplete="username"
              autoCapitalize="none"
              disabled={login.isPending}
              value={email}
              onChange={(event) => setEmail(event.currentTarget.value)}
            />
            <TextInput
              ref={passwordField}
              label={t('login.password')}
              type="password"
              autoComplete="current-password"
              disabled={login.isPending}
              value={password}
              onChange={(event) => setPassword(event.currentTarget.value)}
            />
            {login.isError && <Alert color="red">{t('login.failed')}</Alert>}
            {cause && <Text size="sm">{cause}</Text>}
            <Button type="submit" loading={login.isPending} mt="xs">
              {t('login.submit')}
            </Button>
          </Stack>
        </Paper>
        <Center>
          <Preferences />
        </Center>
      </Stack>
    </Center>
  );
}
