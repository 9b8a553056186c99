import { Alert, Button, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { IconAlertTriangle, IconPrinter } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { createPortal } from 'react-dom';

import type { Tube } from '@/shared/api/types';
import { Dialog } from '@/shared/ui/dialog';
import { Loaded } from '@/shared/ui/loaded';

import { Label } from './label';
import { type BarcodeSymbol, layOut, type Printer, RESOLUTIONS, STOCKS, SYMBOLOGIES } from './label-layout';
import classes from './label.module.css';
import { useTexts } from './texts';

const USUAL_PRINTER: Printer = { symbology: 'code128', dpi: 203, stock: '50x25' };
const PREVIEWED = 3;

export function PrintDialog({ tubes, onClose }: { tubes: Tube[]; onClose: () => void }) {
  const t = useTexts();
  // The printer belongs to the bench, not to the user.
  const [printer, setPrinter] = useLocalStorage({
    key: 'aps.labelPrinter',
    defaultValue: USUAL_PRINTER,
    getInitialValueInEffect: false,
  });
  const symbols = useQuery({
    queryKey: ['labels', printer.symbology, tubes],
    async queryFn() {
      const { drawSymbol } = await import('./symbols');
      return tubes.map((tube) => ({ tube, symbol: drawSymbol(printer.symbology, tube.barcode ?? '') }));
    },
    staleTime: Infinity,
    gcTime: 0,
  });

  const setting = (name: keyof Printer, options: [value: string | number, label: string][]) => (
    <NativeSelect
      label={t(`print.${name}`)}
      data={options.map(([value, label]) => ({ value: String(value), label }))}
      value={printer[name]}
      onChange={(event) => setPrinter({ ...printer, [name]: options[event.currentTarget.selectedIndex]?.[0] })}
    />
  );

  return (
    <Dialog title={t('print', { count: tubes.length })} size={660} onClose={onClose}>
      <Stack>
        <Group grow>
          {setting('symbology', Object.entries(SYMBOLOGIES))}
          {setting(
            'stock',
            Object.entries(STOCKS).map(([stock, size]) => [stock, `${size.join(' × ')} mm`]),
          )}
          {setting(
            'dpi',
            RESOLUTIONS.map((dpi) => [dpi, `${dpi} dpi`]),
          )}
        </Group>
        <Loaded query={symbols}>{(drawn) => <Sheet drawn={drawn} printer={printer} />}</Loaded>
      </Stack>
    </Dialog>
  );
}

function Sheet({ drawn, printer }: { drawn: { tube: Tube; symbol: BarcodeSymbol }[]; printer: Printer }) {
  const t = useTexts();
  const laidOut = drawn.map((label) => ({ ...label, layout: layOut(label.symbol, printer) }));
  const tooLong = laidOut.filter(({ layout }) => !layout).map(({ tube }) => tube.barcode ?? '');
  if (tooLong.length > 0) {
    return (
      <Alert color="red" icon={<IconAlertTriangle />}>
        {t('print.tooLong', { count: tooLong.length, barcode: tooLong[0] ?? '' })}
      </Alert>
    );
  }

  const labels = laidOut.map(
    ({ tube, symbol, layout }) =>
      layout && <Label key={tube.sampleId} tube={tube} symbol={symbol} layout={layout} printer={printer} />,
  );
  const [width, height] = STOCKS[printer.stock];
  return (
    <>
      <Group gap="xs" className={classes.preview}>
        {labels.slice(0, PREVIEWED)}
        {labels.length > PREVIEWED && <Text size="sm">{t('print.more', { more: labels.length - PREVIEWED })}</Text>}
      </Group>
      <Group justify="space-between" wrap="nowrap">
        <Text size="xs" c="dimmed">
          {t('print.hint')}
        </Text>
        <Button flex="none" leftSection={<IconPrinter size={16} />} onClick={() => window.print()}>
          {t('print.confirm')}
        </Button>
      </Group>
      {createPortal(
        <div className={classes.sheet}>
          <style>{`@page { size: ${width}mm ${height}mm; margin: 0 }`}</style>
          {labels}
        </div>,
        document.body,
      )}
    </>
  );
}
