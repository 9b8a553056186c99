import { Anchor, Button, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { Link } from 'react-router';

import type { OrderRow } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { useLanguage } from '@/shared/i18n/i18n';
import { HeadlineText } from '@/shared/orders/headline';
import { fullName, useProductName } from '@/shared/orders/names';
import { isBeingAmended, isOpen, isOverdue } from '@/shared/orders/progress';
import { useReportDownload } from '@/shared/orders/report-files';
import { StatusBadges, WorkProgress } from '@/shared/orders/status';
import { useOrderTexts } from '@/shared/orders/texts';
import { orderPath } from '@/shared/paths';
import { useCan, useUser } from '@/shared/session/user';
import { type Column, DataTable } from '@/shared/ui/data-table';
import { Failure } from '@/shared/ui/failure';
import { TwoLines } from '@/shared/ui/two-lines';

import { useTexts } from './texts';

export function OrderTable({ rows }: { rows: OrderRow[] }) {
  const t = useTexts();
  const orderText = useOrderTexts();
  const { date, day } = useFormat();
  const language = useLanguage();
  const productName = useProductName();
  const can = useCan();
  const isLabStaff = !useUser().organization;
  const download = useReportDownload();

  const columns: (Column<OrderRow> | false)[] = [
    {
      heading: t('patient'),
      width: '17%',
      cell: (order) => (
        <TwoLines
          main={
            <Anchor component={Link} to={orderPath(order.orderId)} fw={600}>
              {fullName(order)}
            </Anchor>
          }
          sub={`${date(order.dateOfBirth)} · ${orderText(`sex.${order.sex}`)}`}
        />
      ),
    },
    { heading: t('order'), nowrap: true, cell: (order) => <TwoLines main={order.orderId} sub={order.barcode} /> },
    isLabStaff && { heading: t('clinic'), width: '11%', cell: (order) => <Text size="xs">{order.organization}</Text> },
    {
      heading: t('productAndDate'),
      nowrap: true,
      cell: (order) => <TwoLines main={productName(order.product)} sub={day(order.registeredAt)} />,
    },
    { heading: t('status'), width: 120, cell: (order) => <StatusBadges status={order.status} holds={order.holds} /> },
    { heading: t('outcome'), width: isLabStaff ? '32%' : '42%', cell: (order) => <Outcome order={order} /> },
    (can('READ_REPORTS') || can('READ_RESULTS')) && {
      heading: t('report'),
      cell: ({ orderId, finalVersion }) =>
        finalVersion != null && (
          <Button
            variant="default"
            size="compact-xs"
            aria-label={t('download', { orderId })}
            leftSection={<IconDownload size={13} />}
            loading={download.isPending && download.variables.orderId === orderId}
            onClick={() => download.mutate({ orderId, version: finalVersion, status: 'final', language, type: 'pdf' })}
          >
            PDF
          </Button>
        ),
    },
  ];

  return (
    <>
      <Failure error={download.error} />
      <DataTable label={t('title')} columns={columns} rows={rows} rowKey={(order) => order.orderId} minWidth={880} />
    </>
  );
}

function Outcome({ order }: { order: OrderRow }) {
  const t = useTexts();
  const { day } = useFormat();
  const { headline, work, failure, finalVersion } = order;
  const waits = isOpen(order) && !work && !failure && finalVersion == null;
  return (
    <>
      {headline && <HeadlineText headline={headline} size="xs" />}
      {finalVersion != null && (isBeingAmended(order) || finalVersion > 1) && (
        <Text size="xs" c="orange">
          {isBeingAmended(order) ? t('amending') : t('amended', { version: finalVersion })}
        </Text>
      )}
      {work && <WorkProgress work={work} />}
      {failure && (
        <Text size="xs" lineClamp={2} lang="en">
          {failure}
        </Text>
      )}
      {waits && (
        <Text size="xs" c={isOverdue(order) ? 'orange' : 'dimmed'}>
          {t(isOverdue(order) ? 'overdue' : 'due', { date: day(order.dueAt) })}
        </Text>
      )}
    </>
  );
}
