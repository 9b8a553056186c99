/** How files reach the server: each as a resumable transfer, and then all of them as one upload. */

import { answer, api } from '@/shared/api/client';
import { asForm } from '@/shared/api/form';
import { whileLoading } from '@/shared/api/loading';
import type { paths } from '@/shared/api/schema';
import type { UploadKind } from '@/shared/api/types';

import { type FileProgress, transferFile } from './transfer';
import { fingerprint, type UnfinishedTransfers } from './unfinished';

const CALLS = { vcf: '/uploadGeneticVcf' } as const satisfies Record<UploadKind, keyof paths>;

export interface Sending {
  kind: UploadKind;
  files: File[];
  /** Without it, samples find their orders by barcode. */
  orderId?: string;
  unfinished: UnfinishedTransfers;
  /** Of all the files together. */
  onProgress: (progress: FileProgress) => void;
  signal: AbortSignal;
}

/** Resolves to the id of an upload that waits to be confirmed. */
export function sendFiles({ kind, files, orderId, unfinished, onProgress, signal }: Sending): Promise<string> {
  return whileLoading(async () => {
    const transferIds = new Map<string, string>();
    let before = { sent: 0, resumed: 0 };
    for (const file of files) {
      const mark = await fingerprint(file);
      let resumed = 0;
      const transferId = await transferFile(file, {
        transferId: unfinished.find(mark),
        onStored: (transfer) => unfinished.remember(mark, transfer),
        onProgress(own) {
          resumed = own.resumed;
          onProgress({ ...own, sent: before.sent + own.sent, resumed: before.resumed + resumed });
        },
        signal,
      });
      transferIds.set(mark, transferId);
      before = { sent: before.sent + file.size, resumed: before.resumed + resumed };
    }

    const body = { preview: true, orderId, transferIds: [...transferIds.values()].join() };
    const { uploadId } = await answer(api.POST(CALLS[kind], { body, bodySerializer: asForm, signal }));
    // Not sooner: until now, a batch that is interrupted still needs its finished files.
    unfinished.forget([...transferIds.keys()]);
    return uploadId;
  });
}
