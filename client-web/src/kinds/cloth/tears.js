// What is left of a cloth's torn cells. As in marching squares, a cell is divided between the groups of its corners that
// are still joined, along lines through the places where its sides parted.
import { between, clamp, distance, minus, plus, times } from '../../core/geometry.js';
import { signedArea } from '../../core/outline.js';
import { untilTorn } from '../../core/topology.js';
import { RimVertices } from './rim-vertices.js';
import { noise, turned, weaveOf } from './weave.js';

/** @import { Segments } from '../../core/topology.js' */
/** @import { Vec2 } from '../../core/types.js' */
/** @import { Weave } from './weave.js' */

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

/** The corners of a cell, in its own frame. @type {Vec2[]} */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
const SIDES = [0, 1, 2, 3];
/** How far a tear is taken to go into the cell where it ends, in cells. */
const TIP_DEPTH = 0.4;
/** How far the teeth of a rip stand out, as a share of its length in the cell. */
const TOOTH_HEIGHT = 0.3;
/** A cloth with more torn cells than this gets no teeth and no shapes for its loose points, which would slow the page. */
const MAX_DETAILED_CELLS = 1500;

/** @param {Vec2} place @returns {Vec2} */
const withinCell = ([u, v]) => [clamp(u, 0, 1), clamp(v, 0, 1)];

class TornCell {
  /** @param {Weave} weave @param {number} point Its top left. */
  constructor(weave, point) {
    const { columns } = weave.cloth;
    this.weave = weave;
    this.points = [point, point + 1, point + columns + 1, point + columns];
    /** Where each side parted, if it did. */
    this.partings = this.points.map((corner, side) =>
      weave.joins(corner, side)
        ? undefined
        : between(CORNERS[side], CORNERS[turned(side, 1)], weave.kept(corner, side)),
    );
  }

  /** The corners that are still joined, each group clockwise. */
  groups() {
    const { weave, points, partings } = this;
    const diagonals = [weave.index.falling, weave.index.rising].map((links) => weave.holds(links[points[0]]));
    // Two that cross cannot each have a part of their own.
    if (diagonals[0] && diagonals[1]) return [SIDES];
    let labels = SIDES;
    const join = (/** @type {number} */ a, /** @type {number} */ b) =>
      (labels = labels.map((label) => (label === labels[b] ? labels[a] : label)));
    for (const side of SIDES) if (!partings[side]) join(side, turned(side, 1));
    for (const corner of [0, 1]) if (diagonals[corner]) join(corner, corner + 2);
    return [...new Set(labels)].map((label) => SIDES.filter((corner) => labels[corner] === label));
  }

  /** Where tears meet: on the line between two opposite sides, level with the partings of the others. @returns {Vec2} */
  junction() {
    const [top, right, bottom, left] = this.partings;
    const [u0, u1] = [(top ?? bottom ?? [0.5])[0], (bottom ?? top ?? [0.5])[0]];
    const [v0, v1] = [(left ?? right ?? [0, 0.5])[1], (right ?? left ?? [0, 0.5])[1]];
    const u = (u0 + (u1 - u0) * v0) / (1 - (u1 - u0) * (v1 - v0) || 1);
    return withinCell([u, v0 + (v1 - v0) * u]);
  }

  /** Where a tear ends that comes in through this side. It keeps the direction that it had in the cell before. @param {number} side */
  tip(side) {
    const { weave, points } = this;
    const entry = /** @type {Vec2} */ (this.partings[side]);
    const outwards = turned(side, 3);
    const offset = minus(CORNERS[side], CORNERS[outwards]);
    const before =
      weave.link(points[side], outwards) < 0
        ? []
        : new TornCell(weave, points[0] + weave.steps[outwards]).partings;
    const others = before.flatMap((place, i) =>
      place && i !== turned(side, 2) ? [plus(place, offset)] : [],
    );
    const from = others.length === 1 ? others[0] : plus(entry, offset);
    return withinCell(plus(entry, times(minus(entry, from), TIP_DEPTH / (distance(entry, from) || 1))));
  }

  /** Two teeth between the partings of these sides, the same from either rim; none if a blade made both. @param {number} out @param {number} back */
  teeth(out, back) {
    const { weave, points, partings } = this;
    if ([out, back].every((side) => weave.cloth.cuts[weave.link(points[side], side)])) return [];
    const [from, to] = [Math.min(out, back), Math.max(out, back)].map(
      (side) => /** @type {Vec2} */ (partings[side]),
    );
    const [du, dv] = minus(to, from);
    const teeth = [0, 1].map((tooth) => {
      const seed = 16 * points[0] + 2 * (out + back) + tooth;
      const height = TOOTH_HEIGHT * noise(seed) * (tooth === (points[0] & 1) ? 1 : -1);
      return withinCell(
        plus(between(from, to, (tooth + 0.5 + noise(~seed)) / 3), [-dv * height, du * height]),
      );
    });
    return out < back ? teeth : teeth.reverse();
  }
}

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
