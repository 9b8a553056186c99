import { type ComponentType, lazy } from 'react';

import { CHUNK_TIMEOUT_MS } from '@/shared/limits';

export class ChunkLoadError extends Error {
  override name = 'ChunkLoadError';
}

export function loadChunk<T>(load: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new ChunkLoadError('Loading a chunk timed out')), CHUNK_TIMEOUT_MS);
    load()
      .then(resolve, (cause: unknown) => reject(new ChunkLoadError('Loading a chunk failed', { cause })))
      .finally(() => clearTimeout(timer));
  });
}

/** A screen whose code is fetched when it is first shown. */
export function lazyScreen<Name extends string>(load: () => Promise<Record<NoInfer<Name>, ComponentType>>, name: Name) {
  return lazy<ComponentType>(async () => ({ default: (await loadChunk(load))[name] }));
}
