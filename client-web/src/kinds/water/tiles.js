// The sparse grid that the stream shows water on. Its nodes are one spacing apart, in square tiles.

/** @import { Bounds, Vec2 } from '../../core/types.js' */

export const SIDE = 8;
/** A tile's key is its row times this, plus its column. */
export const COLUMNS = 2 ** 16;
export const FULL = 15;
/** The level at which the surface is drawn. It lies a quarter of a spacing outside the water, and so inside a wall. */
export const SURFACE = 5.5;

/**
 * @typedef {object} Tile
 * @property {Uint8Array} levels Row by row from the bottom.
 * @property {number} share How much of it is water, up to 1.
 * @property {number} vx In spacings a second.
 * @property {number} vy
 * @property {number} owner The place among the world's waters of the one that has most of it.
 */

/** @typedef {Map<number, Tile>} Tiles By key. */
/** @typedef {{tiles: Tiles, origin: Vec2, spacing: number}} Grid */

/** @type {Tile} */
export const DRY = { levels: new Uint8Array(SIDE * SIDE), share: 0, vx: 0, vy: 0, owner: 0 };

/** The node at a tile's bottom left. @param {number} key @returns {Vec2} */
export const cornerOf = (key) => [(key % COLUMNS) * SIDE, Math.floor(key / COLUMNS) * SIDE];

/** @param {Tiles} tiles @param {number} x @param {number} y Those of a node. */
export const tileAt = (tiles, x, y) =>
  tiles.get(Math.floor(y / SIDE) * COLUMNS + Math.floor(x / SIDE)) ?? DRY;

/** Whether the node nearest to a place in the grid is under water. @param {Tiles} tiles @param {number} x @param {number} y */
export function isWet(tiles, x, y) {
  const [column, row] = [Math.round(x), Math.round(y)];
  return tileAt(tiles, column, row).levels[(row % SIDE) * SIDE + (column % SIDE)] > SURFACE;
}

/** @param {Grid} grid @param {readonly number[]} at In metres. @returns {Vec2} */
export const toGrid = ({ origin, spacing }, [x, y]) => [(x - origin[0]) / spacing, (y - origin[1]) / spacing];

/** In metres. @param {Grid} grid @param {number} key @returns {Bounds} */
export function tileBounds({ origin, spacing }, key) {
  const corner = cornerOf(key);
  return [-0.5, SIDE - 0.5].flatMap((side) => corner.map((node, i) => origin[i] + (node + side) * spacing));
}

/** A tile that has water within reach of a place. @param {Grid} grid @param {Vec2} at @param {number} reach In metres. */
export function wetTileNear(grid, at, reach) {
  const [x, y] = toGrid(grid, at);
  const own = tileAt(grid.tiles, Math.round(x), Math.round(y));
  if (isWet(grid.tiles, x, y)) return own;
  const nodes = reach / grid.spacing + 0.5;
  for (const [key, tile] of grid.tiles) {
    const [left, bottom] = cornerOf(key);
    if (Math.hypot(left - x, bottom - y) > nodes + 2 * SIDE) continue;
    const isNear = (/** @type {number} */ level, /** @type {number} */ i) =>
      level > SURFACE && Math.hypot(left + (i % SIDE) - x, bottom + Math.floor(i / SIDE) - y) <= nodes;
    if (tile.levels.some(isNear)) return tile;
  }
  return undefined;
}
