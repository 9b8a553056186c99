/** What a form finds wrong with its fields, as codes that are worded in the reader's language. */
export type Complaints = Record<string, 'required' | 'choose' | 'number' | 'pastDate' | 'email'>;

export const isPastDate = (date: string) => /^\d{4}-\d\d-\d\d$/.test(date) && new Date(`${date}T00:00`) <= new Date();

/** Reads a number typed with a decimal point or comma. */
export function parseDecimal(text: string): number | undefined {
  const plain = text.trim().replace(',', '.');
  return /^(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : undefined;
}
