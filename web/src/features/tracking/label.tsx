import type { Tube } from '@/shared/api/types';
import { useFormat } from '@/shared/i18n/format';
import { fullName } from '@/shared/orders/names';

import { type BarcodeSymbol, type Layout, outline, type Printer, STOCKS } from './label-layout';
import classes from './label.module.css';

const CSS_PIXELS_PER_INCH = 96;

interface Props {
  tube: Tube;
  symbol: BarcodeSymbol;
  layout: Layout;
  printer: Printer;
}

/** One label at its true size. The symbol holds the barcode and nothing else. */
export function Label({ tube, symbol, layout, printer: { dpi, stock, symbology } }: Props) {
  const { date } = useFormat();
  const [width, height] = STOCKS[stock];
  const dot = CSS_PIXELS_PER_INCH / dpi;
  const { text } = layout;
  return (
    // A little short of the page, whose size a driver rounds: a sliver over would feed a blank label.
    <figure className={classes.label} style={{ margin: 0, width: `${width}mm`, height: `${height - 0.5}mm` }}>
      {/* No viewBox: it would stretch the modules to a box that the browser rounds to its own pixels. */}
      <svg width="100%" height="100%" aria-hidden>
        <path d={outline(symbol, layout)} shapeRendering="crispEdges" transform={`scale(${dot})`} />
      </svg>
      <figcaption
        style={{
          left: text.left * dot,
          top: text.top * dot,
          width: text.width * dot,
          textAlign: symbology === 'code128' ? 'center' : 'left',
        }}
      >
        <b>{tube.barcode}</b>
        <div className={classes.name}>{fullName(tube)}</div>
        <div>{date(tube.dateOfBirth)}</div>
      </figcaption>
    </figure>
  );
}
