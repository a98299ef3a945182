// What is left of a cloth's torn cells. As in marching squares, a cell is divided between the groups of its corners that
// are still joined, along lines through the places where its sides parted.
import { signedArea } from '../../core/outline.js';
import { untilTorn } from '../../core/topology.js';
import { RimVertices } from './rim-vertices.js';
import { CORNERS, TornCell } from './torn-cell.js';
import { turned, weaveOf } from './weave.js';

/** @import { Segments } from '../../core/topology.js' */
/** @import { Vec2 } from '../../core/types.js' */

/** @typedef {{corners: number[], area: number}} Patch A polygon of points and rim vertices, and its area at rest. */

/**
 * @typedef {object} Tears
 * @property {number[]} cells The top left point of each cell that has a torn side.
 * @property {RimVertices} vertices
 * @property {Patch[]} patches
 * @property {Segments} rim The torn edges.
 * @property {number[]} rimArms For each segment of those, an arm that tells whether the tear has opened there.
 * @property {Set<number>} specks Loose points that are drawn as plain squares.
 */

/** A cloth with more torn cells than this gets no teeth and no shapes for its loose points, which would slow the page. */
const MAX_DETAILED_CELLS = 800;

/** Adds each group's part of a cell, and its rims. @param {TornCell} cell @param {boolean} detailed @param {Tears} tears */
function addPatches(cell, detailed, { vertices, patches, rim, rimArms, specks }) {
  const { weave, points, partings } = cell;
  const groups = cell.groups();
  // A shear link that holds alone keeps a band between two tears, which then do not meet.
  const meet = groups.length > 2 && !groups.some(([a, b]) => b - a === 2);
  /** The way through the cell from one side's parting to another's. @param {number} out @param {number} back */
  const wayThrough = (out, back) =>
    out === back ? [cell.tip(out)] : meet ? [cell.junction()] : detailed ? cell.teeth(out, back) : [];

  for (const group of groups) {
    if (weave.cloth.erased.has(points[group[0]]) || specks.has(points[group[0]])) continue;
    /** @type {[number[], Vec2[]]} */
    const [corners, places] = [[], []];
    group.forEach((corner, i) => {
      corners.push(points[corner]);
      places.push(CORNERS[corner]);
      const parting = partings[corner];
      if (!parting) return;
      const next = group[(i + 1) % group.length];
      const back = turned(next, 3);
      const through = wayThrough(corner, back);
      const edge = [
        vertices.stubEnd(points[corner], corner),
        ...through.map((place) => vertices.inCell(points, [corner, next], place)),
        vertices.stubEnd(points[next], turned(next, 1)),
      ];
      corners.push(...edge);
      places.push(parting, ...through, /** @type {Vec2} */ (partings[back]));
      for (let end = 1; end < edge.length; end++) {
        rim.ends.push(edge[end - 1], edge[end]);
        rim.rest.push(0);
        rimArms.push(vertices.arm(points[corner], corner));
      }
    });
    patches.push({ corners, area: signedArea(places) * weave.lengths[0] * weave.lengths[1] });
  }
}

export const tearsOf = untilTorn((cloth) => {
  const weave = weaveOf(cloth);
  const { count, columns, erased } = cloth;
  /** @type {Tears} */
  const tears = {
    cells: [],
    vertices: new RimVertices(weave),
    patches: [],
    rim: { ends: [], rest: [] },
    rimArms: [],
    specks: new Set(),
  };
  if (!cloth.intact.includes(0)) return tears;
  for (let point = 0; point < count - columns; point++) {
    if ((point + 1) % columns !== 0 && !weave.isWhole(point)) tears.cells.push(point);
  }
  const anyLeft = (/** @type {number} */ point) =>
    [0, 1, columns, columns + 1].some((step) => !erased.has(point + step) && !tears.specks.has(point + step));
  const detailed = tears.cells.filter(anyLeft).length <= MAX_DETAILED_CELLS;
  if (!detailed) {
    const held = new Uint8Array(count);
    cloth.links.forEach((point, end) => (held[point] |= cloth.intact[end >> 1]));
    held.forEach((isHeld, point) => isHeld || erased.has(point) || tears.specks.add(point));
  }
  for (const point of tears.cells.filter(anyLeft)) addPatches(new TornCell(weave, point), detailed, tears);
  return tears;
});
