import { Button, Group, Text } from '@mantine/core';

import type { UploadSample } from '@/shared/api/types';
import { fullName } from '@/shared/orders/names';
import { isOpen } from '@/shared/orders/progress';
import { useOrderTexts } from '@/shared/orders/texts';
import { type Column, DataTable } from '@/shared/ui/data-table';
import { TwoLines } from '@/shared/ui/two-lines';

import { useFileNames } from './file-names';
import type { Match } from './matching';
import { OrderLines } from './order-search';
import { useTexts } from './texts';

/** A file that could not be read has no sample name. */
export const sampleLabel = ({ name, fileNames }: UploadSample) => name || fileNames.join(', ');

export function SampleLines({ sample }: { sample: UploadSample }) {
  const fileNames = useFileNames();
  return <TwoLines main={sampleLabel(sample)} sub={sample.name && fileNames(sample.fileNames)} />;
}

/** By what the server proposed, so that a row stays in its place when it is corrected. */
const doubt = ({ sample }: Match) =>
  Number(!sample.order || Boolean(sample.unreadable) || sample.order.replacesGenotypes);

export function MatchTable({ matches, onCorrect }: { matches: Match[]; onCorrect: (sample: UploadSample) => void }) {
  const t = useTexts();
  const orderText = useOrderTexts();
  const columns: Column<Match>[] = [
    { heading: t('sample'), width: '22%', cell: ({ sample }) => <SampleLines sample={sample} /> },
    {
      heading: t('build'),
      nowrap: true,
      cell: ({ sample }) => sample.build ?? (!sample.unreadable && t('build.unknown')),
    },
    {
      heading: t('goesTo'),
      width: '42%',
      cell: ({ sample, order }) => (
        <Group justify="space-between" wrap="nowrap">
          {order ? (
            <OrderLines order={order} />
          ) : (
            <Text size="sm" c="orange" fw={500}>
              {orderText('sample.unmatched')}
            </Text>
          )}
          <Button size="compact-xs" variant="default" flex="none" onClick={() => onCorrect(sample)}>
            {t(order ? 'order.change' : 'order.choose')}
          </Button>
        </Group>
      ),
    },
    { heading: t('remarks'), width: '30%', cell: (match) => <Remarks match={match} /> },
  ];
  return (
    <DataTable
      label={t('samples')}
      columns={columns}
      rows={matches.toSorted((a, b) => doubt(b) - doubt(a))}
      rowKey={({ sample }) => sample.uploadSampleId}
      minWidth={760}
    />
  );
}

function Remarks({ match: { sample, order, corrected, clashes } }: { match: Match }) {
  const t = useTexts();
  const { unreadable: cause, order: proposed } = sample;
  const replaces = corrected
    ? order && order.status !== 'registered' && t('match.mayReplace')
    : sample.order?.replacesGenotypes && t('match.replaces');
  const remarks = [
    ['red', clashes && t('match.twice')],
    ['red', cause && (order ? t('match.unreadable', { cause }) : cause)],
    [
      'red',
      order &&
        proposed &&
        proposed.orderId !== order.orderId &&
        t('match.overruled', { patient: fullName(proposed), orderId: proposed.orderId }),
    ],
    ['orange', order && !isOpen(order) && t('match.amends')],
    ['orange', !cause && replaces],
    ['blue', sample.coverage === 'callable' && t('absence.callable')],
    ['dimmed', corrected ? t('match.byHand') : sample.problem !== cause && sample.problem],
  ] as const;
  return remarks.map(
    ([color, text]) =>
      text && (
        <Text key={text} size="xs" c={color}>
          {text}
        </Text>
      ),
  );
}
