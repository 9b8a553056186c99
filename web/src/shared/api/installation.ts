import { useQuery } from '@tanstack/react-query';

import { answer, api } from './client';

export function useInstallation() {
  return useQuery({
    queryKey: ['installation'],
    queryFn: () => answer(api.GET('/getInstallation')),
    staleTime: Infinity,
    // Until it is known, synthetic data would pass for real.
    refetchInterval: (query) => (query.state.data ? false : 5_000),
  });
}
