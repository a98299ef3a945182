import { drawChart } from '../render/chart.js';
import { toCsv } from './csv.js';
import { el, fill, setText } from './dom.js';
import { download } from './files.js';
import { reading } from './format.js';
import { Recorder } from './recorder.js';
import { onScene } from './view-options.js';
import { iconButton, part } from './widgets.js';

/** @import { Workbench } from '../tools/workbench.js' */
/** @import { Series } from './recorder.js' */

/** @param {Workbench} bench @param {Series[]} plot @param {() => void} remove @param {() => void} save */
function chart({ renderer }, plot, remove, save) {
  const names = plot.map(({ name }) => name).join(', ');
  const canvas = el('canvas', { role: 'img', 'aria-label': `Against time: ${names}` });
  const keys = plot.map(({ name }) => {
    const [swatch, value] = [el('i'), el('b')];
    return { swatch, value, element: el('span', { class: 'key' }, swatch, el('span', {}, name), value) };
  });
  const element = el(
    'figure',
    {},
    el(
      'figcaption',
      {},
      el('div', { class: 'keys' }, ...keys.map((key) => key.element)),
      iconButton('download', 'CSV', save, {
        class: 'quiet',
        title: 'Export the data of all plots as CSV',
        'aria-label': 'Export CSV',
      }),
      iconButton('close', 'Remove plot', remove),
    ),
    canvas,
  );
  const draw = (/** @type {number} */ tick) => {
    const { theme } = renderer;
    const curves = plot.map((series, i) => ({ ...series, color: theme.series[i % theme.series.length] }));
    drawChart(canvas, curves, tick, theme);
    curves.forEach(({ ticks, values, unit, color }, i) => {
      const value = values[ticks.findLastIndex((at) => at <= tick)];
      keys[i].swatch.style.background = color;
      setText(keys[i].value, `${value === undefined ? '–' : reading(value)} ${unit}`);
    });
  };
  return { element, draw };
}

/** @param {Workbench} bench */
export function mountPlots(bench) {
  const { session, renderer } = bench;
  const panel = part('plots');
  /** @type {ReturnType<typeof chart>[]} */
  let charts = [];
  let stale = true;
  let drawn = '';

  const save = () => {
    const text = toCsv(recorder.plots.flat(), session.latest?.tick ?? 0);
    download(bench, new Blob([text], { type: 'text/csv' }), '.csv');
  };
  const recorder = new Recorder(bench, () => {
    const without = (/** @type {Series[]} */ plot) => () =>
      recorder.keep(recorder.plots.filter((other) => other !== plot));
    charts = recorder.plots.map((plot) => chart(bench, plot, without(plot), save));
    fill(panel, ...charts.map(({ element }) => element));
    panel.hidden = charts.length === 0;
    stale = true;
  });

  bench.on('plot', (quantities) => {
    recorder.add(quantities);
    panel.scrollTo(panel.scrollWidth, 0);
  });
  onScene(bench, ({ plots = [] }) => {
    recorder.keep([]);
    for (const quantities of plots) recorder.add(quantities);
  });
  session.on('samples', () => (stale = true));
  bench.on('frame', () => {
    const tick = Math.ceil(bench.picture?.tick ?? 0);
    const now = `${tick} ${renderer.theme.dark} ${bench.camera.version}`;
    if (stale || now !== drawn) for (const { draw } of charts) draw(tick);
    [stale, drawn] = [false, now];
  });
}
