import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import { IconCircleCheckFilled, IconCircleDashed } from '@tabler/icons-react';
import { Link } from 'react-router';

import { Loaded } from '@/shared/ui/loaded';
import { Section } from '@/shared/ui/section';
import { TwoLines } from '@/shared/ui/two-lines';

import { useLabSettings } from './queries';
import { ScoreSources } from './score-sources';
import { missingSteps, STEP_PATHS, STEPS } from './setup-steps';
import { useSetupTexts } from './setup-texts';
import type { Setup } from './types';

export function SetupChecklist() {
  return <Loaded query={useLabSettings()}>{({ setup }) => <Checklist setup={setup} />}</Loaded>;
}

function Checklist({ setup }: { setup: Setup }) {
  const t = useSetupTexts();
  const missing = missingSteps(setup);
  const progress = t('progress', { done: STEPS.length - missing.length, total: STEPS.length });
  return (
    <Section title={t('title')} aside={<Text size="sm">{progress}</Text>}>
      <Stack component="ol" gap="sm" m={0} p={0} maw={820}>
        {STEPS.map((step) => (
          <Group key={step} component="li" wrap="nowrap" gap="sm" mih={38}>
            {setup[step] ? (
              <IconCircleCheckFilled title={t('done')} color="var(--aps-chart)" />
            ) : (
              <IconCircleDashed title={t('toDo')} color="var(--mantine-color-dimmed)" />
            )}
            <TwoLines main={t(step)} sub={!setup[step] && t(`${step}.why`)} />
            {!setup[step] && (
              <Button
                component={Link}
                to={STEP_PATHS[step]}
                variant={step === missing[0] ? 'filled' : 'default'}
                size="xs"
                ml="auto"
                miw={200}
              >
                {t(`${step}.do`)}
              </Button>
            )}
          </Group>
        ))}
      </Stack>
      {missing.length === 0 && <Alert color="petrol">{t('ready')}</Alert>}
      {!setup.scoreInstalled && <ScoreSources />}
    </Section>
  );
}
