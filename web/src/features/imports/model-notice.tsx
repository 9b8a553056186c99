import { Alert } from '@mantine/core';
import { IconInfoCircle } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';

import { answer, api } from '@/shared/api/client';
import type { BreastModel } from '@/shared/api/types';
import { MODELS } from '@/shared/breast/models';
import { Failure } from '@/shared/ui/failure';

import { useTexts } from './texts';

/** Says before ordering whether the licensed model will run. */
export function ModelNotice({ model }: { model: BreastModel }) {
  const t = useTexts();
  const connectors = useQuery({
    queryKey: ['breastConnectors'],
    queryFn: () => answer(api.GET('/getBreastConnectors')),
  });
  if (!connectors.data) return <Failure error={connectors.error} onRetry={() => connectors.refetch()} />;
  const { name, program, connector } = MODELS[model];
  const isOn = connectors.data[connector];
  return (
    <Alert color={isOn ? 'blue' : 'yellow'} icon={<IconInfoCircle />} role="note">
      {t(isOn ? 'connector.on' : 'connector.off', { name, program })}
    </Alert>
  );
}
