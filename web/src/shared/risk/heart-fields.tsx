import { Divider, SimpleGrid } from '@mantine/core';

import { Choice, DecimalInput, type FieldProps } from '@/shared/ui/fields';

import { useHeartTexts } from './heart-texts';
import { type HeartValues, OPTIONAL, QUESTIONS, UNITS } from './heart-values';
import { useRiskTexts } from './texts';

interface Props {
  values: Pick<HeartValues, 'heartModel' | 'unit'>;
  field: (name: keyof HeartValues) => FieldProps;
}

export function HeartModelField({ values: { heartModel }, field }: Props) {
  const t = useHeartTexts();
  return (
    <Choice
      label={t('model')}
      description={t(`about.${heartModel}`)}
      options={{ pce: t('model.pce'), pce2018: t('model.pce2018'), aha2023: t('model.aha2023') }}
      {...field('heartModel')}
    />
  );
}

/** Only what the chosen model reads. */
export function HeartFields({ values: { heartModel, unit }, field }: Props) {
  const t = useRiskTexts();
  const heartText = useHeartTexts();
  const isAha = heartModel === 'aha2023';
  const question = (name: (typeof QUESTIONS)[number] | 'statin') => (
    <Choice key={name} label={t(`field.${name}`)} options={{ no: t('no'), yes: t('yes') }} {...field(name)} />
  );
  return (
    <>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        {!isAha && (
          <Choice
            label={t('field.race')}
            options={{ white: t('race.white'), black: t('race.black'), other: t('race.other') }}
            {...field('race')}
          />
        )}
        <Choice label={t('field.unit')} options={{ 'mg/dL': 'mg/dL', 'mmol/L': 'mmol/L' }} {...field('unit')} />
      </SimpleGrid>
      <SimpleGrid cols={{ base: 1, xs: 3 }} spacing="sm">
        <DecimalInput label={t('field.totalCholesterol')} unit={unit} {...field('totalCholesterol')} />
        <DecimalInput label={t('field.hdl')} unit={unit} {...field('hdl')} />
        <DecimalInput label={t('field.systolic')} unit={UNITS.systolic} {...field('systolic')} />
        {QUESTIONS.map(question)}
        {isAha && question('statin')}
        {isAha && <DecimalInput label={`${t('field.egfr')} (${UNITS.egfr})`} {...field('egfr')} />}
      </SimpleGrid>
      {isAha && (
        <>
          <Divider label={heartText('optional')} labelPosition="left" />
          <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
            {OPTIONAL.map((name) => (
              <DecimalInput
                key={name}
                label={t(`field.${name}`)}
                description={heartText(`hint.${name}`)}
                unit={UNITS[name]}
                {...field(name)}
              />
            ))}
          </SimpleGrid>
        </>
      )}
    </>
  );
}
