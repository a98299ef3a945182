import { withRoom } from '../core/arrays.js';
import { readSeries } from './series.js';

/** @import { Reader } from './reader.js' */

/** @typedef {{ values: Int32Array, changes: Int32Array }} Channel */

const [MOVE, STAY, DROP, ADD] = [0, 1, 2, 3];

/** @returns {Channel} */
const emptyChannel = () => ({ values: new Int32Array(0), changes: new Int32Array(0) });

/** A list of items with a few whole numbers each, every one predicted to change as it did last time. */
export class Tracks {
  count = 0;
  #spare = emptyChannel();
  /** @type {Int32Array} */
  #errors = new Int32Array(0);

  /** @param {number} channels */
  constructor(channels) {
    this.channels = Array.from({ length: channels }, emptyChannel);
  }

  /** @param {Reader} reader @param {boolean} keyframe */
  read(reader, keyframe) {
    if (!keyframe) return this.#readDifference(reader);
    this.count = reader.varint();
    for (const channel of this.channels) {
      channel.values = readSeries(reader, this.count, channel.values);
      channel.changes = readSeries(reader, this.count, channel.changes);
    }
  }

  /**
   * Turns some items' first two channels into positions, as they are and as they were one frame earlier.
   * @param {{ positions: Float64Array, previous: Float64Array }} out
   * @param {number} first
   * @param {number} count
   * @param {readonly number[]} origin
   * @param {number} step
   */
  place({ positions, previous }, first, count, origin, step) {
    const [{ values: xs, changes: dxs }, { values: ys, changes: dys }] = this.channels;
    const [left, bottom] = origin;
    for (let i = first; i < first + count; i++) {
      positions[2 * i] = left + xs[i] * step;
      positions[2 * i + 1] = bottom + ys[i] * step;
      previous[2 * i] = left + (xs[i] - dxs[i]) * step;
      previous[2 * i + 1] = bottom + (ys[i] - dys[i]) * step;
    }
  }

  /** @param {Reader} reader */
  #readDifference(reader) {
    const runs = [];
    const totals = [0, 0, 0, 0];
    for (let left = reader.varint(); left > 0; left--) {
      const run = reader.varint();
      runs.push(run);
      totals[run & 3] += run >>> 2;
    }
    if (totals[MOVE] + totals[STAY] + totals[DROP] !== this.count) {
      throw new RangeError('the frame does not follow the one before');
    }
    this.count += totals[ADD] - totals[DROP];
    for (let c = 0; c < this.channels.length; c++) {
      this.#errors = readSeries(reader, totals[MOVE] + totals[ADD], this.#errors);
      const next = this.#spare;
      next.values = withRoom(next.values, this.count);
      next.changes = withRoom(next.changes, this.count);
      follow(runs, this.channels[c], this.#errors, next);
      this.#spare = this.channels[c];
      this.channels[c] = next;
    }
  }
}

/** @param {number[]} runs @param {Channel} last @param {Int32Array} errors @param {Channel} next */
function follow(runs, { values: lastValues, changes: lastChanges }, errors, { values, changes }) {
  let [from, to, sent] = [0, 0, 0];
  for (const run of runs) {
    const [action, count] = [run & 3, run >>> 2];
    if (action === MOVE) {
      for (let i = 0; i < count; i++) {
        const change = (lastChanges[from + i] + errors[sent + i]) | 0;
        changes[to + i] = change;
        values[to + i] = lastValues[from + i] + change;
      }
    } else if (action !== DROP) {
      for (let i = 0; i < count; i++) {
        changes[to + i] = 0;
        values[to + i] = action === ADD ? errors[sent + i] : lastValues[from + i];
      }
    }
    if (action !== ADD) from += count;
    if (action !== DROP) to += count;
    if (action === MOVE || action === ADD) sent += count;
  }
}
