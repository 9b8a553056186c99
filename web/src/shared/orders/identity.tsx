import { Text } from '@mantine/core';
import type { ReactNode } from 'react';

import type { IdentityCheck, Sex } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { Facts } from '@/shared/ui/facts';

import { useReportTexts } from './report-texts';
import { useOrderTexts } from './texts';

interface Props {
  check: IdentityCheck | null | undefined;
  orderedSex: Sex;
}

interface Finding {
  label: string;
  text: string;
  /** A comparison that could not be made must not look like one that passed. */
  outcome: 'plain' | 'notAssessed' | 'mismatch';
}

const COLORS = { plain: undefined, notAssessed: 'orange', mismatch: 'red' };

function useFindings({ check, orderedSex }: Props): Finding[] {
  const t = useReportTexts();
  const orderText = useOrderTexts();
  const notAssessed = { text: t('identity.notAssessed'), outcome: 'notAssessed' } as const;
  if (!check) return [{ label: t('identity'), ...notAssessed }];

  const { geneticSex, earlierSamples, doubts } = check;
  const sex = orderedSex === 'unknown' ? 'alone' : geneticSex === orderedSex ? 'agrees' : 'differs';
  const earlier = earlierSamples ?? 'none';
  const findings: Finding[] = [
    geneticSex === 'unknown'
      ? { label: t('identity.sex'), ...notAssessed }
      : {
          label: t('identity.sex'),
          text: t(`identity.sex.${sex}`, { sex: orderText(`sex.${geneticSex}`) }),
          outcome: ({ alone: 'notAssessed', agrees: 'plain', differs: 'mismatch' } as const)[sex],
        },
    {
      label: t('identity.earlier'),
      text: t(`identity.earlier.${earlier}`),
      outcome: ({ none: 'plain', same: 'plain', different: 'mismatch', notAssessed: 'notAssessed' } as const)[earlier],
    },
  ];
  if (doubts.some(({ code }) => code === 'unexpectedTwin')) {
    findings.push({ label: t('identity.twin'), text: t('identity.twin.found'), outcome: 'mismatch' });
  }
  return findings;
}

function Verdict({ text, outcome }: Finding) {
  return (
    <Text span inherit c={COLORS[outcome]} fw={outcome === 'plain' ? undefined : 600}>
      {text}
    </Text>
  );
}

export function IdentityFacts(props: Props) {
  const t = useReportTexts();
  const { number } = useFormat();
  const findings = useFindings(props);
  const snps = props.check?.sharedSnps;
  return (
    <Facts
      facts={[
        ...findings.map((finding): [string, ReactNode] => [
          finding.label,
          <Verdict key={finding.label} {...finding} />,
        ]),
        [t('identity.snps'), snps != null && number(snps)],
      ]}
    />
  );
}

/** The same findings, small enough for a table's cell. */
export function IdentityLines(props: Props) {
  return useFindings(props).map((finding) => (
    <Text key={finding.label} size="xs">
      <Text span inherit c="dimmed">
        {finding.label}:
      </Text>{' '}
      <Verdict {...finding} />
    </Text>
  ));
}
