import { Text } from '@mantine/core';
import { IconUpload } from '@tabler/icons-react';
import { useDropzone } from 'react-dropzone';

import classes from './drop-zone.module.css';

interface Props {
  label: string;
  hint: string;
  /** Whether the chooser takes several files. A drop can always bring several. */
  multiple?: boolean;
  onDrop: (files: File[]) => void;
}

export function DropZone({ label, hint, multiple = false, onDrop }: Props) {
  const { getRootProps, getInputProps, isDragActive } = useDropzone({
    // The label opens the chooser, and the input inside it takes the keyboard.
    noClick: true,
    noKeyboard: true,
    onDrop: (files) => onDrop(files),
  });
  return (
    <label {...getRootProps({ className: classes.zone })} role={undefined} data-dragging={isDragActive}>
      <input {...getInputProps({ tabIndex: 0, 'aria-label': label, multiple })} />
      <IconUpload size={28} stroke={1.5} color="var(--aps-chart)" />
      <Text component="span" fw={500}>
        {label}
      </Text>
      <Text component="span" size="xs" c="dimmed">
        {hint}
      </Text>
    </label>
  );
}
