/** What holds for every call: the token, gzip, the time-out, the size limits and the loading flag. */

import { MAX_REQUEST_BYTES, MAX_RESPONSE_BYTES, REQUEST_TIMEOUT_MS } from '@/shared/limits';
import { readSession, tokenRefused } from '@/shared/session/session';

import { ApiError } from './api-error';
import { whileLoading } from './loading';

export async function send(request: Request): Promise<Response> {
  const headers = new Headers(request.headers);
  // A 401 from the login call is about the password, not about the session.
  const token = request.url.endsWith('/authUser') ? undefined : readSession()?.token;
  if (token) headers.set('Authorization', `Bearer ${token}`);

  let body: ArrayBuffer | undefined;
  if (request.method !== 'GET') {
    body = await gzip(await request.arrayBuffer());
    headers.set('Content-Encoding', 'gzip');
  }

  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), REQUEST_TIMEOUT_MS);
  const signal = AbortSignal.any([request.signal, timeout.signal]);
  try {
    return await whileLoading(async () => {
      const response = await fetch(request.url, { method: request.method, headers, body, signal });
      if (response.status === 401 && token) tokenRefused(token);
      return await receive(response);
    });
  } catch (error) {
    if (error instanceof ApiError || request.signal.aborted) throw error;
    throw new ApiError(timeout.signal.aborted ? 'timeout' : 'network');
  } finally {
    clearTimeout(timer);
  }
}

function gzip(plain: ArrayBuffer): Promise<ArrayBuffer> {
  if (plain.byteLength > MAX_REQUEST_BYTES) throw new ApiError('requestTooLarge');
  return new Response(new Response(plain).body?.pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
}

/** Reads the whole body, counting as it comes: a compressed or streamed answer states no length. */
async function receive(response: Response): Promise<Response> {
  const reader = response.body?.getReader();
  if (!reader) return response;
  const parts: Uint8Array[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.byteLength;
    if (size > MAX_RESPONSE_BYTES) {
      await reader.cancel();
      throw new ApiError('responseTooLarge');
    }
    parts.push(part.value);
  }
  const body = new ReadableStream({
    start(stream) {
      for (const part of parts) stream.enqueue(part);
      stream.close();
    },
  });
  return new Response(size > 0 ? body : null, response);
}
