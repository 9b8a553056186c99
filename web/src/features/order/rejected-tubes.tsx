import type { RejectedSpecimen } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { Section } from '@/shared/ui/section';
import { TwoLines } from '@/shared/ui/two-lines';

import { useTexts } from './texts';

export function RejectedTubes({ tubes }: { tubes: RejectedSpecimen[] }) {
  const t = useTexts();
  const { dateTime } = useFormat();
  if (tubes.length === 0) return null;
  return (
    <Section title={t('rejected')}>
      {tubes.map(({ barcode, reason, rejectedAt }) => (
        <TwoLines
          key={rejectedAt}
          main={t(`reason.${reason}`)}
          sub={`${barcode ?? t('rejected.noBarcode')} · ${dateTime(rejectedAt)}`}
        />
      ))}
    </Section>
  );
}
