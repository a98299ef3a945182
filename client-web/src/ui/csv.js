/** An apostrophe keeps a spreadsheet from running text as a formula. @param {string} text */
function textCell(text) {
  const inert = /^\s*[=+\-@]|^[\t\r\n]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/**
 * A row a tick, up to `lastTick`. A series that began later has empty cells until then.
 * @param {{name: string, unit: string, ticks: number[], values: number[]}[]} series @param {number} lastTick
 */
export function toCsv(series, lastTick) {
  const columns = series.map(({ ticks, values }) => new Map(ticks.map((tick, i) => [tick, values[i]])));
  const ticks = [...new Set(series.flatMap((each) => each.ticks))].filter((tick) => tick <= lastTick);
  const heading = ['tick', 'time (s)', ...series.map(({ name, unit }) => textCell(`${name} (${unit})`))];
  const rows = ticks
    .sort((a, b) => a - b)
    .map((tick) => [tick, (tick / 60).toFixed(6), ...columns.map((column) => column.get(tick) ?? '')]);
  return [heading, ...rows].map((row) => `${row.join(',')}\r\n`).join('');
}
