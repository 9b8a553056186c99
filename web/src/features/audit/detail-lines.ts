/** An entry's details as lines. Their shape varies by action, and nothing that is not understood is left out. */

export type DetailLine = { field: string; value: unknown } | { field: string; before: unknown; after: unknown };

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isColumn = (value: unknown): value is { field: string; headers: unknown } =>
  isRecord(value) && typeof value.field === 'string' && 'headers' in value;

function leaves(field: string, value: unknown): [string, unknown][] {
  if (isRecord(value)) return Object.entries(value).flatMap(([name, inner]) => leaves(name, inner));
  if (field === 'columns' && Array.isArray(value) && value.every(isColumn)) {
    return value.map((column) => [`${COLUMN_PREFIX}${column.field}`, column.headers]);
  }
  return [[field, value]];
}

/** Marks the headers that an import profile accepts for a field. */
export const COLUMN_PREFIX = 'column:';

/** `changed` names what `old` and `new` hold when they are bare values. Of those two, only differences are told. */
export function detailLines(details: unknown, changed = ''): DetailLine[] {
  if (details == null) return [];
  if (!isRecord(details) || !('old' in details && 'new' in details)) {
    return leaves('', details).map(([field, value]) => ({ field, value }));
  }
  const { old, new: current, ...rest } = details;
  const side = (value: unknown) => new Map(value == null ? [] : leaves(changed, value));
  const [before, after] = [side(old), side(current)];
  const changes = [...new Set([...before.keys(), ...after.keys()])]
    .map((field) => ({ field, before: before.get(field) ?? null, after: after.get(field) ?? null }))
    .filter((line) => JSON.stringify(line.before) !== JSON.stringify(line.after));
  return [...changes, ...detailLines(rest).filter((line) => 'value' in line && line.value != null)];
}
