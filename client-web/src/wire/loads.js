import { readSeries } from '../codec/series.js';

/** @import { Reader } from '../codec/reader.js' */
/** @import { Load } from '../core/types.js' */

const LEVELS_PER_DOUBLING = 8;
const LINEAR_NEWTONS = 0.01;

/** @param {number} level */
const newtonsOf = (level) =>
  Math.sign(level) * LINEAR_NEWTONS * (2 ** (Math.abs(level) / LEVELS_PER_DOUBLING) - 1);

/** The section that tells what links and joints carry. */
export class LoadDecoder {
  /** Earlier snapshots keep theirs, so a change makes a copy. @type {Map<number, Load & {levels: number[]}>} */
  loads = new Map();

  /** @param {Reader} reader */
  read(reader) {
    const count = reader.varint();
    const [ids, upperIds, forces, limits] = [0, 1, 2, 3].map(() => readSeries(reader, count));
    const loads = (this.loads = new Map(this.loads));
    for (let i = 0; i < count; i++) {
      const id = (ids[i] >>> 0) + upperIds[i] * 2 ** 32;
      const before = loads.get(id)?.levels ?? [0, 0];
      const levels = [before[0] + forces[i], before[1] + limits[i]];
      if (levels[0] === 0 && levels[1] === 0) loads.delete(id);
      else loads.set(id, { force: newtonsOf(levels[0]), limit: newtonsOf(levels[1]) || Infinity, levels });
    }
  }
}
