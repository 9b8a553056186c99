import { useForm } from '@mantine/form';
import { useEffect, useState } from 'react';

import { readDraft, saveDraft } from '@/shared/session/drafts';

import type { Complaints } from './form-values';
import { useUiTexts } from './texts';

/** A form whose values outlive the session, for the same user's next login. */
export function useDraftForm<T extends Record<string, unknown>>(
  name: string,
  blank: T,
  check: (values: T) => Complaints,
) {
  const t = useUiTexts();
  const [initialValues] = useState((): T => ({ ...blank, ...readDraft<T>(name) }));
  const form = useForm<T>({
    initialValues,
    validate: (values) =>
      Object.fromEntries(Object.entries(check(values)).map(([field, code]) => [field, t(`complaint.${code}`)])),
  });
  useEffect(() => saveDraft(name, form.values), [name, form.values]);

  const clear = () => {
    form.setInitialValues(blank);
    form.reset();
  };
  return { form, clear };
}

/** Takes the keyboard, and the eye, to the first field that needs mending. */
export function focusFirstError() {
  setTimeout(() => document.querySelector<HTMLElement>('[aria-invalid="true"], [data-invalid] input')?.focus(), 50);
}
