import { Anchor, Text, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';

import { api, page } from '@/shared/api/client';
import type { Imputation } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { orderPath } from '@/shared/paths';
import { share } from '@/shared/risk/rounding';
import { useCan } from '@/shared/session/user';
import { DataTable } from '@/shared/ui/data-table';
import { Dialog } from '@/shared/ui/dialog';
import { Facts } from '@/shared/ui/facts';
import { Loaded } from '@/shared/ui/loaded';

import { useMethodTexts } from './method-texts';

export function ImputationFacts({ orderId, imputation }: { orderId: string; imputation: Imputation }) {
  const t = useMethodTexts();
  const format = useFormat();
  const can = useCan();
  const [listing, list] = useDisclosure();
  const { number } = format;
  const { program, seed, threads, members, sites, quality, chromosomes, notImputed } = imputation;
  const skipped = [...new Set(notImputed.map(({ reason }) => reason))].map((reason) => {
    const names = notImputed.filter((one) => one.reason === reason).map(({ chromosome }) => chromosome);
    return `${names.join(', ')} (${t(`notImputed.${reason}`)})`;
  });
  const checked = t('quality.checked', {
    concordant: number(quality.concordant),
    hidden: number(quality.hidden),
    share: share(quality.concordant, quality.hidden, 1, format),
    heterozygous: number(quality.heterozygous),
    heterozygousConcordant: number(quality.heterozygousConcordant),
  });

  return (
    <>
      <Title order={3}>{t('imputation')}</Title>
      <Text size="sm">{t('imputation.text')}</Text>
      <Facts
        facts={[
          [t('typed'), t('typedOf', { typed: number(sites.typed), inPanel: number(sites.inPanel) })],
          [t('flipped'), sites.flipped > 0 && number(sites.flipped)],
          [t('dropped'), sites.dropped > 0 && number(sites.dropped)],
          [t('imputed'), number(sites.imputed)],
          [t('unsupported'), sites.unsupported > 0 && number(sites.unsupported)],
          [t('quality'), quality.hidden > 0 ? checked : t('quality.none')],
          [t('chromosomes'), chromosomes.join(', ')],
          [t('notImputed'), skipped.join('; ')],
          [t('batch'), members > 1 ? t('batch.together', { members }) : t('batch.alone')],
          [t('program'), t('program.run', { program, seed, threads })],
        ]}
      />
      {members > 1 && can('READ_RESULTS') && (
        <Anchor component="button" fz="sm" mr="auto" onClick={list.open}>
          {t('members')}
        </Anchor>
      )}
      {listing && <Members orderId={orderId} onClose={list.close} />}
    </>
  );
}

function Members({ orderId, onClose }: { orderId: string; onClose: () => void }) {
  const t = useMethodTexts();
  const members = useQuery({
    queryKey: ['imputationMembers', orderId],
    queryFn: () => page(api.GET('/getImputationMembers', { params: { query: { orderId } } })),
    gcTime: 0,
  });
  return (
    <Dialog title={t('members')} onClose={onClose}>
      <Loaded query={members}>
        {({ rows }) => (
          <DataTable
            label={t('members')}
            minWidth={0}
            rows={rows}
            rowKey={({ key }) => key}
            columns={[
              {
                heading: t('members.order'),
                cell: (member) =>
                  member.orderId && (
                    <Anchor component={Link} to={orderPath(member.orderId)} onClick={onClose}>
                      {member.orderId}
                    </Anchor>
                  ),
              },
              { heading: t('members.barcode'), cell: ({ barcode }) => barcode ?? '–' },
            ]}
          />
        )}
      </Loaded>
    </Dialog>
  );
}
