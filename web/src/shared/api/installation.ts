import { useQuery } from '@tanstack/react-query';

import { answer, api } from './client';

export function useInstallation() {
  return useQuery({
    queryKey: ['installation'],
    queryFn: () => answer(api.GET('/getInstallation')),
    staleTime: Infinity,
    // Until it is known, synthetic data would pass for real. The first user is added elsewhere, in a terminal.
    refetchInterval: ({ state }) => (state.data && !state.data.needsAdmin ? false : 2_000),
  });
}
