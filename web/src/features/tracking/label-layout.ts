/** Where a symbol and its text go on a label. Measures are in printer dots, and modules are whole dots. */

export const SYMBOLOGIES = { code128: 'Code 128', datamatrix: 'Data Matrix' };
export const RESOLUTIONS = [203, 300, 600];
/** Width and height in millimetres. */
export const STOCKS = { '50x25': [50, 25], '40x20': [40, 20], '62x29': [62, 29], '76x25': [76, 25] } as const;

export type Symbology = keyof typeof SYMBOLOGIES;

export interface Printer {
  symbology: Symbology;
  dpi: number;
  stock: keyof typeof STOCKS;
}

export type Box = [left: number, top: number, width: number, height: number];

export interface BarcodeSymbol {
  /** In modules. Bars are one high, and are stretched to the label. */
  width: number;
  height: number;
  boxes: Box[];
}

export interface Layout {
  symbol: { left: number; top: number; moduleWidth: number; moduleHeight: number };
  text: { left: number; top: number; width: number };
}

const MARGIN_MM = 1.5;
const BAR_MODULE_MM = 0.25;
const BAR_QUIET_MODULES = 10;
/** Four lines: the barcode, two for the name, and the birth date. */
const TEXT_HEIGHT_MM = 12;
const MIN_TEXT_WIDTH_MM = 25;
/** The larger is used where it fits. */
const MATRIX_MODULES_MM = [0.5, 0.35];
const MATRIX_QUIET_MODULES = 2;

/** Undefined when the symbol does not fit: shrunk to fit, it would scan only sometimes. */
export function layOut(symbol: BarcodeSymbol, { symbology, dpi, stock }: Printer): Layout | undefined {
  const dots = (mm: number) => Math.round((mm * dpi) / 25.4);
  const [width, height, margin] = [dots(STOCKS[stock][0]), dots(STOCKS[stock][1]), dots(MARGIN_MM)];

  if (symbology === 'code128') {
    const moduleWidth = dots(BAR_MODULE_MM);
    const left = Math.floor((width - symbol.width * moduleWidth) / 2);
    const textTop = height - dots(TEXT_HEIGHT_MM + 1);
    if (left < BAR_QUIET_MODULES * moduleWidth) return undefined;
    return {
      symbol: { left, top: margin, moduleWidth, moduleHeight: textTop - margin - dots(0.5) },
      text: { left: margin, top: textTop, width: width - 2 * margin },
    };
  }

  for (const module of MATRIX_MODULES_MM.map(dots)) {
    const quiet = Math.max(margin, MATRIX_QUIET_MODULES * module);
    const top = Math.floor((height - symbol.height * module) / 2);
    const textLeft = symbol.width * module + 2 * quiet;
    const textWidth = width - textLeft - margin;
    if (top >= quiet && textWidth >= dots(MIN_TEXT_WIDTH_MM)) {
      return {
        symbol: { left: quiet, top, moduleWidth: module, moduleHeight: module },
        text: { left: textLeft, top: Math.floor((height - dots(TEXT_HEIGHT_MM)) / 2), width: textWidth },
      };
    }
  }
  return undefined;
}

/** Some printers ink every dot that a shape touches, so an edge exactly between two dots would widen its bar. */
const INSET_DOTS = 0.25;

/** The symbol as an SVG path, in dots. */
export function outline({ boxes }: BarcodeSymbol, { symbol: { left, top, moduleWidth, moduleHeight } }: Layout) {
  const paths = boxes.map(([x, y, width, height]) => {
    const [across, down] = [width * moduleWidth - 2 * INSET_DOTS, height * moduleHeight - 2 * INSET_DOTS];
    return `M${left + x * moduleWidth + INSET_DOTS} ${top + y * moduleHeight + INSET_DOTS}h${across}v${down}h${-across}z`;
  });
  return paths.join('');
}
