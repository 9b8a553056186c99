import { useTranslation } from 'react-i18next';

import { i18n, LANGUAGES } from './i18n';

type Texts = Record<string, readonly [english: string, italian: string]>;

type WithoutPlural<Key> = Key extends `${infer Stem}_${'one' | 'other'}` ? Stem : Key;

type Placeholders<Text> = Text extends `${string}{{${infer Name}}}${infer Rest}` ? Name | Placeholders<Rest> : never;

type Needs<T extends Texts, Key> = Key extends keyof T
  ? Placeholders<T[Key][number]>
  : 'count' | Placeholders<T[`${Key & string}_other`][number]>;

type Translate<T extends Texts> = <Key extends WithoutPlural<keyof T & string>>(
  key: Key,
  ...values: [Needs<T, Key>] extends [never] ? [] : [Record<Needs<T, Key>, string | number>]
) => string;

/**
 * Registers one feature's texts, English beside Italian, and returns the hook that reads them.
 * An unknown key, a missing translation or a missing `{{value}}` fails the type check.
 */
export function defineTexts<const T extends Texts>(namespace: string, texts: T) {
  LANGUAGES.forEach((language, column) => {
    const bundle = Object.fromEntries(Object.entries(texts).map(([key, pair]) => [key, pair[column]]));
    i18n.addResourceBundle(language, namespace, bundle);
  });
  return function useTexts() {
    return useTranslation(namespace).t as unknown as Translate<T>;
  };
}
