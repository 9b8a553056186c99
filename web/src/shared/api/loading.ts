/** The request-loading flag: up from the moment a request is sent until the last answer has arrived. */

import { useSyncExternalStore } from 'react';

let inFlight = 0;
const listeners = new Set<() => void>();

function count(change: number) {
  inFlight += change;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export async function whileLoading<T>(request: () => Promise<T>): Promise<T> {
  count(1);
  try {
    return await request();
  } finally {
    count(-1);
  }
}

export const isLoading = () => inFlight > 0;

export const useRequestLoading = () => useSyncExternalStore(subscribe, isLoading);
