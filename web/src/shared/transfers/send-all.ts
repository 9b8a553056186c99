/** Several files, each as a resumable transfer, and then one call that hands them in together. */

import { whileLoading } from '@/shared/api/loading';

import { type FileProgress, transferFile } from './transfer';
import { fingerprint, type UnfinishedTransfers } from './unfinished';

export interface Transfers {
  files: File[];
  unfinished: UnfinishedTransfers;
  /** Of all the files together. */
  onProgress: (progress: FileProgress) => void;
  signal: AbortSignal;
}

/** `handIn` gets the transfers' ids, comma-separated as the calls take them. */
export function sendAll<T>(
  { files, unfinished, onProgress, signal }: Transfers,
  handIn: (transferIds: string) => Promise<T>,
): Promise<T> {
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

    const outcome = await handIn([...transferIds.values()].join());
    // Not sooner: until now, a batch that is interrupted still needs its finished files.
    unfinished.forget([...transferIds.keys()]);
    return outcome;
  });
}
