// The plots of a lesson's copies as one table, with a row for each sample.
import { unitOf } from '../../core/quantities.js';
import { BYTE_ORDER_MARK, csvRow, secondsCell, textCell } from '../csv.js';

/** @import { Quantity } from '../../tools/app.js' */

/** @typedef {{quantity: Quantity, column: string, name: string, ticks: number[], values: number[]}} Series */
/** @typedef {{run: number, series: Series[]}} Run */

const HEADING = [
  'copy',
  'room',
  'run',
  'series',
  'object',
  'id',
  'quantity',
  'unit',
  'tick',
  'time',
  'value',
];

/** It is marked as UTF-8 whatever follows, since most classes have a name that needs it. */
export const PLOTS_HEADING = BYTE_ORDER_MARK + csvRow(HEADING);

/** @param {{room: string, name: string}} copy @param {Run[]} runs */
export function plotRows(copy, runs) {
  const rows = runs.flatMap(({ run, series }) =>
    series.flatMap(({ quantity: { quantity, id = '' }, column, name, ticks, values }) => {
      const [who, what] = [
        [copy.name, copy.room],
        [column, name],
      ].map((texts) => texts.map(textCell));
      const start = [...who, run, ...what, id, quantity, unitOf(quantity)].join(',');
      return ticks.map((tick, i) => csvRow([start, tick, secondsCell(tick), values[i]]));
    }),
  );
  return rows.join('');
}
