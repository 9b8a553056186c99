import { Alert, Box, Button, Flex, SegmentedControl, Stack, Text, Textarea } from '@mantine/core';
import { IconDownload, IconSignature } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useCallback, useState } from 'react';

import { api } from '@/shared/api/client';
import { saveFile } from '@/shared/api/download';
import type { OrderDetails, ReportVersion } from '@/shared/api/types';
import { LANGUAGE_NAMES, LANGUAGES, useLanguage } from '@/shared/i18n/i18n';
import { HeadlineText } from '@/shared/orders/headline';
import { useIdentify } from '@/shared/orders/names';
import { fetchReport, type ReportFile, reportFileName } from '@/shared/orders/report-files';
import { useCan, useUser } from '@/shared/session/user';
import { Dialog } from '@/shared/ui/dialog';
import { Failure } from '@/shared/ui/failure';
import { Loaded } from '@/shared/ui/loaded';

import { useTexts } from './texts';
import { useOrderChange } from './use-order-change';

interface Props {
  order: OrderDetails;
  report: ReportVersion;
  onClose: () => void;
}

/** The exact PDF of one version and, for a draft, the way to sign it. */
export function ReportDialog({ order, report, onClose }: Props) {
  const t = useTexts();
  const can = useCan();
  const identify = useIdentify();
  const [language, setLanguage] = useState(useLanguage());
  const file: ReportFile = { ...report, language, type: 'pdf' };
  const pdf = useQuery({
    queryKey: ['report', file],
    queryFn: () => fetchReport(file),
    staleTime: Infinity,
    gcTime: 0,
  });
  const version = `${t('report.version', { version: report.version })} (${t(`report.${report.status}`)})`;

  return (
    <Dialog
      title={`${identify(order)} · ${version}`}
      size={1200}
      yOffset={34}
      closeOnClickOutside={false}
      onClose={onClose}
    >
      <Flex gap="md" direction={{ base: 'column', sm: 'row-reverse' }}>
        <Stack w={{ sm: 290 }} gap="sm">
          <SegmentedControl
            aria-label={t('report.language')}
            data={LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] }))}
            value={language}
            onChange={setLanguage}
          />
          <Button
            variant="default"
            leftSection={<IconDownload size={16} />}
            disabled={!pdf.data}
            onClick={() => pdf.data && saveFile(pdf.data, reportFileName(file))}
          >
            {t('report.downloadPdf')}
          </Button>
          <HeadlineText headline={report.headline} />
          {report.status === 'draft' && can('SIGN_REPORTS') && (
            <Signing order={order} report={report} shown={pdf.isSuccess} onClose={onClose} />
          )}
        </Stack>
        <Box flex={{ sm: 1 }} h="calc(100dvh - 150px)">
          <Loaded query={pdf}>{(content) => <PdfFrame key={language} content={content} />}</Loaded>
        </Box>
      </Flex>
    </Dialog>
  );
}

function PdfFrame({ content }: { content: Blob }) {
  const t = useTexts();
  const show = useCallback(
    (frame: HTMLIFrameElement) => {
      const url = URL.createObjectURL(content.slice(0, content.size, 'application/pdf'));
      frame.src = `${url}#navpanes=0&view=FitH`;
      return () => URL.revokeObjectURL(url);
    },
    [content],
  );
  if (!navigator.pdfViewerEnabled) return <Alert color="blue">{t('report.noViewer')}</Alert>;
  return (
    // oxlint-disable-next-line react/iframe-missing-sandbox -- browsers show no PDF in a sandbox
    <iframe ref={show} title={t('report.frame')} width="100%" height="100%" style={{ border: 0, display: 'block' }} />
  );
}

function Signing({ order, report: { orderId, version, checksum }, shown, onClose }: Props & { shown: boolean }) {
  const t = useTexts();
  const { user } = useUser();
  const change = useOrderChange();
  const [reason, setReason] = useState('');
  const amends = version > 1;
  const sign = useMutation({
    mutationFn: () =>
      change(api.POST('/signReport', { body: { orderId, checksum, reason: amends ? reason : undefined } })),
    onSuccess: onClose,
  });
  const stands = order.reports.some((other) => other.status === 'draft' && other.checksum === checksum);
  const obstacle = stands ? order.holds.length > 0 && t('sign.held') : sign.isIdle && t('sign.changed');

  return (
    <Stack gap="sm" mt="auto">
      {amends && (
        <Textarea
          label={t('sign.reason')}
          required
          rows={3}
          value={reason}
          onChange={(event) => setReason(event.currentTarget.value)}
        />
      )}
      {obstacle && <Alert color="orange">{obstacle}</Alert>}
      <Failure error={sign.error} />
      <Text size="xs" c="dimmed">
        {t('sign.as', { name: user })}
      </Text>
      <Button
        leftSection={<IconSignature size={18} />}
        loading={sign.isPending}
        disabled={!shown || !stands || Boolean(obstacle) || (amends && !reason.trim())}
        onClick={() => sign.mutate()}
      >
        {t('sign.submit')}
      </Button>
    </Stack>
  );
}
