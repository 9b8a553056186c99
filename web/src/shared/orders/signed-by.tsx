import { Text } from '@mantine/core';

import type { ReportVersion } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';

import { useReportTexts } from './report-texts';

/** Who signed a version. An automatic signature never reads as a person's review. */
export function SignedBy({ report: { signedBy, signedAt, automatic } }: { report: ReportVersion }) {
  const t = useReportTexts();
  const { dateTime } = useFormat();
  if (!signedAt) return null;
  return (
    <Text size="xs" c={automatic ? undefined : 'dimmed'}>
      {t(automatic ? 'report.automatic' : 'report.signed', { name: signedBy ?? '', date: dateTime(signedAt) })}
    </Text>
  );
}
