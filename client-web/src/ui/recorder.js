import { words } from './format.js';

/** @import { Quantity, Workbench } from '../tools/workbench.js' */
/** @import { Snapshot } from '../wire/types.js' */

/** @typedef {{quantity: Quantity, name: string, unit: string, ticks: number[], values: number[], seen: boolean}} Series */

/** Ten minutes; the oldest tenth goes when it is full. */
const MAX_SAMPLES = 36_000;
const MAX_PLOTS = 4;

/** @type {Record<string, string>} */
const UNITS = { x: 'm', y: 'm', vx: 'm/s', vy: 'm/s', speed: 'm/s', tension: 'N' };

/** @param {Quantity} quantity @param {Snapshot | null} snapshot */
function nameOf({ quantity, id, point }, snapshot) {
  if (!id) return quantity === 'energy' ? 'Total' : words(quantity);
  const kind = snapshot?.objects.get(id)?.kind ?? 'object';
  return `${words(kind)} ${id}${['rope', 'cloth', 'soft_body'].includes(kind) ? ` point ${point ?? 0}` : ''} ${quantity}`;
}

/** @param {Quantity[]} quantities */
const keyOf = (quantities) =>
  quantities.map(({ quantity, id, point }) => `${quantity} ${id} ${point ?? 0}`).join();

/** Keeps the server's own samples of the plotted quantities, one a tick. */
export class Recorder {
  /** @type {Series[][]} */
  plots = [];
  #bench;
  #onChange;
  /** @type {{id: number, series: Series[]} | null} */
  #subscription = null;
  #work = Promise.resolve();

  /** @param {Workbench} bench @param {() => void} onChange Called when plots come or go. */
  constructor(bench, onChange) {
    this.#bench = bench;
    this.#onChange = onChange;
    const { session } = bench;
    session.on(
      'samples',
      ({ subscription, rows }) => subscription === this.#subscription?.id && this.#append(rows),
    );
    session.on('snapshot', (snapshot) => this.#followObjects(snapshot));
    session.on('connection', (state) => {
      this.#subscription = null;
      if (state === 'online') this.#resubscribe();
    });
  }

  /** @param {Quantity[]} quantities */
  add(quantities) {
    if (this.plots.some((plot) => keyOf(plot.map(({ quantity }) => quantity)) === keyOf(quantities))) return;
    const { latest } = this.#bench.session;
    const plot = quantities.map((quantity) => ({
      quantity,
      name: quantity.name ?? nameOf(quantity, latest),
      unit: UNITS[quantity.quantity] ?? 'J',
      ticks: [],
      values: [],
      seen: !quantity.id || Boolean(latest?.objects.has(quantity.id)),
    }));
    this.keep([...this.plots, plot].slice(-MAX_PLOTS));
  }

  /** @param {Series[][]} plots */
  keep(plots) {
    this.plots = plots;
    this.#onChange();
    this.#resubscribe();
  }

  /** A scene's plots may be known before its objects are. One whose object goes, goes too. @param {Snapshot} snapshot */
  #followObjects({ objects }) {
    const exists = (/** @type {Series} */ { quantity }) => !quantity.id || objects.has(quantity.id);
    if (this.plots.every((plot) => plot.every((series) => series.seen === exists(series)))) return;
    const left = this.plots.map((plot) => plot.filter((series) => exists(series) || !series.seen));
    for (const series of left.flat()) series.seen = exists(series);
    this.keep(left.filter((plot) => plot.length > 0));
  }

  #resubscribe() {
    const { session } = this.#bench;
    const swap = async () => {
      const [old, series] = [this.#subscription, this.plots.flat().filter(({ seen }) => seen)];
      if (old?.series.length === series.length && series.every((each, i) => each === old.series[i])) return;
      // The old one runs until the new one does, so that no tick is missed.
      const quantities = series.map(({ quantity }) => quantity);
      const reply = series.length > 0 && (await session.call('subscribe', { quantities }));
      this.#subscription = reply ? { id: reply.subscription, series } : null;
      if (old) await session.call('unsubscribe', { subscription: old.id });
    };
    // A refusal means that the connection or an object has gone, and either leads back here.
    this.#work = this.#work.then(swap).catch(() => {});
  }

  /** @param {(number | null)[][]} rows */
  #append(rows) {
    this.#subscription?.series.forEach(({ ticks, values }, column) => {
      for (const row of rows) {
        const [tick, value] = [Number(row[0]), row[column + 2]];
        // After a reset or a seek, what lay ahead never happened.
        ticks.length = values.length = ticks.findLastIndex((earlier) => earlier < tick) + 1;
        if (value === null) continue;
        ticks.push(tick);
        values.push(value);
      }
      if (ticks.length <= MAX_SAMPLES) return;
      const excess = ticks.length - 0.9 * MAX_SAMPLES;
      for (const list of [ticks, values]) list.splice(0, excess);
    });
  }
}
