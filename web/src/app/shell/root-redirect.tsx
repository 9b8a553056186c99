import { Navigate } from 'react-router';

import { landingPath } from '@/app/navigation';
import { useUser } from '@/shared/session/user';

export function RootRedirect() {
  const path = landingPath(useUser().permission_list);
  return path ? <Navigate to={path} replace /> : null;
}
