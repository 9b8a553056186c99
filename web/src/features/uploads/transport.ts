/** How files reach the server. Nothing else in this feature knows that it is one multipart request. */

import { ApiError } from '@/shared/api/api-error';
import { API_BASE } from '@/shared/api/client';
import { whileLoading } from '@/shared/api/loading';
import type { paths } from '@/shared/api/schema';
import type { UploadKind } from '@/shared/api/types';
import { MAX_REQUEST_BYTES, REQUEST_TIMEOUT_MS } from '@/shared/limits';
import { readSession, tokenRefused } from '@/shared/session/session';

const CALLS = { vcf: '/uploadGeneticVcf' } as const satisfies Record<UploadKind, keyof paths>;

type Accepted = paths[(typeof CALLS)[UploadKind]]['post']['responses'][202]['content']['application/json'];

/** Room for the boundary and headers of each part. */
const PART_OVERHEAD_BYTES = 1_000;

export interface Transfer {
  kind: UploadKind;
  files: File[];
  /** Without it, samples find their orders by barcode. */
  orderId?: string;
  /** From 0 to 1. */
  onProgress: (fraction: number) => void;
  signal: AbortSignal;
}

/** Resolves to the id of an upload that waits to be confirmed. */
export async function sendFiles(transfer: Transfer): Promise<string> {
  const { files, orderId } = transfer;
  if (files.reduce((bytes, { size }) => bytes + size + PART_OVERHEAD_BYTES, 0) > MAX_REQUEST_BYTES) {
    throw new ApiError('requestTooLarge');
  }
  // The fields come first, so that the server can refuse before the files have been sent.
  const body = new FormData();
  body.append('preview', 'true');
  if (orderId) body.append('orderId', orderId);
  for (const file of files) body.append('file', file, file.name);
  return (await whileLoading(() => post(body, transfer))).uploadId;
}

/** XMLHttpRequest, because fetch does not tell how much has been sent. */
function post(body: FormData, { kind, onProgress, signal }: Transfer): Promise<Accepted> {
  return new Promise((resolve, reject) => {
    const token = readSession()?.token ?? '';
    const request = new XMLHttpRequest();
    request.open('POST', API_BASE + CALLS[kind]);
    request.timeout = REQUEST_TIMEOUT_MS;
    request.responseType = 'json';
    request.setRequestHeader('Authorization', `Bearer ${token}`);
    // Marked like every body, but sent as it is: these files are mostly compressed already.
    request.setRequestHeader('Content-Encoding', 'gzip');
    request.upload.addEventListener('progress', ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 0));
    request.addEventListener('load', () => {
      if (request.status === 401) tokenRefused(token);
      if (request.status === 202) resolve(request.response as Accepted);
      else reject(ApiError.refusal(request.status, request.response));
    });
    request.addEventListener('error', () => reject(new ApiError('network')));
    request.addEventListener('timeout', () => reject(new ApiError('timeout')));
    request.addEventListener('abort', () => reject(signal.reason));
    signal.addEventListener('abort', () => request.abort());
    request.send(body);
  });
}
