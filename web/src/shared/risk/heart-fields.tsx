import { SimpleGrid } from '@mantine/core';

import { Choice, DecimalInput, type FieldProps } from '@/shared/ui/fields';

import { type HeartValues, QUESTIONS } from './heart-values';
import { useRiskTexts } from './texts';

interface Props {
  unit: HeartValues['unit'];
  field: (name: keyof HeartValues) => FieldProps;
}

export function HeartFields({ unit, field }: Props) {
  const t = useRiskTexts();
  return (
    <>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <Choice
          label={t('field.race')}
          options={{ white: t('race.white'), black: t('race.black'), other: t('race.other') }}
          {...field('race')}
        />
        <Choice label={t('field.unit')} options={{ 'mg/dL': 'mg/dL', 'mmol/L': 'mmol/L' }} {...field('unit')} />
      </SimpleGrid>
      <SimpleGrid cols={{ base: 1, xs: 3 }} spacing="sm">
        <DecimalInput label={t('field.totalCholesterol')} unit={unit} {...field('totalCholesterol')} />
        <DecimalInput label={t('field.hdl')} unit={unit} {...field('hdl')} />
        <DecimalInput label={t('field.systolic')} unit="mmHg" {...field('systolic')} />
        {QUESTIONS.map((name) => (
          <Choice key={name} label={t(`field.${name}`)} options={{ no: t('no'), yes: t('yes') }} {...field(name)} />
        ))}
      </SimpleGrid>
    </>
  );
}
