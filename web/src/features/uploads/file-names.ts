import { useTexts } from './texts';

/** A list of files in one line, however long. */
export function useFileNames(): (names: string[]) => string {
  const t = useTexts();
  return (names) =>
    names.length > 2 ? t('moreFiles', { name: names[0] ?? '', more: names.length - 1 }) : names.join(', ');
}
