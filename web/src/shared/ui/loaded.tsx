import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';

import { Failure } from './failure';
import { Loading } from './loading';
import { useUiTexts } from './texts';

interface Props<T> {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}

/** A query's loading and failed states. Data that could not be refreshed stays, marked as such. */
export function Loaded<T>({ query, children }: Props<T>) {
  const t = useUiTexts();
  const { data, error } = query;
  if (data === undefined && !error) return <Loading />;
  return (
    <>
      <Failure error={error} title={t(data === undefined ? 'notLoaded' : 'stale')} onRetry={() => query.refetch()} />
      {data !== undefined && children(data)}
    </>
  );
}
