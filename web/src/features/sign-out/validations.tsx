/** A director's word that a product works, after which its routine reports need no signature. */

import { Badge, Button, Group, List, Text, Textarea } from '@mantine/core';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';

import { answer, api } from '@/shared/api/client';
import type { components } from '@/shared/api/schema';
import { useFormat } from '@/shared/i18n/format';
import { useLanguage } from '@/shared/i18n/i18n';
import { IDLE_POLL_MS } from '@/shared/limits';
import { ConfirmDialog } from '@/shared/ui/confirm-dialog';
import { DataTable } from '@/shared/ui/data-table';
import { Loaded } from '@/shared/ui/loaded';
import { Section } from '@/shared/ui/section';
import { TwoLines } from '@/shared/ui/two-lines';

import { useValidationTexts } from './validation-texts';

type Product = components['schemas']['ProductValidation'];
type Task = { action: 'validate' | 'withdraw'; product: Product };

const KEY = ['validations'];
const GATES = ['routine', 'adjusted', 'breast', 'upload'] as const;

export function Validations() {
  const t = useValidationTexts();
  const { dateTime } = useFormat();
  const nameField = useLanguage() === 'it' ? 'nameIt' : 'nameEn';
  const [task, setTask] = useState<Task>();
  const products = useQuery({
    queryKey: KEY,
    queryFn: () => answer(api.GET('/getValidations')),
    refetchInterval: IDLE_POLL_MS,
  });

  function standing({ validation, current }: Product) {
    if (!validation) return t('signedByHand');
    return current ? (
      <Badge color="petrol">{t('validated')}</Badge>
    ) : (
      <TwoLines main={<Badge color="orange">{t('lapsed')}</Badge>} sub={t('lapsed.why')} />
    );
  }

  const record = ({ validation }: Product) =>
    validation && (
      <TwoLines
        main={<span style={{ overflowWrap: 'anywhere' }}>{validation.note}</span>}
        sub={`${validation.name} · ${dateTime(validation.validatedAt)} · APS ${validation.programVersion}`}
      />
    );

  function actions(product: Product) {
    const button = (action: Task['action']) => (
      <Button
        variant="default"
        size="compact-sm"
        aria-label={`${t(action)}: ${product[nameField]}`}
        onClick={() => setTask({ action, product })}
      >
        {t(action)}
      </Button>
    );
    return (
      <Group gap={6} wrap="nowrap" w="max-content">
        {!product.current && button('validate')}
        {product.validation && button('withdraw')}
      </Group>
    );
  }

  return (
    <Section title={t('title')}>
      <Text size="sm" c="dimmed">
        {t('lead')}
      </Text>
      <Loaded query={products}>
        {(rows) => (
          <DataTable
            label={t('title')}
            rows={rows}
            rowKey={({ code }) => code}
            columns={[
              { heading: t('product'), cell: (row) => <TwoLines main={row[nameField]} sub={row.code} /> },
              { heading: t('reports'), cell: standing },
              { heading: t('record'), cell: record },
              { heading: t('actions'), width: 180, cell: actions },
            ]}
          />
        )}
      </Loaded>
      {task && <ValidationDialog {...task} name={task.product[nameField]} onClose={() => setTask(undefined)} />}
    </Section>
  );
}

function ValidationDialog({ action, product, name, onClose }: Task & { name: string; onClose: () => void }) {
  const t = useValidationTexts();
  const queries = useQueryClient();
  const [note, setNote] = useState('');
  const validating = action === 'validate';

  async function act() {
    const body = { product: product.code };
    await answer(
      validating
        ? api.POST('/validateProduct', { body: { ...body, note } })
        : api.POST('/withdrawValidation', { body }),
    );
    await queries.invalidateQueries({ queryKey: KEY });
  }

  return (
    <ConfirmDialog
      title={t(`${action}.title`, { name })}
      confirmLabel={t(action)}
      disabled={validating && !note.trim()}
      action={act}
      onClose={onClose}
    >
      {t(`${action}.text`)}
      {validating && (
        <>
          <List size="sm">
            {GATES.map((gate) => (
              <List.Item key={gate}>{t(`gate.${gate}`)}</List.Item>
            ))}
          </List>
          {t('validate.lapses')}
          <Textarea
            label={t('note')}
            required
            data-autofocus
            rows={2}
            value={note}
            onChange={(event) => setNote(event.currentTarget.value)}
          />
        </>
      )}
    </ConfirmDialog>
  );
}
