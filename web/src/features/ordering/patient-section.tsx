import { Alert, Button, Group, NativeSelect, SegmentedControl, SimpleGrid, Text, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';

import type { OrderOptions, Patient } from '@/shared/api/types';
import { useIdentify } from '@/shared/orders/names';
import { ORDERS_KEY } from '@/shared/orders/queries';
import { useOrderTexts } from '@/shared/orders/texts';
import { RecordFields } from '@/shared/patients/record-fields';
import { useUser } from '@/shared/session/user';
import { isPastDate } from '@/shared/ui/form-values';
import { SearchSelect } from '@/shared/ui/search-select';
import { Section } from '@/shared/ui/section';
import { TwoLines } from '@/shared/ui/two-lines';

import { findPatients } from './find-patients';
import { NO_CLINIC, type OrderValues } from './order-values';
import { useTexts } from './texts';

interface Props {
  form: UseFormReturnType<OrderValues>;
  /** Absent where the clinic is the user's own. */
  clinics?: OrderOptions['clinics'];
}

export function PatientSection({ form, clinics }: Props) {
  const t = useTexts();
  const { organization } = useUser();
  const isNew = form.values.who === 'new';
  return (
    <Section
      title={t('patient')}
      aside={
        <SegmentedControl
          size="xs"
          aria-label={t('patient')}
          data={(['new', 'returning'] as const).map((value) => ({ value, label: t(`patient.${value}`) }))}
          {...form.getInputProps('who')}
        />
      }
    >
      {isNew ? <NewPatient form={form} /> : <ReturningPatient form={form} />}
      {!organization && (
        <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
          {isNew && clinics && (
            <NativeSelect
              label={t('clinic')}
              required
              data={[
                { value: '', label: t('clinic.choose') },
                ...clinics.map(({ organizationId, name }) => ({ value: organizationId, label: name })),
                { value: NO_CLINIC, label: t('clinic.none') },
              ]}
              {...form.getInputProps('organization')}
            />
          )}
          <TextInput label={t('physician')} {...form.getInputProps('physician')} />
        </SimpleGrid>
      )}
    </Section>
  );
}

function NewPatient({ form }: Props) {
  const t = useTexts();
  const { firstName, lastName, dateOfBirth } = form.values;
  const [name] = useDebouncedValue(firstName.trim() && lastName.trim() && `${firstName} ${lastName}`, 400);
  const namesakes = useQuery({
    queryKey: [ORDERS_KEY, 'namesakes', name, dateOfBirth],
    queryFn: () => findPatients({ search: name, dateOfBirth }),
    enabled: name !== '' && isPastDate(dateOfBirth),
  });
  const duplicates = namesakes.data?.rows ?? [];

  return (
    <>
      <RecordFields field={form.getInputProps} />
      {namesakes.isError && (
        <Text size="xs" c="orange">
          {t('patient.unchecked')}
        </Text>
      )}
      {duplicates.length > 0 && (
        <Alert color="yellow" title={t('patient.duplicate')}>
          {duplicates.map((patient) => (
            <Group key={patient.patientId} justify="space-between" mt={4}>
              <PatientLines patient={patient} />
              <Button
                size="xs"
                variant="default"
                onClick={() => form.setValues({ who: 'returning', returning: patient })}
              >
                {t('patient.use')}
              </Button>
            </Group>
          ))}
        </Alert>
      )}
    </>
  );
}

function ReturningPatient({ form }: Props) {
  const t = useTexts();
  const { returning } = form.values;
  if (returning) {
    return (
      <Group justify="space-between">
        <PatientLines patient={returning} />
        <Button size="xs" variant="default" onClick={() => form.setFieldValue('returning', null)}>
          {t('patient.change')}
        </Button>
      </Group>
    );
  }
  return (
    <SearchSelect<Patient>
      label={t('patient.find')}
      placeholder={t('patient.findHint')}
      error={form.errors.returning}
      queryKey={[ORDERS_KEY, 'patients']}
      search={(search) => findPatients({ search, limit: 8 })}
      rowId={(patient) => patient.patientId}
      renderRow={(patient) => <PatientLines patient={patient} />}
      onChoose={(patient) => form.setFieldValue('returning', patient)}
    />
  );
}

function PatientLines({ patient }: { patient: Patient }) {
  const orderText = useOrderTexts();
  const identify = useIdentify();
  const details = [orderText(`sex.${patient.sex}`), patient.patientId, patient.fiscalCode, patient.organization];
  return <TwoLines main={identify(patient)} sub={details.filter(Boolean).join(' · ')} />;
}
