/** Barcodes as outlines, measured in modules. The encoder is large, so this file is loaded on demand. */

import { code128, datamatrix, type DrawingContext } from 'bwip-js/generic';

import type { BarcodeSymbol, Symbology } from './label-layout';

/** The encoder draws a matrix at two points to the module. */
const ENCODERS = { code128: { encode: code128, points: 1 }, datamatrix: { encode: datamatrix, points: 2 } };

const unused = () => undefined;

export function drawSymbol(symbology: Symbology, text: string): BarcodeSymbol {
  const { encode, points } = ENCODERS[symbology];
  const symbol = { width: 0, height: 1, path: '' };
  const drawing: DrawingContext<BarcodeSymbol> = {
    init(width, height) {
      symbol.width = width / points;
      if (symbology === 'datamatrix') symbol.height = height / points;
    },
    line(middle, _top, _sameMiddle, _bottom, width) {
      symbol.path += `M${middle - Math.ceil(width / 2)} 0h${width}v1h${-width}z`;
    },
    polygon(corners) {
      symbol.path += `M${corners.map(([x, y]) => `${x / points} ${y / points}`).join('L')}z`;
    },
    end: () => symbol,
    scale: () => null,
    measure: () => ({ width: 0, ascent: 0, descent: 0 }),
    hexagon: unused,
    ellipse: unused,
    fill: unused,
    text: unused,
  };
  return encode({ bcid: symbology, text, scale: 1 }, drawing);
}
