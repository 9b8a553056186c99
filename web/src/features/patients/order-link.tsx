import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';

import { orderPath } from '@/shared/paths';
import { useCan } from '@/shared/session/user';

/** Plain text for someone who may see patients but not open orders. */
export function OrderLink({ orderId, children = orderId }: { orderId: string; children?: ReactNode }) {
  const can = useCan();
  if (!can('TEST_LIST')) return children;
  return (
    <Anchor component={Link} to={orderPath(orderId)} underline="always">
      {children}
    </Anchor>
  );
}
