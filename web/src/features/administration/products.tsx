import { Badge } from '@mantine/core';
import { useState } from 'react';

import type { ScoreReference } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { useLanguage } from '@/shared/i18n/i18n';
import { useOrderOptions } from '@/shared/orders/queries';
import { DataTable } from '@/shared/ui/data-table';
import { Loaded } from '@/shared/ui/loaded';
import { Section } from '@/shared/ui/section';
import { TwoLines } from '@/shared/ui/two-lines';

import { useAdding } from './address';
import { AddButton, RowButton } from './buttons';
import { Hint } from './hint';
import { ProductDialog } from './product-dialog';
import { useProductTexts } from './product-texts';
import { useProducts, useReferences } from './queries';
import { useTexts } from './texts';
import type { Product } from './types';

export function Products() {
  const t = useProductTexts();
  const common = useTexts();
  const products = useProducts();
  const references = useReferences();
  const adding = useAdding();
  const [edited, setEdited] = useState<Product>();
  const close = () => (edited ? setEdited(undefined) : adding.close());

  return (
    <Section title={common('section.products')} aside={<AddButton label={t('add')} onClick={adding.open} />}>
      <Hint>{t('lead')}</Hint>
      <Loaded query={products}>
        {(all) => (
          <Loaded query={references}>
            {(scores) => (
              <>
                <ProductTable rows={all} scores={scores} onEdit={setEdited} />
                {(edited || adding.what) && (
                  <ProductDialog product={edited} all={all} scores={scores} onClose={close} />
                )}
              </>
            )}
          </Loaded>
        )}
      </Loaded>
    </Section>
  );
}

interface Props {
  rows: Product[];
  scores: ScoreReference[];
  onEdit: (product: Product) => void;
}

function ProductTable({ rows, scores, onEdit }: Props) {
  const t = useProductTexts();
  const common = useTexts();
  const { number, fixed } = useFormat();
  const nameField = useLanguage() === 'it' ? 'nameIt' : 'nameEn';
  const offered = useOrderOptions().data?.products;

  function pinned({ kind, referenceIds }: Product) {
    if (kind !== 'polygenic') return null;
    if (referenceIds.length === 0) return t('scores.all');
    return referenceIds
      .flatMap((id) => scores.filter(({ referenceId }) => referenceId === id))
      .map(({ name, version }) => <div key={name}>{t('scoreVersion', { name, version })}</div>);
  }

  function status({ code, active }: Product) {
    if (!active) return <Badge color="gray">{t('notOffered')}</Badge>;
    const uninterpreted = offered?.some((product) => product.code === code && !product.interpreted);
    return <TwoLines main={t('offered')} sub={uninterpreted && t('notInterpreted')} />;
  }

  return (
    <DataTable
      label={common('section.products')}
      rows={rows}
      rowKey={({ code }) => code}
      columns={[
        {
          heading: common('name'),
          cell: (row) => <TwoLines main={row[nameField]} sub={`${row.code} · ${t(`kind.${row.kind}`)}`} />,
        },
        { heading: t('scores'), cell: pinned },
        { heading: t('callRate'), numeric: true, cell: ({ minCallRate }) => `${number(minCallRate * 100, 4)}%` },
        { heading: t('turnaround'), numeric: true, cell: (row) => t('inDays', { count: row.turnaroundDays }) },
        {
          heading: t('price'),
          numeric: true,
          cell: ({ priceCents }) => (priceCents == null ? t('price.none') : fixed(priceCents / 100, 2)),
        },
        { heading: common('status'), cell: status },
        {
          heading: common('actions'),
          width: 100,
          cell: (row) => <RowButton label={common('edit')} of={row[nameField]} onClick={() => onEdit(row)} />,
        },
      ]}
    />
  );
}
