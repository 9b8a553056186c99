import { Paper } from '@mantine/core';

import type { Figures, Statistics } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { useProductName } from '@/shared/orders/names';
import { Empty } from '@/shared/ui/empty';

import { FigureSection, type Series } from './figure-section';
import { everyPeriod, MAX_PERIODS, type Span } from './periods';
import { useTexts } from './texts';
import type { Grouping } from './use-choices';
import { useDays } from './use-days';

type Count = 'registered' | 'signed' | 'open' | 'cancelled' | 'actionable' | 'failed' | 'rejected' | 'held' | 'amended';

/** Volume, turnaround and failures, by period, product or clinic. */
export function OrderFigures({ statistics, by, span }: { statistics: Statistics; by: Grouping; span: Span }) {
  const t = useTexts();
  const { number, date, month } = useFormat();
  const days = useDays();
  const productName = useProductName();

  const overTime = by !== 'product' && by !== 'clinic';
  const figures = overTime
    ? everyPeriod(statistics.byPeriod, span)
    : statistics[by === 'product' ? 'byProduct' : 'byClinic'];
  if (!figures) {
    return (
      <Paper>
        <Empty title={t('tooMany.title')} hint={t('tooMany.hint', { most: MAX_PERIODS })} />
      </Paper>
    );
  }
  const label = { day: date, week: date, month, product: productName, clinic: (name: string) => name || t('noClinic') }[
    by
  ];
  const table = {
    rows: figures.map((row) => ({ ...row, label: label(row.key) })),
    heading: t(by === 'week' ? 'weekOf' : by),
    newestFirst: overTime,
  };
  const bars = (name: Count | 'medianDays' | 'p90Days', color: Series<Figures>['color']) => ({
    name: t(name),
    color,
    value: (row: Figures) => row[name],
  });
  const column = (name: Count) => ({ heading: t(name), numeric: true, cell: (row: Figures) => number(row[name]) });

  return (
    <>
      <FigureSection
        {...table}
        title={t('volume')}
        means={t('volume.means')}
        series={[bars('registered', 'quiet'), bars('signed', 'main'), bars('open', 'warning')]}
        more={[column('cancelled'), column('actionable')]}
      />
      <FigureSection
        {...table}
        title={t('turnaround')}
        means={t('turnaround.means')}
        format={days}
        series={[bars('medianDays', 'main'), bars('p90Days', 'quiet')]}
        more={[
          {
            heading: t('onTime'),
            numeric: true,
            nowrap: true,
            cell: ({ onTime, signed }) =>
              signed > 0 ? t('onTimeOf', { onTime: number(onTime), signed: number(signed) }) : '–',
          },
          { heading: t('oldestOpenDays'), numeric: true, cell: (row) => days(row.oldestOpenDays) },
        ]}
      />
      <FigureSection
        {...table}
        title={t('failures')}
        means={t('failures.means')}
        series={[bars('failed', 'warning'), bars('rejected', 'other'), bars('held', 'main'), bars('amended', 'quiet')]}
        more={[column('registered')]}
      />
    </>
  );
}
