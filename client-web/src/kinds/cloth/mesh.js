import { everyNth } from '../../core/arrays.js';
import { untilTorn } from '../../core/topology.js';
import { tearsOf } from './tears.js';
import { DOWN, RIGHT, turned, weaveOf } from './weave.js';

/** @import { Segments } from '../../core/topology.js' */
/** @import { Body } from '../../core/types.js' */
/** @import { Patch } from './tears.js' */

/**
 * A cloth as a grid of every n-th thread, with all of its points where it is torn. A cell is named by its top left node.
 * @typedef {object} Mesh
 * @property {number} columns
 * @property {number} rows
 * @property {Uint32Array} points The body's point at each node.
 * @property {Float32Array} area Each cell's area at rest; 0 if there is a tear in it.
 * @property {Patch[]} patches What is whole of the cells that have a tear.
 * @property {Segments} threads Torn ones end at the rim.
 * @property {number[]} cells For each thread, the cell that lies below it or to its right.
 * @property {Segments} hem The threads along the cloth's four sides.
 */

/** @typedef {Pick<Mesh, 'columns' | 'rows' | 'points' | 'area'>} Grid */

const meshesOf = untilTorn(() => /** @type {Map<number, Mesh>} */ (new Map()));

/** @param {Body} cloth @param {number} stride */
export function meshOf(cloth, stride) {
  const meshes = meshesOf(cloth);
  if (!meshes.has(stride)) meshes.set(stride, buildMesh(cloth, stride));
  return /** @type {Mesh} */ (meshes.get(stride));
}

/** @param {Body} cloth @param {number} stride @returns {Mesh} */
function buildMesh(cloth, stride) {
  const weave = weaveOf(cloth);
  const [xs, ys] = [everyNth(cloth.columns, stride), everyNth(cloth.count / cloth.columns, stride)];
  const [columns, rows] = [xs.length, ys.length];
  const fineArea = weave.lengths[RIGHT] * weave.lengths[DOWN];
  const points = new Uint32Array(columns * rows);
  const area = new Float32Array(points.length);
  for (let row = 0, node = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, node++) {
      points[node] = ys[row] * cloth.columns + xs[column];
      if (row + 1 < rows && column + 1 < columns)
        area[node] = fineArea * (xs[column + 1] - xs[column]) * (ys[row + 1] - ys[row]);
    }
  }

  /** @type {Patch[]} */
  const patches = [];
  for (const torn of tearsOf(cloth).cells) {
    const [column, row] = [torn % cloth.columns, torn / cloth.columns].map((at) => Math.floor(at / stride));
    if (area[row * columns + column] === 0) continue;
    area[row * columns + column] = 0;
    for (let y = ys[row]; y < ys[row + 1]; y++) {
      for (let point = y * cloth.columns + xs[column], x = xs[column]; x < xs[column + 1]; x++, point++) {
        const corners = [point, point + 1, point + cloth.columns + 1, point + cloth.columns];
        if (weave.isWhole(point)) patches.push({ corners, area: fineArea });
      }
    }
  }
  const grid = { columns, rows, points, area };
  return { ...grid, patches, ...findThreads(cloth, grid) };
}

/** @param {Body} cloth @param {Grid} grid */
function findThreads(cloth, { columns, rows, points, area }) {
  const weave = weaveOf(cloth);
  const { vertices, specks } = tearsOf(cloth);
  /** @type {Segments[]} */
  const [threads, hem] = [0, 1].map(() => ({ ends: [], rest: [] }));
  /** @type {number[]} */
  const cells = [];
  /** @param {number} node @param {number} next @param {number} way @param {boolean} outermost */
  const addSpan = (node, next, way, outermost) => {
    const [from, to, step, rest] = [points[node], points[next], weave.steps[way], weave.lengths[way]];
    /** @param {number} a @param {number} b @param {number} length */
    const add = (a, b, length) => {
      threads.ends.push(a, b);
      threads.rest.push(length);
      cells.push(node);
      if (!outermost) return;
      hem.ends.push(a, b);
      hem.rest.push(length);
    };
    let reached = area[node] ? to : from;
    while (reached < to && weave.joins(reached, way)) reached += step;
    if (reached === to) return add(from, to, (rest * (to - from)) / step);
    /** It carries nothing, which a rest length of 0 shows. @param {number} point @param {number} towards */
    const addStub = (point, towards) => {
      if (!cloth.erased.has(point) && !specks.has(point)) add(point, vertices.stubEnd(point, towards), 0);
    };
    for (let point = from; point < to; point += step) {
      if (weave.joins(point, way)) {
        add(point, point + step, rest);
      } else {
        addStub(point, way);
        addStub(point + step, turned(way, 2));
      }
    }
  };
  for (let row = 0; row < rows; row++) {
    for (let node = row * columns; node < (row + 1) * columns - 1; node++)
      addSpan(node, node + 1, RIGHT, row === 0 || row === rows - 1);
  }
  for (let column = 0; column < columns; column++) {
    for (let node = column; node < points.length - columns; node += columns)
      addSpan(node, node + columns, DOWN, column === 0 || column === columns - 1);
  }
  return { threads, cells, hem };
}
