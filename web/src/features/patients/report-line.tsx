import { Badge, Button, Group, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';

import type { ReportVersion } from '@/shared/api/types';
import { LANGUAGE_NAMES, LANGUAGES } from '@/shared/i18n/i18n';
import { useReportDownload } from '@/shared/orders/report-files';
import { SignedBy } from '@/shared/orders/signed-by';
import { Failure } from '@/shared/ui/failure';

import { useTexts } from './texts';

const COLORS = { draft: 'orange', final: 'petrol', superseded: 'gray', withdrawn: 'red' };

export function ReportLine({ report }: { report: ReportVersion }) {
  const t = useTexts();
  const download = useReportDownload();
  const { orderId, version, status, amendmentReason, withdrawalReason } = report;
  return (
    <div>
      <Group gap="xs">
        <Text size="sm">{t('report.version', { version })}</Text>
        <Badge color={COLORS[status]} mr="auto">
          {t(`report.${status}`)}
        </Badge>
        {status !== 'withdrawn' &&
          LANGUAGES.map((language) => (
            <Button
              key={language}
              variant="default"
              size="compact-xs"
              aria-label={t('report.download', { language: LANGUAGE_NAMES[language], version, orderId })}
              leftSection={<IconDownload size={13} />}
              loading={download.isPending && download.variables.language === language}
              onClick={() => download.mutate({ ...report, language, type: 'pdf' })}
            >
              PDF, {LANGUAGE_NAMES[language]}
            </Button>
          ))}
      </Group>
      <SignedBy report={report} />
      {amendmentReason && <Text size="xs">{t('report.amended', { reason: amendmentReason })}</Text>}
      {withdrawalReason && (
        <Text size="xs" c="red">
          {t('report.withdrawal', { reason: withdrawalReason })}
        </Text>
      )}
      <Failure error={download.error} />
    </div>
  );
}
