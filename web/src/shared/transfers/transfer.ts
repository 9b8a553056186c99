/** One file's way to the server by tus, through lost connections and restarts. */

import { DetailedError, type HttpRequest, type HttpResponse, Upload } from 'tus-js-client';

import { ApiError } from '@/shared/api/api-error';
import { API_BASE } from '@/shared/api/client';
import { readSession, tokenRefused } from '@/shared/session/session';

import type { StoredTransfer } from './unfinished';

const ENDPOINT = `${API_BASE}/tus`;
const CHUNK_BYTES = 32_000_000;
/** About ten minutes in all. Any progress starts the list anew. */
const RETRY_DELAYS_MS = [0, 1_000, 2_000, ...Array<number>(120).fill(5_000)];
/** A connection that died without saying so is given up after this long a silence. */
const STALL_MS = 120_000;
/** Refusals that pass: a time-out, an offset that moved, a lock, a rate limit. */
const PASSING = [408, 409, 423, 429];

export interface FileProgress {
  /** In bytes, those of `resumed` included. */
  sent: number;
  /** The bytes that the server had from an earlier try. */
  resumed: number;
  reconnecting: boolean;
}

interface Options {
  /** Of an earlier try. If the server has it no longer, the file starts afresh. */
  transferId?: string;
  onStored: (transfer: StoredTransfer) => void;
  onProgress: (progress: FileProgress) => void;
  signal: AbortSignal;
}

/** Resolves to the transfer's id once the server has every byte. */
export function transferFile(file: File, { transferId, onStored, onProgress, signal }: Options): Promise<string> {
  signal.throwIfAborted();
  let progress: FileProgress = { sent: 0, resumed: 0, reconnecting: false };
  let answered = false;
  let stallTimer: number | undefined;

  return new Promise<string>((resolve, reject) => {
    const currentId = () => upload.url?.split('/').at(-1) ?? '';

    function report(change: Partial<FileProgress>) {
      progress = { ...progress, ...change };
      onProgress(progress);
      window.clearTimeout(stallTimer);
      stallTimer = window.setTimeout(() => {
        report({ reconnecting: true });
        void upload.abort().then(() => upload.start());
      }, STALL_MS);
    }

    const upload: Upload = new Upload(file, {
      endpoint: ENDPOINT,
      uploadUrl: transferId && `${ENDPOINT}/${transferId}`,
      metadata: { filename: file.name },
      chunkSize: CHUNK_BYTES,
      retryDelays: RETRY_DELAYS_MS,
      // The client's own store would keep the file's name.
      storeFingerprintForResuming: false,
      onBeforeRequest(request) {
        signal.throwIfAborted();
        request.setHeader('Authorization', `Bearer ${readSession()?.token ?? ''}`);
        report({});
      },
      onAfterResponse(request, response) {
        throwIfRefused(request, response);
        const stored = Number(response.getHeader('Upload-Offset') ?? 0);
        const resumed = !answered && request.getMethod() === 'HEAD' ? stored : Math.min(progress.resumed, stored);
        answered = true;
        report({ sent: stored, resumed, reconnecting: false });
        const expiresAt = Date.parse(response.getHeader('Upload-Expires') ?? '');
        const id = response.getHeader('Location')?.split('/').at(-1) ?? currentId();
        if (expiresAt) onStored({ id, stored, size: file.size, expiresAt });
      },
      onProgress: (sent) => report({ sent }),
      onShouldRetry(error) {
        const { status } = asApiError(error);
        const mayPass = status === undefined || status >= 500 || PASSING.includes(status);
        if (mayPass) report({ reconnecting: true });
        return mayPass && !signal.aborted;
      },
      onSuccess: () => resolve(currentId()),
      onError: (error) => reject(error instanceof DetailedError ? asApiError(error) : error),
    });
    signal.addEventListener('abort', () => {
      void upload.abort();
      reject(signal.reason);
    });
    upload.start();
  }).finally(() => window.clearTimeout(stallTimer));
}

/** Left to itself, the client takes any failed HEAD, even a proxy's 502, as a reason to send the whole file again. */
function throwIfRefused(request: HttpRequest, response: HttpResponse) {
  const status = response.getStatus();
  if (status < 400 || (request.getMethod() === 'HEAD' && [404, 410].includes(status))) return;
  if (status === 401) tokenRefused(request.getHeader('Authorization')?.replace('Bearer ', '') ?? '');
  throw ApiError.refusal(status, parsed(response.getBody()));
}

function parsed(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

const asApiError = ({ causingError }: DetailedError) =>
  causingError instanceof ApiError ? causingError : new ApiError('network');
