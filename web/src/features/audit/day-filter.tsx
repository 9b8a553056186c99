import { TextInput } from '@mantine/core';
import { useEffect, useRef } from 'react';

interface Props {
  label: string;
  day: string;
  onChange: (day: string) => void;
}

/** Keeps its own text: a date that is set from outside while it is being typed loses the digits typed so far. */
export function DayFilter({ label, day, onChange }: Props) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = day;
  }, [day]);
  return (
    <TextInput
      ref={input}
      type="date"
      label={label}
      max="9999-12-31"
      defaultValue={day}
      // On its way to 2026, the year is 0002, 0020 and 0202.
      onChange={({ currentTarget: { value } }) => value.startsWith('0') || onChange(value)}
    />
  );
}
