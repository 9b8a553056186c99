import { useFormat } from '@/shared/i18n/format';

/** Days to one decimal. A dash is no figure at all, which is not the same as no time at all. */
export function useDays(): (days: number | null | undefined) => string {
  const { fixed } = useFormat();
  return (days) => {
    if (days == null) return '–';
    return days < 0.1 ? `< ${fixed(0.1, 1)}` : fixed(days, 1);
  };
}
