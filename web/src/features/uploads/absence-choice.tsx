import { Radio, Stack, Text } from '@mantine/core';

import { useTexts } from './texts';

interface Props {
  wholeGenome: boolean;
  onChange: (wholeGenome: boolean) => void;
}

/** What a position without a line means, in the files that came without a BED. */
export function AbsenceChoice({ wholeGenome, onChange }: Props) {
  const t = useTexts();
  return (
    <Radio.Group
      label={t('absence.ask')}
      value={wholeGenome ? 'wholeGenome' : 'listed'}
      onChange={(value) => onChange(value === 'wholeGenome')}
    >
      <Stack gap={8} mt={6} maw={760}>
        {(['listed', 'wholeGenome'] as const).map((value) => (
          <Radio key={value} value={value} label={t(`absence.${value}`)} description={t(`absence.${value}.hint`)} />
        ))}
        <Text size="xs" c="dimmed">
          {t('absence.bed')}
        </Text>
      </Stack>
    </Radio.Group>
  );
}
