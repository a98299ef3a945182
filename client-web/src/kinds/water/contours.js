// The outlines of a pool, by marching squares.
import { withRoom } from '../../core/arrays.js';
import { COLUMNS, cornerOf, DRY, FULL, SIDE, SURFACE } from './tiles.js';

/** @import { Bounds } from '../../core/types.js' */
/** @import { Pool } from './motion.js' */

/** A tile's cells also touch the first nodes of the tiles to its right and above it. */
const SPAN = SIDE + 1;
const NEIGHBOURS = [0, 1, COLUMNS, COLUMNS + 1];
/** Each node has an edge to the right and one upwards. */
const EDGES = 2 * SIDE * SIDE;
/** A cell's corners, counter-clockwise from the bottom left. Side i runs from corner i to the next. */
const CORNERS = [0, 1, SPAN + 1, SPAN];
const SURFACE_ROOT = Math.sqrt(SURFACE);

/** The roots of the levels round one tile's cells. Towards the outside those fall evenly, and so can be interpolated. */
const roots = new Float32Array(SPAN * SPAN);
/** For each edge that an outline crosses, the next one, and where it does. */
let nextEdges = new Int32Array(0);
let crossings = new Float64Array(0);

/** The stream cuts levels off, and a full node beside the surface usually has about this much. @param {number} level */
const unclamped = (level) => (level === FULL ? 18 : level);

/**
 * Blends two frames' levels by their squares. A plain mean would let a thin, fast film vanish half way.
 * @param {Uint8Array[]} now @param {Uint8Array[]} before @param {number} back
 */
function gatherLevels(now, before, back) {
  for (let y = 0; y < SPAN; y++) {
    for (let x = 0; x < SPAN; x++) {
      const tile = (x === SIDE ? 1 : 0) + (y === SIDE ? 2 : 0);
      const node = (y % SIDE) * SIDE + (x % SIDE);
      const to = unclamped(now[tile][node]);
      const from = unclamped(before[tile][node]);
      roots[y * SPAN + x] = Math.sqrt(to === from ? to : Math.sqrt(to * to + (from * from - to * to) * back));
    }
  }
}

/**
 * Links the crossings in one tile's cells, with the water on the left.
 * @param {number} key @param {number[]} firstEdges Of the tile and its neighbours. @param {number[]} starts
 */
function linkCrossings(key, firstEdges, starts) {
  const [left, bottom] = cornerOf(key);
  const edgeOf = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ side) => {
    const column = side === 1 ? x + 1 : x;
    const row = side === 2 ? y + 1 : y;
    const first = firstEdges[(column === SIDE ? 1 : 0) + (row === SIDE ? 2 : 0)];
    return first + 2 * ((row % SIDE) * SIDE + (column % SIDE)) + (side % 2);
  };
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      const cell = y * SPAN + x;
      let wet = 0;
      for (let corner = 0; corner < 4; corner++)
        if (roots[cell + CORNERS[corner]] > SURFACE_ROOT) wet |= 1 << corner;
      if (wet === 0 || wet === 15) continue;
      const isWet = (/** @type {number} */ corner) => (wet >> (corner % 4)) & 1;
      for (let side = 0; side < 4; side++) {
        if (!isWet(side) || isWet(side + 1)) continue;
        // Going on round the dry corners joins two wet ones that lie across, so a slanting film stays whole.
        let exit = side + 1;
        while (!isWet(exit + 1)) exit++;
        const from = roots[cell + CORNERS[side]];
        const along = (from - SURFACE_ROOT) / (from - roots[cell + CORNERS[(side + 1) % 4]]);
        const edge = edgeOf(x, y, side);
        nextEdges[edge] = edgeOf(x, y, exit % 4);
        crossings[2 * edge] = left + x + (side === 0 ? along : side === 2 ? 1 - along : side === 1 ? 1 : 0);
        crossings[2 * edge + 1] = bottom + y + (side === 1 ? along : side === 3 ? 1 - along : side / 2);
        starts.push(edge);
      }
    }
  }
}

/**
 * Closed outlines as flat lists of places in the grid, counter-clockwise round the water. Tiles out of view count as
 * dry, which closes the outlines there.
 * @param {Pick<Pool, 'tiles' | 'before' | 'back'>} pool @param {Bounds} view In the grid.
 */
export function contoursOf({ tiles, before, back }, view) {
  const isInView = (/** @type {number} */ key) => {
    const [x, y] = cornerOf(key);
    return x > view[0] - 2 * SIDE && y > view[1] - 2 * SIDE && x < view[2] + SIDE && y < view[3] + SIDE;
  };
  const frames = (back > 0 && before !== tiles ? [tiles, before] : [tiles]).map(
    (frame) => new Map([...frame].filter(([key]) => isInView(key))),
  );
  /** For each tile whose cells may be crossed, the number of its first edge. @type {Map<number, number>} */
  const firstEdges = new Map();
  for (const frame of frames) {
    for (const key of frame.keys()) {
      for (const step of NEIGHBOURS)
        if (!firstEdges.has(key - step)) firstEdges.set(key - step, firstEdges.size * EDGES);
    }
  }
  nextEdges = withRoom(nextEdges, firstEdges.size * EDGES);
  crossings = withRoom(crossings, 2 * firstEdges.size * EDGES);

  /** @type {number[]} */
  const starts = [];
  for (const key of firstEdges.keys()) {
    if (frames.every((frame) => NEIGHBOURS.every((step) => frame.get(key + step)?.share === 1))) continue;
    const [now, earlier = now] = frames.map((frame) =>
      NEIGHBOURS.map((step) => (frame.get(key + step) ?? DRY).levels),
    );
    gatherLevels(now, earlier, back);
    linkCrossings(
      key,
      NEIGHBOURS.map((step) => firstEdges.get(key + step) ?? 0),
      starts,
    );
  }

  const outlines = [];
  for (const start of starts) {
    const outline = [];
    for (let edge = start; nextEdges[edge] >= 0;) {
      outline.push(crossings[2 * edge], crossings[2 * edge + 1]);
      const next = nextEdges[edge];
      nextEdges[edge] = -1;
      edge = next;
    }
    if (outline.length > 0) outlines.push(outline);
  }
  return outlines;
}
