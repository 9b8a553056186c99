import { Anchor } from '@mantine/core';
import { Link } from 'react-router';

import type { PatientRow } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { fullName, useProductName } from '@/shared/orders/names';
import { StatusBadges } from '@/shared/orders/status';
import { useOrderTexts } from '@/shared/orders/texts';
import { patientCardPath } from '@/shared/paths';
import { useRecordTexts } from '@/shared/patients/texts';
import { useUser } from '@/shared/session/user';
import { type Column, DataTable } from '@/shared/ui/data-table';
import { TwoLines } from '@/shared/ui/two-lines';

import { OrderLink } from './order-link';
import { useTexts } from './texts';

interface Props {
  label: string;
  rows: PatientRow[];
  /** With that partner's columns. */
  farnetti: boolean;
}

export function PatientTable({ label, rows, farnetti }: Props) {
  const t = useTexts();
  const orderText = useOrderTexts();
  const recordText = useRecordTexts();
  const { date, day, number } = useFormat();
  const productName = useProductName();
  const isLabStaff = !useUser().organization;

  const columns: (Column<PatientRow> | false)[] = [
    {
      heading: t('patient'),
      cell: (patient) => (
        <TwoLines
          main={
            <Anchor
              component={Link}
              to={patientCardPath(patient.patientId)}
              fw={600}
              style={{ overflowWrap: 'anywhere' }}
            >
              {fullName(patient)}
            </Anchor>
          }
          sub={`${date(patient.dateOfBirth)} · ${orderText(`sex.${patient.sex}`)}`}
        />
      ),
    },
    !farnetti && { heading: t('patientId'), nowrap: true, cell: ({ patientId }) => patientId },
    !farnetti && isLabStaff && { heading: t('clinic'), cell: ({ organization }) => organization ?? t('noClinic') },
    farnetti && { heading: recordText('fiscalCode'), nowrap: true, cell: ({ fiscalCode }) => fiscalCode ?? '–' },
    farnetti && { heading: t('tube'), nowrap: true, cell: ({ latestOrder }) => latestOrder?.barcode ?? '–' },
    farnetti && {
      heading: t('weight'),
      numeric: true,
      cell: ({ latestOrder }) => (latestOrder?.weightKg == null ? '–' : number(latestOrder.weightKg, 1)),
    },
    { heading: t('orders'), numeric: true, cell: ({ orders }) => number(orders) },
    {
      heading: t('latest'),
      nowrap: true,
      cell: ({ latestOrder: order }) =>
        order && (
          <TwoLines
            main={productName(order.product)}
            sub={
              <>
                <OrderLink orderId={order.orderId} /> · {day(order.registeredAt)}
              </>
            }
          />
        ),
    },
    {
      heading: t('status'),
      width: 130,
      cell: ({ latestOrder }) => latestOrder && <StatusBadges status={latestOrder.status} />,
    },
  ];
  return <DataTable label={label} columns={columns} rows={rows} rowKey={({ patientId }) => patientId} minWidth={820} />;
}
