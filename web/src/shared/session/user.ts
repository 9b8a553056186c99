import { createContext, use } from 'react';

import type { Permission, UserInfo } from '@/shared/api/types';

export const UserContext = createContext<UserInfo | null>(null);

export function useUser(): UserInfo {
  const user = use(UserContext);
  if (!user) throw new Error('No user is logged in');
  return user;
}

/** Decides only what is offered. The server decides what is allowed. */
export function useCan(): (permission: Permission) => boolean {
  const { permission_list } = useUser();
  return (permission) => permission_list.includes(permission);
}
