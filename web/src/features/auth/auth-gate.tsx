import { Container } from '@mantine/core';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';

import { readSession } from '@/shared/session/session';
import { UserContext } from '@/shared/session/user';
import { Loaded } from '@/shared/ui/loaded';

import { fetchUser } from './api';
import { LoginScreen } from './login-screen';
import { SessionEnd } from './session-end';

const USER_KEY = ['user'];

/** Shows the login until there is a token and a user, and its children from then on. */
export function AuthGate({ children }: { children: ReactNode }) {
  const queries = useQueryClient();
  const [hasToken, setHasToken] = useState(() => readSession() !== null);
  const user = useQuery({ queryKey: USER_KEY, queryFn: fetchUser, enabled: hasToken, staleTime: Infinity });

  if (!hasToken) {
    return (
      <LoginScreen
        onLoggedIn={(info) => {
          queries.setQueryData(USER_KEY, info);
          setHasToken(true);
        }}
      />
    );
  }
  return (
    <SessionEnd>
      {user.data ? (
        <UserContext value={user.data}>{children}</UserContext>
      ) : (
        <Container component="main" size="xs" pt={120}>
          <Loaded query={user}>{() => null}</Loaded>
        </Container>
      )}
    </SessionEnd>
  );
}
