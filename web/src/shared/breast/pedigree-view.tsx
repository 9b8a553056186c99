import { Text } from '@mantine/core';

import type { Pedigree, PedigreeLayout, PedigreeMember } from '@/shared/api/types';
import { type Column, DataTable } from '@/shared/ui/data-table';
import { Folded } from '@/shared/ui/folded';
import { TwoLines } from '@/shared/ui/two-lines';

import { useKinName } from './kin-names';
import { PedigreeDrawing } from './pedigree-drawing';
import { usePedigreeTexts } from './pedigree-texts';
import { relation } from './relations';

/** The drawing, and the same facts in words. */
export function PedigreeView({ pedigree, layout }: { pedigree: Pedigree; layout: PedigreeLayout }) {
  const t = usePedigreeTexts();
  return (
    <>
      {pedigree.members.length === 1 && <Text size="sm">{t('alone')}</Text>}
      <PedigreeDrawing pedigree={pedigree} layout={layout} />
      <Folded summary={t('asTable')}>
        <FamilyTable pedigree={pedigree} />
      </Folded>
    </>
  );
}

const joined = (parts: (string | false | null | undefined)[], by: string) => parts.filter(Boolean).join(by);

/** The patient, and then those whose history counts most. */
const weight = ({ target, cancers, geneTests }: PedigreeMember) =>
  target ? 2 : Number(Boolean(cancers?.length || geneTests?.length));

function FamilyTable({ pedigree }: { pedigree: Pedigree }) {
  const t = usePedigreeTexts();
  const kinName = useKinName();

  function ageOf({ age, dead, target }: PedigreeMember) {
    if (age == null) return t(dead ? 'life.dead' : target ? 'life.ofOrder' : 'life.unknown');
    return dead ? t('life.diedAt', { age }) : age;
  }

  const columns: Column<PedigreeMember>[] = [
    {
      heading: t('person'),
      cell: (member) => {
        const { id, father, mother, sex, twin, ashkenazi } = member;
        const { kin, side } = relation(pedigree, member);
        const who = father && mother ? t('parents', { id, father, mother }) : id;
        const notes = [twin && t('twin', { mark: twin }), ashkenazi && t('ashkenazi')];
        return <TwoLines main={kinName(kin, sex, side)} sub={joined([who, t(`legend.${sex}`), ...notes], ' · ')} />;
      },
    },
    {
      heading: t('life'),
      nowrap: true,
      cell: (member) => (
        <TwoLines main={ageOf(member)} sub={member.birthYear != null && t('born', { year: member.birthYear })} />
      ),
    },
    {
      heading: t('cancers'),
      cell: ({ cancers = [], pathology = [] }) => {
        const diagnoses = cancers.map(({ cancer: code, age }) => {
          const cancer = t(`cancer.${code}`);
          return age == null ? t('cancers.ageUnknown', { cancer }) : t('cancers.at', { cancer, age });
        });
        const markers = pathology.map(({ marker, positive }) => marker + (positive ? '+' : '−'));
        return <TwoLines main={diagnoses.join('; ') || t('cancers.none')} sub={markers.join(' ')} />;
      },
    },
    {
      heading: t('tests'),
      cell: ({ geneTests = [] }) => {
        const results = (['homozygous', 'positive', 'negative'] as const).map((result) => {
          const genes = geneTests.filter((test) => test.result === result).map(({ gene }) => gene);
          return genes.length > 0 && t(`result.${result}`, { genes: genes.join(', ') });
        });
        return joined(results, '; ') || t('tests.none');
      },
    },
  ];
  const rows = pedigree.members.toSorted((a, b) => weight(b) - weight(a));
  return <DataTable label={t('asTable')} columns={columns} rows={rows} rowKey={({ id }) => id} />;
}
