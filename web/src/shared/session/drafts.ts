/**
 * Half-filled forms, kept across a session's end. They name patients, so they live in the tab's own storage, and
 * go when the tab closes, the user logs out or someone else logs in.
 */

const PREFIX = 'aps.draft.';
const OWNER_KEY = 'aps.draftOwner';

export function readDraft<T extends object>(name: string): Partial<T> | undefined {
  try {
    return (JSON.parse(sessionStorage.getItem(PREFIX + name) ?? 'null') as Partial<T> | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function saveDraft(name: string, values: object) {
  sessionStorage.setItem(PREFIX + name, JSON.stringify(values));
}

export function discardDraft(name: string) {
  sessionStorage.removeItem(PREFIX + name);
}

export function clearDrafts() {
  for (const key of Object.keys(sessionStorage)) {
    if (key.startsWith(PREFIX) || key === OWNER_KEY) sessionStorage.removeItem(key);
  }
}

export function claimDrafts(email: string) {
  if (sessionStorage.getItem(OWNER_KEY) !== email) clearDrafts();
  sessionStorage.setItem(OWNER_KEY, email);
}
