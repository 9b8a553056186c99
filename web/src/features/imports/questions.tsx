import { Checkbox, Fieldset, NativeSelect, Stack } from '@mantine/core';

import { useOrderOptions } from '@/shared/orders/queries';
import { Failure } from '@/shared/ui/failure';
import { Choice } from '@/shared/ui/fields';

import { type Answers, NO_CLINIC } from './api';
import { useTexts } from './texts';

interface Props {
  asks: Record<keyof Answers, boolean>;
  answers: Answers;
  disabled: boolean;
  onChange: (answers: Answers) => void;
}

/** What the table leaves open. A question stays once it is answered, so that the answer can be changed. */
export function Questions({ asks, answers, disabled, onChange }: Props) {
  const t = useTexts();
  const options = useOrderOptions();
  const shows = (question: keyof Answers) => asks[question] || question in answers;
  if (!shows('dateOrder') && !shows('clinic') && !shows('linkDuplicates')) return null;
  return (
    <Fieldset variant="unstyled" disabled={disabled}>
      <Stack gap="sm">
        {shows('dateOrder') && (
          <Choice
            label={t('ask.dateOrder')}
            description={t('ask.dateOrder.hint')}
            required
            options={{ dayFirst: t('dates.dayFirst'), monthFirst: t('dates.monthFirst') }}
            value={answers.dateOrder ?? ''}
            onChange={(dateOrder: Answers['dateOrder']) => onChange({ ...answers, dateOrder })}
          />
        )}
        {shows('clinic') && (
          <>
            <NativeSelect
              label={t('ask.clinic')}
              description={t('ask.clinic.hint')}
              required
              maw={420}
              data={[
                { value: '', label: t('clinic.choose') },
                ...(options.data?.clinics ?? []).map(({ organizationId, name }) => ({
                  value: organizationId,
                  label: name,
                })),
                { value: NO_CLINIC, label: t('clinic.none') },
              ]}
              value={answers.clinic ?? ''}
              onChange={(event) => onChange({ ...answers, clinic: event.currentTarget.value || undefined })}
            />
            <Failure error={options.error} onRetry={() => options.refetch()} />
          </>
        )}
        {shows('linkDuplicates') && (
          <Checkbox
            label={t('ask.link')}
            description={t('ask.link.hint')}
            checked={answers.linkDuplicates ?? false}
            onChange={(event) => onChange({ ...answers, linkDuplicates: event.currentTarget.checked })}
          />
        )}
      </Stack>
    </Fieldset>
  );
}
