import { Alert, FileInput, SimpleGrid, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';

import { api } from '@/shared/api/client';
import { asForm, filePart } from '@/shared/api/form';
import type { ScoreReference } from '@/shared/api/types';
import { useUiTexts } from '@/shared/ui/texts';

import { FormDialog } from './form-dialog';
import { isNumberThat, isPercentage } from './numbers';
import { useChange } from './queries';
import { useReferenceTexts } from './reference-texts';
import { MeaningFields, SettingsFields } from './score-fields';
import { ScoreSources } from './score-sources';
import { type ScoreValues, startingValues, toMeaning, toSettings } from './score-values';
import { useTexts } from './texts';
import { useRequired } from './use-save';

interface Props {
  installed: ScoreReference[];
  /** The version that this one follows. */
  previous?: ScoreReference;
  onClose: () => void;
}

export function ScoreDialog({ installed, previous, onClose }: Props) {
  const t = useReferenceTexts();
  const common = useTexts();
  const ui = useUiTexts();
  const required = useRequired();
  const change = useChange();
  const form = useForm<ScoreValues>({
    initialValues: startingValues(previous),
    validate: {
      file: (file) => !file && ui('complaint.choose'),
      name: required,
      sex: (sex) => !sex && ui('complaint.choose'),
      highPercentile: (text) => text.trim() !== '' && !isNumberThat(text, (p) => p > 50 && p < 100) && t('high.wrong'),
      perSd: (text, { measure }) =>
        measure !== '' && !isNumberThat(text, (ratio) => ratio > 1 && ratio <= 10) && t('perSd.wrong'),
      citation: (text, { measure }) => measure !== '' && required(text),
      minOverlap: (text) => text.trim() !== '' && !isPercentage(text) && t('minOverlap.wrong'),
    },
  });
  const namesakes = installed.filter(({ name }) => name.toLowerCase() === form.values.name.trim().toLowerCase());
  const newest = namesakes.at(-1);

  function save(values: ScoreValues) {
    const body = { name: values.name, file: filePart(values.file as File) };
    const json = { settings: JSON.stringify(toSettings(values)), meaning: JSON.stringify(toMeaning(values)) };
    return change(api.POST('/addScoreReference', { body, bodySerializer: () => asForm({ ...json, ...body }) }));
  }

  return (
    <FormDialog
      title={previous ? t('addVersion.title', { name: previous.name }) : t('add')}
      size={980}
      form={form}
      save={save}
      onClose={onClose}
    >
      {installed.length === 0 && <ScoreSources />}
      <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
        <FileInput
          label={t('file')}
          description={t('file.hint')}
          placeholder={t('file.choose')}
          withAsterisk
          data-autofocus
          {...form.getInputProps('file')}
        />
        <TextInput
          label={common('name')}
          description={t('name.hint')}
          required
          readOnly={previous !== undefined}
          {...form.getInputProps('name')}
        />
      </SimpleGrid>
      {newest && <Alert color="blue">{t('nextVersion', { name: newest.name, version: newest.version + 1 })}</Alert>}
      <MeaningFields form={form} />
      <SettingsFields form={form} />
    </FormDialog>
  );
}
