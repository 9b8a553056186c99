import { Button, Group, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';

import { answer, api } from '@/shared/api/client';
import type { Build, UploadSample } from '@/shared/api/types';
import { refreshOrders } from '@/shared/orders/queries';
import { readDraft, saveDraft } from '@/shared/session/drafts';
import { ConfirmDialog } from '@/shared/ui/confirm-dialog';
import { Dialog } from '@/shared/ui/dialog';
import { Failure } from '@/shared/ui/failure';
import { Choice } from '@/shared/ui/fields';
import { Section } from '@/shared/ui/section';

import { AbsenceChoice } from './absence-choice';
import { MatchTable, sampleLabel } from './match-table';
import { type Corrections, plan, type Target } from './matching';
import { OrderSearch } from './order-search';
import { useTexts } from './texts';

interface Props {
  uploadId: string;
  samples: UploadSample[];
  onDiscarded: () => void;
}

export function MatchStep({ uploadId, samples, onDiscarded }: Props) {
  const t = useTexts();
  const queries = useQueryClient();
  const draft = `upload.${uploadId}`;
  const [corrections, setCorrections] = useState(() => (readDraft(draft) ?? {}) as Corrections);
  useEffect(() => saveDraft(draft, corrections), [draft, corrections]);
  const [build, setBuild] = useState<Build>();
  const [wholeGenome, setWholeGenome] = useState(() => samples.some(({ coverage }) => coverage === 'wholeGenome'));
  const [correcting, setCorrecting] = useState<UploadSample>();
  const [discarding, discardDialog] = useDisclosure();
  const { matches, toStart, leftOver, needsBuild, lacksRegions, assignments } = plan(samples, corrections);

  const confirm = useMutation({
    mutationFn: () =>
      answer(
        api.POST('/confirmUpload', {
          body: {
            uploadId,
            assignments,
            build: needsBuild ? build : undefined,
            wholeGenome: lacksRegions && wholeGenome,
          },
        }),
      ),
    onSuccess() {
      // Samples confirmed later may come from another file, so they are asked about anew.
      setBuild(undefined);
      setWholeGenome(false);
      // The button is below a whole plate, and the progress and any failures are above it.
      window.scrollTo({ top: 0 });
    },
    onSettled: () => refreshOrders(queries),
  });

  async function discard() {
    await answer(api.POST('/discardUpload', { body: { uploadId } }));
    onDiscarded();
    await refreshOrders(queries);
  }

  function correct({ uploadSampleId }: UploadSample, order: Target | null) {
    setCorrections({ ...corrections, [uploadSampleId]: order });
    setCorrecting(undefined);
  }

  return (
    <Section title={t('match.title')}>
      <MatchTable matches={matches} onCorrect={setCorrecting} />
      {needsBuild && (
        <Choice
          label={t('build.ask')}
          description={t('build.hint')}
          required
          options={{ GRCh37: 'GRCh37 (hg19)', GRCh38: 'GRCh38 (hg38)' }}
          value={build ?? ''}
          onChange={setBuild}
        />
      )}
      {lacksRegions && <AbsenceChoice wholeGenome={wholeGenome} onChange={setWholeGenome} />}
      <Failure error={confirm.error} />
      <Group gap="xs">
        <Button
          loading={confirm.isPending}
          disabled={toStart === 0 || (needsBuild && !build) || matches.some(({ clashes }) => clashes)}
          onClick={() => confirm.mutate()}
        >
          {t('confirm', { count: toStart })}
        </Button>
        <Button variant="default" disabled={confirm.isPending} onClick={discardDialog.open}>
          {t('discard')}
        </Button>
        {leftOver > 0 && (
          <Text size="sm" c="orange" ml="xs">
            {t('match.left', { count: leftOver })}
          </Text>
        )}
      </Group>

      {correcting && (
        <Dialog
          title={t('order.for', { sample: sampleLabel(correcting) })}
          size="lg"
          centered={false}
          yOffset={120}
          onClose={() => setCorrecting(undefined)}
        >
          <Stack>
            <OrderSearch onChoose={(order) => correct(correcting, order)} />
            <Button variant="default" mr="auto" onClick={() => correct(correcting, null)}>
              {t('order.none')}
            </Button>
          </Stack>
        </Dialog>
      )}
      {discarding && (
        <ConfirmDialog
          title={t('discard.title')}
          confirmLabel={t('discard')}
          danger
          action={discard}
          onClose={discardDialog.close}
        >
          {t('discard.text')}
        </ConfirmDialog>
      )}
    </Section>
  );
}
