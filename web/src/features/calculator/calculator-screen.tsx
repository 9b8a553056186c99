import { Button, Divider, Group, SimpleGrid } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useRef } from 'react';

import { fieldErrors } from '@/shared/api/api-error';
import { answer, api } from '@/shared/api/client';
import { HeartFields, HeartModelField } from '@/shared/risk/heart-fields';
import { HeartRiskView } from '@/shared/risk/heart-risk-view';
import { useRiskTexts } from '@/shared/risk/texts';
import { Empty } from '@/shared/ui/empty';
import { Failure } from '@/shared/ui/failure';
import { Choice, DecimalInput } from '@/shared/ui/fields';
import { Loading } from '@/shared/ui/loading';
import { Screen } from '@/shared/ui/screen';
import { Section } from '@/shared/ui/section';
import { focusFirstError, useDraftForm } from '@/shared/ui/use-draft-form';

import { BLANK, check, type RiskQuestion, toQuestion } from './calculator-values';
import { RiskChart } from './risk-chart';
import { useTexts } from './texts';

export function CalculatorScreen() {
  const t = useTexts();
  const riskText = useRiskTexts();
  const { form, clear } = useDraftForm('calculator', BLANK, check);
  const result = useRef<HTMLDivElement>(null);
  const estimate = useMutation({
    mutationFn: (query: RiskQuestion) => answer(api.GET('/riskCalculator', { params: { query } })),
    // The button is at the foot of a form that can be taller than the window.
    onSuccess: () => result.current?.scrollIntoView(),
    onError: (error) => {
      form.setErrors(fieldErrors(error));
      focusFirstError();
    },
  });
  const question = toQuestion(form.values);

  function outcome() {
    if (estimate.isIdle) return <Empty title={t('empty.title')} hint={t('empty.hint')} />;
    // A risk is never shown beside values that it was not computed from.
    if (JSON.stringify(estimate.variables) !== JSON.stringify(question)) {
      return <Empty title={t('changed.title')} hint={t('changed.hint')} />;
    }
    if (estimate.isPending) return <Loading />;
    if (estimate.isError) return <Failure error={estimate.error} />;
    return (
      <>
        <HeartRiskView model={estimate.data.model} estimate={estimate.data} race={estimate.variables.race} />
        <RiskChart estimate={estimate.data} percentile={estimate.variables.percentile} />
      </>
    );
  }

  return (
    <Screen title={t('title')} lead={t('lead')} width={1300}>
      <SimpleGrid cols={{ base: 1, lg: 2 }}>
        <form noValidate onSubmit={form.onSubmit(() => question && estimate.mutate(question), focusFirstError)}>
          <Section title={t('clinical')}>
            <HeartModelField values={form.values} field={form.getInputProps} />
            <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
              <Choice
                label={riskText('field.sex')}
                options={{ female: t('female'), male: t('male') }}
                {...form.getInputProps('sex')}
              />
              <DecimalInput label={riskText('field.age')} unit={t('years')} {...form.getInputProps('age')} />
            </SimpleGrid>
            <HeartFields values={form.values} field={form.getInputProps} />
            <Divider label={t('score')} labelPosition="left" />
            <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
              {(['percentile', 'hazardRatio'] as const).map((name) => (
                <DecimalInput
                  key={name}
                  label={t(name)}
                  description={t(`${name}.hint`)}
                  {...form.getInputProps(name)}
                />
              ))}
            </SimpleGrid>
            <Group gap="xs">
              <Button type="submit">{t('calculate')}</Button>
              <Button
                variant="default"
                onClick={() => {
                  clear();
                  estimate.reset();
                }}
              >
                {t('clear')}
              </Button>
            </Group>
          </Section>
        </form>
        <div ref={result} aria-live="polite" style={{ scrollMarginTop: 200 }}>
          <Section title={t('result')}>{outcome()}</Section>
        </div>
      </SimpleGrid>
    </Screen>
  );
}
