import { MantineProvider } from '@mantine/core';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { act, render } from '@testing-library/react';
import type { ReactNode } from 'react';
import { vi } from 'vitest';

export function show(ui: ReactNode) {
  return render(
    <MantineProvider env="test">
      <QueryClientProvider client={new QueryClient()}>{ui}</QueryClientProvider>
    </MantineProvider>,
  );
}

export const pass = (ms: number) => act(() => vi.advanceTimersByTimeAsync(ms));

/** An unsigned token that expires `seconds` from now. */
export const tokenFor = (seconds: number) => `e30.${btoa(JSON.stringify({ exp: Date.now() / 1000 + seconds }))}.`;

export function stubFetch(reply: (url: string, init: RequestInit) => Response | Promise<Response>) {
  const stub = vi.fn(async (url: string, init: RequestInit) => reply(url, init));
  vi.stubGlobal('fetch', stub);
  return stub;
}
