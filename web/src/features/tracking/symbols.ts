/** Barcodes as dark boxes, measured in modules. The encoder is large, so this file is loaded on demand. */

import { code128, datamatrix, type DrawingContext } from 'bwip-js/generic';

import type { BarcodeSymbol, Box, Symbology } from './label-layout';

type Corner = [x: number, y: number];

/** The encoder draws a matrix at two points to the module. */
const MATRIX_POINTS = 2;

const unused = () => undefined;

export function drawSymbol(symbology: Symbology, text: string): BarcodeSymbol {
  const size = { width: 0, height: 0 };
  const bars: Box[] = [];
  const outlines: Corner[][] = [];
  const drawing: DrawingContext<void> = {
    init: (width, height) => Object.assign(size, { width, height }),
    line: (middle, _top, _middle, _bottom, width) => bars.push([middle - Math.ceil(width / 2), 0, width, 1]),
    polygon: (corners) => outlines.push(corners.map(([x, y]) => [x / MATRIX_POINTS, y / MATRIX_POINTS])),
    scale: () => null,
    measure: () => ({ width: 0, ascent: 0, descent: 0 }),
    hexagon: unused,
    ellipse: unused,
    fill: unused,
    text: unused,
    end: unused,
  };
  ({ code128, datamatrix })[symbology]({ bcid: symbology, text, scale: 1 }, drawing);
  if (symbology === 'code128') return { width: size.width, height: 1, boxes: bars };

  const [width, height] = [size.width / MATRIX_POINTS, size.height / MATRIX_POINTS];
  // Along rows and along columns, so that no seam shows between neighbours when each box is drawn a little small.
  const mirrored = outlines.map((corners) => corners.map(([x, y]): Corner => [y, x]));
  const columns = darkRuns(mirrored, width).map(([top, left, length]): Box => [left, top, 1, length]);
  return { width, height, boxes: [...darkRuns(outlines, height), ...columns] };
}

/** In each row, the stretches between one crossing of an outline and the next. */
function darkRuns(outlines: Corner[][], rows: number): Box[] {
  const edges = outlines.flatMap((corners) =>
    corners.map(([x, from], at) => ({ x, from, to: corners.at(at - 1)?.[1] ?? from })),
  );
  return Array.from({ length: rows }, (_, row) =>
    edges
      .filter(({ from, to }) => from <= row !== to <= row)
      .map(({ x }) => x)
      .toSorted((a, b) => a - b)
      .flatMap((left, at, all): Box[] => (at % 2 === 0 ? [[left, row, (all[at + 1] ?? left) - left, 1]] : [])),
  ).flat();
}
