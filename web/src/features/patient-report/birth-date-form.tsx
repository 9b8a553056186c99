import { Alert, Button, Fieldset, Group, NativeSelect, Paper, Stack, Text, TextInput, Title } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState } from 'react';

import { hasStatus } from '@/shared/api/api-error';
import { useLanguage } from '@/shared/i18n/i18n';

import { useTexts } from './texts';
import { birthDate, triesLeft } from './visit';

interface Props {
  busy: boolean;
  error: unknown;
  onSubmit: (dateOfBirth: string) => void;
}

/** The month is chosen by name, so that it cannot change places with the day. */
function months(language: string) {
  const name = new Intl.DateTimeFormat(language, { month: 'long' });
  return Array.from({ length: 12 }, (_, at) => ({ value: String(at + 1), label: name.format(new Date(2000, at, 15)) }));
}

export function BirthDateForm({ busy, error, onSubmit }: Props) {
  const t = useTexts();
  const language = useLanguage();
  const form = useForm({ initialValues: { day: '', month: '', year: '' } });
  const [notADate, setNotADate] = useState(false);

  function submit() {
    const date = birthDate(form.values);
    setNotADate(!date);
    if (date && !busy) onSubmit(date);
  }

  function complaint() {
    if (notADate) return t('notADate');
    if (!hasStatus(error, 422)) return t('unreachable');
    const count = triesLeft(error);
    return count === undefined ? t('wrongDate') : `${t('wrongDate')} ${t('triesLeft', { count })}`;
  }

  const field = (name: 'day' | 'month' | 'year') => ({
    ...form.getInputProps(name),
    label: t(name),
    size: 'md',
    autoComplete: `bday-${name}`,
  });

  return (
    <Paper component="form" p="md" noValidate onSubmit={form.onSubmit(submit)}>
      <Stack>
        <Title order={1}>{t('title')}</Title>
        <Text>{t('intro')}</Text>
        <Fieldset variant="unstyled" aria-label={t('born')}>
          <Group gap={8} wrap="nowrap" align="flex-end">
            <TextInput {...field('day')} w={56} inputMode="numeric" maxLength={2} />
            <NativeSelect {...field('month')} flex={1} data={[{ value: '', label: '' }, ...months(language)]} />
            <TextInput {...field('year')} w={76} inputMode="numeric" maxLength={4} />
          </Group>
        </Fieldset>
        {(notADate || Boolean(error)) && <Alert color="orange">{complaint()}</Alert>}
        <Button type="submit" size="md" loading={busy}>
          {t('open')}
        </Button>
      </Stack>
    </Paper>
  );
}
