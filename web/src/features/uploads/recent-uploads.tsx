import { Anchor, Badge, Group } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'react-router';

import { api, page } from '@/shared/api/client';
import type { UploadKind, UploadRow } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { IDLE_POLL_MS } from '@/shared/limits';
import { ORDERS_KEY } from '@/shared/orders/queries';
import { useOrderTexts } from '@/shared/orders/texts';
import { type Column, DataTable } from '@/shared/ui/data-table';
import { Empty } from '@/shared/ui/empty';
import { Loaded } from '@/shared/ui/loaded';
import { Paging } from '@/shared/ui/paging';
import { Section } from '@/shared/ui/section';
import { TwoLines } from '@/shared/ui/two-lines';

import { useFileNames } from './file-names';
import { useTexts } from './texts';

const PAGE_SIZE = 10;
const COLORS = {
  failed: 'red',
  unmatched: 'orange',
  matched: 'yellow',
  reading: 'blue',
  stored: 'gray',
  repeated: 'gray',
};
const STATES = Object.keys(COLORS) as (keyof typeof COLORS)[];

export function RecentUploads({ kind }: { kind: UploadKind }) {
  const t = useTexts();
  const orderText = useOrderTexts();
  const { dateTime } = useFormat();
  const fileNames = useFileNames();
  const [shown, setShown] = useState(1);
  const query = { kind, limit: PAGE_SIZE, offset: (shown - 1) * PAGE_SIZE };
  const uploads = useQuery({
    queryKey: [ORDERS_KEY, 'uploads', query],
    queryFn: () => page(api.GET('/searchUploads', { params: { query } })),
    placeholderData: keepPreviousData,
    refetchInterval: IDLE_POLL_MS,
  });

  const columns: Column<UploadRow>[] = [
    {
      heading: t('files'),
      cell: ({ uploadId, files }) => (
        <Anchor component={Link} to={{ search: `?${new URLSearchParams({ upload: uploadId })}` }}>
          {fileNames(files.map(({ name }) => name))}
        </Anchor>
      ),
    },
    {
      heading: t('uploaded'),
      cell: (upload) => <TwoLines main={dateTime(upload.uploadedAt)} sub={upload.uploadedBy} />,
    },
    {
      heading: t('samples'),
      cell: ({ counts }) => (
        <Group gap={4}>
          {STATES.filter((state) => counts[state] > 0).map((state) => (
            <Badge key={state} color={COLORS[state]}>
              {orderText(`sample.${state}`)}: {counts[state]}
            </Badge>
          ))}
        </Group>
      ),
    },
  ];

  return (
    <Section title={t('recent')}>
      <Loaded query={uploads}>
        {({ rows, total }) =>
          total === 0 ? (
            <Empty title={t('recent.empty')} hint={t('recent.hint')} />
          ) : (
            <div>
              <DataTable label={t('recent')} columns={columns} rows={rows} rowKey={({ uploadId }) => uploadId} />
              <Paging page={shown} pageSize={PAGE_SIZE} total={total} onChange={setShown} />
            </div>
          )
        }
      </Loaded>
    </Section>
  );
}
