import { readSeries } from '../../codec/series.js';
import { Tracks } from '../../codec/tracks.js';
import { reservePoints, resize, shiftBack } from '../../core/arrays.js';
import { NO_OBJECT } from '../shared/particle-system.js';
import { DRY, FULL, SIDE } from './tiles.js';

/** @import { Reader } from '../../codec/reader.js' */
/** @import { Frame, Motion, MotionDecoder } from '../kind.js' */
/** @import { Water } from '../water.js' */
/** @import { Grid, Tiles } from './tiles.js' */

/**
 * @typedef {object} PoolMotion
 * @property {Water} object The first of its waters.
 * @property {Tiles} before The tiles of one frame earlier.
 * @property {number} back The share of the way back to those.
 * @property {number} ticks Those that its last change took.
 * @property {{count: number, positions: Float64Array, previous: Float64Array}} drops In metres.
 */

/** @typedef {Grid & PoolMotion} Pool Waters that are alike, and so are drawn as one. */

const NODES = SIDE * SIDE;
const DROP_STEPS_PER_SPACING = 8;

/** Earlier snapshots keep their tiles, so a change makes copies. @param {Reader} reader @param {Tiles} before */
function readTiles(reader, before) {
  const keys = reader.indices();
  const [vx, vy, owners] = [0, 1, 2].map(() => readSeries(reader, keys.length));
  const count = reader.varint();
  const [gaps, changes] = [0, 1].map(() => readSeries(reader, count));
  const tiles = new Map(before);
  let [sent, node] = [0, gaps[0]];
  keys.forEach((key, i) => {
    const old = before.get(key) ?? DRY;
    let { levels, share } = old;
    if (sent < count && node < (i + 1) * NODES) {
      levels = levels.slice();
      for (; sent < count && node < (i + 1) * NODES; node += 1 + gaps[++sent])
        levels[node % NODES] += changes[sent];
      let sum = 0;
      for (let each = 0; each < NODES; each++) sum += levels[each];
      if (sum === 0) return void tiles.delete(key);
      share = sum / (FULL * NODES);
    }
    tiles.set(key, { levels, share, vx: old.vx + vx[i], vy: old.vy + vy[i], owner: old.owner + owners[i] });
  });
  return tiles;
}

class PoolDecoder {
  particles = 0;
  ticks = 0;
  /** @type {Tiles} */
  tiles = new Map();
  before = this.tiles;
  drops = new Tracks(2);
}

/** @returns {Pool} */
const emptyPool = () => ({
  object: NO_OBJECT,
  origin: [0, 0],
  spacing: 1,
  tiles: new Map(),
  before: new Map(),
  back: 0,
  ticks: 0,
  drops: { count: 0, positions: new Float64Array(0), previous: new Float64Array(0) },
});

/** @returns {MotionDecoder<Pool>} */
function createDecoder() {
  /** @type {Map<number, PoolDecoder>} */
  const pools = new Map();
  return {
    read(/** @type {Reader | undefined} */ reader, /** @type {Frame} */ frame) {
      for (const pool of pools.values()) pool.before = pool.tiles;
      while (reader && !reader.done) {
        const id = reader.varint();
        const pool = pools.get(id) ?? new PoolDecoder();
        pool.particles = reader.varint();
        if (pool.particles === 0) {
          pools.delete(id);
          continue;
        }
        pool.ticks = frame.keyframe ? 0 : frame.ticks;
        pool.tiles = readTiles(reader, pool.tiles);
        if (frame.keyframe) pool.before = pool.tiles;
        pool.drops.read(reader, frame.keyframe);
        pools.set(id, pool);
      }
    },
    fill(out, { objects, space }) {
      resize(out, pools.size, emptyPool);
      let particles = 0;
      [...pools]
        .sort(([a], [b]) => a - b)
        .forEach(([id, { tiles, before, ticks, drops, ...pool }], i) => {
          const object = /** @type {Water | undefined} */ (objects.get(id));
          if (!object?.spacing) throw new RangeError('the frame has a water that it has not described');
          const { spacing } = object;
          const origin = [0, 1].map((axis) => space.bounds[axis] - SIDE * spacing);
          const shown = Object.assign(out[i], { object, origin, spacing, tiles, before, ticks }).drops;
          reservePoints(shown, (shown.count = drops.count));
          drops.place(shown, 0, drops.count, origin, spacing / DROP_STEPS_PER_SPACING);
          particles += pool.particles;
        });
      return particles;
    },
  };
}

/** @type {Motion<Pool>} */
export const waterMotion = {
  section: 18,
  list: 'pools',
  createDecoder,
  emptyState: emptyPool,
  interpolate({ drops, ...pool }, share, out) {
    // A pool that was not sent stands still, but its drops keep the way that they last went, and so their shapes.
    const back = pool.before === pool.tiles ? 0 : share;
    const shown = Object.assign(out, pool, { back }).drops;
    reservePoints(shown, (shown.count = drops.count));
    shiftBack(drops.positions, drops.previous, 2 * drops.count, back, shown.positions, shown.previous);
  },
};
