/** Without it, Excel reads UTF-8 in the system's own code page. */
export const BYTE_ORDER_MARK = '\ufeff';

/** @param {unknown[]} cells */
export const csvRow = (cells) => `${cells.join(',')}\r\n`;

/** @param {number} tick */
export const secondsCell = (tick) => (tick / 60).toFixed(6);

/**
 * An apostrophe keeps a spreadsheet from running text as a formula. Those of many languages split at a semicolon or
 * a tab too, so a formula may start after any of them.
 * @param {string} text
 */
export function textCell(text) {
  const inert = text.replace(/(^|[,;\t\r\n])([ "]*)(?=[=+\-@])/g, "$1$2'").replace(/^[\t\r\n]/, "'$&");
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/**
 * A row a tick. A series has an empty cell where it has no sample.
 * @param {{name: string, unit: string, ticks: number[], values: number[]}[]} series
 */
export function toCsv(series) {
  const columns = series.map(({ ticks, values }) => new Map(ticks.map((tick, i) => [tick, values[i]])));
  const heading = ['tick', 'time (s)', ...series.map(({ name, unit }) => textCell(`${name} (${unit})`))];
  const rows = [...new Set(series.flatMap(({ ticks }) => ticks))]
    .sort((a, b) => a - b)
    .map((tick) => [tick, secondsCell(tick), ...columns.map((column) => column.get(tick) ?? '')]);
  const mark = /\P{ASCII}/u.test(`${heading}`) ? BYTE_ORDER_MARK : '';
  return mark + [heading, ...rows].map(csvRow).join('');
}
