import createClient from 'openapi-fetch';

import { ApiError } from './api-error';
import type { paths } from './schema';
import { send } from './send';

export const API_BASE = `${window.location.origin}/api`;

export const api = createClient<paths>({ baseUrl: API_BASE, fetch: send });

interface Outcome<T> {
  data?: T;
  error?: unknown;
  response: Response;
}

/** The body of a call's answer. A failed response is thrown as an `ApiError`. */
export async function answer<T>(call: Promise<Outcome<T>>): Promise<T> {
  const { data, error, response } = await call;
  if (!response.ok) throw ApiError.refusal(response.status, error);
  return data as T;
}

export interface Page<T> {
  rows: (T & { id: number; key: string })[];
  /** Of all pages. */
  total: number;
}

/** The rows of a search, each with a numeric id and a key. An answer that is no array counts as an empty list. */
export async function page<T extends object>(call: Promise<Outcome<T[]>>): Promise<Page<T>> {
  const found = await answer(call).catch((error: unknown) => {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  });
  if (!Array.isArray(found)) {
    console.warn('A search did not answer with an array');
    return { rows: [], total: 0 };
  }
  return {
    rows: found.map((row, id) => ({ ...row, id, key: String(id) })),
    total: Number((await call).response.headers.get('X-Total-Count') ?? found.length),
  };
}
