import { Badge, Button, Group, Paper, Stack, Text, Textarea } from '@mantine/core';
import { IconEye, IconLock } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';

import { answer, api } from '@/shared/api/client';
import type { OrderDetails } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { IDLE_POLL_MS } from '@/shared/limits';
import { ORDERS_KEY } from '@/shared/orders/queries';
import { useOrderChange } from '@/shared/orders/use-order-change';
import { useUser } from '@/shared/session/user';
import { Failure } from '@/shared/ui/failure';
import { Choice } from '@/shared/ui/fields';
import { Loaded } from '@/shared/ui/loaded';
import { Section } from '@/shared/ui/section';
import { useDraftForm } from '@/shared/ui/use-draft-form';

import { useSharingTexts } from './sharing-texts';

const MAX_LENGTH = 5000;

const AudienceIcon = ({ shared }: { shared: boolean }) => (shared ? <IconEye size={14} /> : <IconLock size={14} />);

export function Comments({ order: { orderId } }: { order: OrderDetails }) {
  const t = useSharingTexts();
  const { dateTime } = useFormat();
  const isLabStaff = !useUser().organization;
  const comments = useQuery({
    queryKey: [ORDERS_KEY, 'comments', orderId],
    queryFn: () => answer(api.GET('/getTestComments', { params: { query: { orderId } } })),
    refetchInterval: IDLE_POLL_MS,
  });
  return (
    <Section title={t('comments')}>
      <Loaded query={comments}>
        {(all) =>
          all.length === 0 ? (
            <Text size="sm" c="dimmed">
              {t('comments.none')}
            </Text>
          ) : (
            all.map(({ commentId, author, writtenAt, text, visibleToClinic: shared }) => (
              <Paper key={commentId} component="article" p="xs" bg={shared ? undefined : 'var(--aps-canvas)'}>
                <Group gap="xs" justify="space-between" mb={4}>
                  <Text size="xs" c="dimmed">
                    {author} · {dateTime(writtenAt)}
                  </Text>
                  {isLabStaff && (
                    <Badge color={shared ? 'blue' : 'yellow'} leftSection={<AudienceIcon shared={shared} />}>
                      {t(shared ? 'comments.shared' : 'comments.internal')}
                    </Badge>
                  )}
                </Group>
                <Text size="sm" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
                  {text}
                </Text>
              </Paper>
            ))
          )
        }
      </Loaded>
      <NewComment orderId={orderId} isLabStaff={isLabStaff} />
    </Section>
  );
}

/** The lab's comments start as internal, each time: one that reached the clinic cannot be taken back. */
function NewComment({ orderId, isLabStaff }: { orderId: string; isLabStaff: boolean }) {
  const t = useSharingTexts();
  const change = useOrderChange();
  const { form, clear } = useDraftForm(`comment.${orderId}`, { text: '', audience: 'internal' }, () => ({}));
  const { text, audience } = form.values;
  const visibleToClinic = !isLabStaff || audience === 'shared';
  const add = useMutation({
    mutationFn: () => change(api.POST('/addTestComment', { body: { orderId, text, visibleToClinic } })),
    onSuccess: clear,
  });
  return (
    <form onSubmit={form.onSubmit(() => add.mutate())}>
      <Stack gap="xs">
        <Textarea
          label={t('comments.new')}
          rows={2}
          resize="vertical"
          maxLength={MAX_LENGTH}
          readOnly={add.isPending}
          {...form.getInputProps('text')}
        />
        <Failure error={add.error} />
        <Group justify={isLabStaff ? 'space-between' : 'flex-end'} align="flex-end" gap="xs">
          {isLabStaff && (
            <Choice
              label={t('comments.audience')}
              options={{ internal: t('comments.internal'), shared: t('comments.shared') }}
              {...form.getInputProps('audience')}
            />
          )}
          <Button
            type="submit"
            variant={visibleToClinic ? 'filled' : 'default'}
            leftSection={isLabStaff && <AudienceIcon shared={visibleToClinic} />}
            loading={add.isPending}
            disabled={!text.trim()}
          >
            {t(isLabStaff ? (visibleToClinic ? 'comments.toClinic' : 'comments.addInternal') : 'comments.toLab')}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
