import { Checkbox, Fieldset, NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';

import { DecimalInput } from '@/shared/ui/fields';

import { Alphas, GroupEffects } from './cited-rows';
import { useReferenceTexts } from './reference-texts';
import { type ReferenceValues, takesAlphas } from './reference-values';

const COLUMNS = { base: 1, sm: 3 };

type Props = { form: UseFormReturnType<ReferenceValues> };

/** What the lab says that a score means. Scoring files hold none of it. */
export function MeaningFields({ form }: Props) {
  const t = useReferenceTexts();
  return (
    <Fieldset legend={t('meaning')} p="sm">
      <SimpleGrid cols={COLUMNS} verticalSpacing="xs">
        <TextInput
          label={t('conditionEn')}
          description={t('conditionEn.hint')}
          {...form.getInputProps('conditionEn')}
        />
        <TextInput label={t('conditionIt')} {...form.getInputProps('conditionIt')} />
        <NativeSelect
          label={t('sex')}
          required
          data={[
            { value: '', label: t('sex.choose'), disabled: true },
            { value: 'all', label: t('sex.all') },
            { value: 'female', label: t('sex.female') },
            { value: 'male', label: t('sex.male') },
          ]}
          {...form.getInputProps('sex')}
        />
        <TextInput label={t('condition')} description={t('condition.hint')} {...form.getInputProps('condition')} />
        <Checkbox
          label={t('coronary')}
          description={t('coronary.hint')}
          mt={{ sm: 'lg' }}
          {...form.getInputProps('coronary', { type: 'checkbox' })}
        />
        <NativeSelect
          label={t('effect')}
          data={[
            { value: '', label: t('effect.none') },
            { value: 'hazardRatio', label: t('effect.hazardRatio') },
            { value: 'oddsRatio', label: t('effect.oddsRatio') },
          ]}
          {...form.getInputProps('measure')}
        />
        {form.values.measure && (
          <>
            <DecimalInput label={t('perSd')} required {...form.getInputProps('perSd')} />
            <TextInput label={t('citation')} required {...form.getInputProps('citation')} />
          </>
        )}
      </SimpleGrid>
      <GroupEffects form={form} />
      {takesAlphas(form.values) && <Alphas form={form} />}
    </Fieldset>
  );
}

export function SettingsFields({ form }: Props) {
  const t = useReferenceTexts();
  return (
    <Fieldset legend={t('settings')} p="sm">
      <SimpleGrid cols={COLUMNS} verticalSpacing="xs">
        <DecimalInput
          label={t('minOverlap')}
          description={t('minOverlap.hint')}
          unit="%"
          {...form.getInputProps('minOverlap')}
        />
        <NativeSelect
          label={t('ambiguous')}
          data={[
            { value: '', label: t('ambiguous.default') },
            { value: 'keep', label: t('ambiguous.keep') },
            { value: 'drop', label: t('ambiguous.drop') },
          ]}
          {...form.getInputProps('ambiguous')}
        />
        <NativeSelect
          label={t('haploid')}
          description={t('haploid.hint')}
          data={[
            { value: 'doubled', label: t('haploid.doubled') },
            { value: 'single', label: t('haploid.single') },
          ]}
          {...form.getInputProps('haploid')}
        />
        <TextInput label={t('population')} description={t('population.hint')} {...form.getInputProps('population')} />
        <NativeSelect
          label={t('ratioWeights')}
          data={[
            { value: '', label: t('ratioWeights.unsaid') },
            { value: 'logarithms', label: t('ratioWeights.logarithms') },
            { value: 'ratios', label: t('ratioWeights.ratios') },
          ]}
          {...form.getInputProps('ratioWeights')}
        />
      </SimpleGrid>
    </Fieldset>
  );
}
