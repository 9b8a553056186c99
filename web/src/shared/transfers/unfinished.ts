/**
 * The transfers that a user began in this browser and has not handed in. They outlive the session, so they are kept
 * under hashes: a file's name can name a patient.
 */

const PREFIX = 'aps.transfers.';
const SAMPLED_BYTES = 8_192;

export interface StoredTransfer {
  id: string;
  /** The bytes that the server has confirmed. */
  stored: number;
  size: number;
  /** Milliseconds since the epoch. */
  expiresAt: number;
}

type ByFingerprint = Record<string, StoredTransfer>;

/** 64-bit FNV-1a. Browsers offer SHA-256 only over HTTPS, which a lab's own network may lack. */
function hash(bytes: Uint8Array): string {
  let value = 0xcbf29ce484222325n;
  for (const byte of bytes) value = BigInt.asUintN(64, (value ^ BigInt(byte)) * 0x100000001b3n);
  return value.toString(36);
}

/** With some of the content in it, since resuming with another file would splice two people's data. */
export async function fingerprint(file: File): Promise<string> {
  const starts = [0, Math.floor(file.size / 2), Math.max(0, file.size - SAMPLED_BYTES)];
  const samples = starts.map((start) => file.slice(start, start + SAMPLED_BYTES));
  const facts = JSON.stringify([file.name, file.size, file.lastModified]);
  return hash(new Uint8Array(await new Blob([facts, ...samples]).arrayBuffer()));
}

export function unfinishedTransfers(email: string) {
  const key = PREFIX + hash(new TextEncoder().encode(email));

  function read(): ByFingerprint {
    try {
      const all = Object.entries(JSON.parse(localStorage.getItem(key) ?? '{}') as ByFingerprint);
      return Object.fromEntries(all.filter(([, { expiresAt }]) => expiresAt > Date.now()));
    } catch {
      return {};
    }
  }

  function write(transfers: ByFingerprint) {
    if (Object.keys(transfers).length === 0) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(transfers));
  }

  return {
    all: read,
    find: (mark: string) => read()[mark]?.id,
    remember: (mark: string, transfer: StoredTransfer) => write({ ...read(), [mark]: transfer }),
    forget: (marks: string[]) =>
      write(Object.fromEntries(Object.entries(read()).filter(([mark]) => !marks.includes(mark)))),
  };
}

export type UnfinishedTransfers = ReturnType<typeof unfinishedTransfers>;
