import { Group, Radio, Text, TextInput } from '@mantine/core';
import type { GetInputPropsReturnType } from '@mantine/form';

export type FieldProps = GetInputPropsReturnType & { label?: string; description?: string; required?: boolean };

/** A few options, all in view. */
export function Choice({ options, ...field }: FieldProps & { options: Record<string, string> }) {
  return (
    <Radio.Group {...field} data-invalid={field.error ? true : undefined}>
      <Group gap="sm" mih={36}>
        {Object.entries(options).map(([value, label]) => (
          <Radio key={value} value={value} label={label} styles={{ label: { paddingInlineStart: 6 } }} />
        ))}
      </Group>
    </Radio.Group>
  );
}

/** Keeps the text as typed: number inputs swallow a decimal comma, or change with the mouse wheel. */
export function DecimalInput({ unit, ...field }: FieldProps & { unit?: string }) {
  return (
    <TextInput
      inputMode="decimal"
      autoComplete="off"
      rightSectionWidth={58}
      rightSectionPointerEvents="none"
      rightSection={
        unit && (
          <Text size="xs" c="dimmed">
            {unit}
          </Text>
        )
      }
      {...field}
    />
  );
}
