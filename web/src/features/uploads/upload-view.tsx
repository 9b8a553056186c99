import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';

import { answer, api } from '@/shared/api/client';
import { useFormat } from '@/shared/i18n/format';
import { BUSY_POLL_MS, IDLE_POLL_MS } from '@/shared/limits';
import { ORDERS_KEY } from '@/shared/orders/queries';
import { Empty } from '@/shared/ui/empty';
import { Loaded } from '@/shared/ui/loaded';

import { useFileNames } from './file-names';
import { MatchStep } from './match-step';
import { awaitsConfirmation } from './matching';
import { isBusy, ProgressStep } from './progress-step';
import { RepeatNotice } from './repeat-notice';
import { useTexts } from './texts';

export function UploadView({ uploadId, onDiscarded }: { uploadId: string; onDiscarded: () => void }) {
  const t = useTexts();
  const { dateTime } = useFormat();
  const fileNames = useFileNames();
  const upload = useQuery({
    queryKey: [ORDERS_KEY, 'upload', uploadId],
    queryFn: () => answer(api.GET('/getUpload', { params: { query: { uploadId } } })),
    refetchInterval: ({ state }) => (state.data?.samples.some(isBusy) ? BUSY_POLL_MS : IDLE_POLL_MS),
  });

  return (
    <Loaded query={upload}>
      {({ samples, files, uploadedAt, uploadedBy }) => {
        const waiting = samples.filter(awaitsConfirmation);
        const confirmed = samples.filter((sample) => !awaitsConfirmation(sample) && sample.order);
        if (waiting.length + confirmed.length === 0)
          return <Empty title={t('withdrawn.title')} hint={t('withdrawn.hint')} />;
        return (
          <>
            <Text size="sm" c="dimmed" mt={-12}>
              {[fileNames(files.map(({ name }) => name)), dateTime(uploadedAt), uploadedBy].filter(Boolean).join(' · ')}
            </Text>
            <RepeatNotice files={files} />
            {confirmed.length > 0 && <ProgressStep samples={confirmed} />}
            {waiting.length > 0 && (
              <MatchStep
                uploadId={uploadId}
                samples={waiting}
                onDiscarded={() => confirmed.length > 0 || onDiscarded()}
              />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
