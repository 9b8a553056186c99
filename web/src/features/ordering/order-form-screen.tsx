import { Alert, Button, Group } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import { useState } from 'react';
import { Link } from 'react-router';

import { useOrderOptions } from '@/shared/orders/queries';
import { orderPath } from '@/shared/paths';
import { useCan, useUser } from '@/shared/session/user';
import { Loaded } from '@/shared/ui/loaded';
import { Screen } from '@/shared/ui/screen';

import { OrderForm, type Placed } from './order-form';
import { useTexts } from './texts';

export const LabOrderFormScreen = () => <OrderFormScreen mayPickClinic />;

export const PhysicianOrderFormScreen = () => <OrderFormScreen mayPickClinic={false} />;

const focus = (element: HTMLElement | null) => element?.focus();

function OrderFormScreen({ mayPickClinic }: { mayPickClinic: boolean }) {
  const t = useTexts();
  const can = useCan();
  const { organization } = useUser();
  const options = useOrderOptions();
  const [placed, setPlaced] = useState<Placed>();

  return (
    <Screen title={t('title')} lead={organization && t('forClinic', { clinic: organization })} width={1200}>
      {placed ? (
        <Alert color="green" icon={<IconCircleCheck />} title={t('ordered', placed)} p="md" maw={600}>
          {placed.patient}
          <Group gap="xs" mt="sm">
            <Button ref={focus} variant="default" onClick={() => setPlaced(undefined)}>
              {t('another')}
            </Button>
            {can('TEST_LIST') && (
              <Button component={Link} to={orderPath(placed.orderId)}>
                {t('open')}
              </Button>
            )}
          </Group>
        </Alert>
      ) : (
        <Loaded query={options}>
          {(loaded) => (
            <OrderForm
              options={loaded}
              picksClinic={mayPickClinic && !organization && loaded.clinics.length > 0}
              onPlaced={setPlaced}
            />
          )}
        </Loaded>
      )}
    </Screen>
  );
}
