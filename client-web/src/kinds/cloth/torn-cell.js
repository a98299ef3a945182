import { between, clamp, cross, dot, minus, plus, times, unit } from '../../core/geometry.js';
import { noise, turned } from './weave.js';

/** @import { Vec2 } from '../../core/types.js' */
/** @import { Weave } from './weave.js' */

/** The corners of a cell, in its own frame. @type {Vec2[]} */
export const CORNERS = [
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

/** @param {Vec2} place @returns {Vec2} */
const withinCell = ([u, v]) => [clamp(u, 0, 1), clamp(v, 0, 1)];

/** @param {number} side */
const inwards = (side) => minus(CORNERS[turned(side, 3)], CORNERS[side]);

/** The place on a segment that is nearest to where a line crosses it. @param {Vec2} from @param {Vec2} to @param {Vec2} origin @param {Vec2} direction */
function crossingOn(from, to, origin, direction) {
  const share = cross(minus(origin, from), direction) / cross(minus(to, from), direction);
  return between(from, to, clamp(share, 0, 1) || 0);
}

/** The lines along which a cell has come apart, in its own frame. */
export class TornCell {
  /** @param {Weave} weave @param {number} point Its top left. */
  constructor(weave, point) {
    const { columns } = weave.cloth;
    this.weave = weave;
    this.points = [point, point + 1, point + columns + 1, point + columns];
    /** Where each side parted, if it did. */
    this.partings = this.points.map((corner, side) =>
      weave.hasParted(corner, side)
        ? between(CORNERS[side], CORNERS[turned(side, 1)], weave.kept(corner, side))
        : undefined,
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

  /** Where three or four tears meet. @returns {Vec2} */
  junction() {
    const sides = SIDES.filter((side) => this.partings[side]);
    const places = /** @type {Vec2[]} */ (this.partings);
    if (sides.length === 4) return crossingOn(places[0], places[2], places[1], minus(places[3], places[1]));
    // One runs through, and keeps its line whatever has happened since to one of its sides.
    const headings = SIDES.map((side) => (places[side] ? this.#heading(side) : undefined));
    const aim = (/** @type {number} */ from, /** @type {number} */ to) =>
      dot(headings[from] ?? [0, 0], unit(minus(places[to], places[from])));
    const [{ a, b, branch }] = sides
      .map((branch, i) => {
        const [a, b] = [sides[(i + 1) % 3], sides[(i + 2) % 3]];
        return { a, b, branch, fit: aim(a, b) + aim(b, a) + Number(this.#isCut(a) && this.#isCut(b)) };
      })
      .sort((one, other) => other.fit - one.fit);
    return crossingOn(places[a], places[b], places[branch], headings[branch] ?? inwards(branch));
  }

  /** Where a tear ends that comes in through this side. @param {number} side */
  tip(side) {
    const entry = /** @type {Vec2} */ (this.partings[side]);
    return withinCell(plus(entry, times(this.#heading(side) ?? [0, 0], TIP_DEPTH)));
  }

  /** The direction of the tear that comes in through a side, from the cell before; nothing if several meet there. @param {number} side */
  #heading(side) {
    const { weave, points } = this;
    const outwards = turned(side, 3);
    if (weave.link(points[side], outwards) < 0) return inwards(side);
    const before = new TornCell(weave, points[0] + weave.steps[outwards]).partings;
    const [from, another] = before.filter((place, i) => place && i !== turned(side, 2));
    if (!from) return inwards(side);
    return another
      ? undefined
      : unit(minus(plus(/** @type {Vec2} */ (this.partings[side]), inwards(side)), from));
  }

  /** @param {number} side */
  #isCut(side) {
    return this.weave.cloth.cuts[this.weave.link(this.points[side], side)] > 0;
  }

  /** Two teeth between the partings of these sides, the same from either rim; none if a blade made both. @param {number} out @param {number} back */
  teeth(out, back) {
    const { points, partings } = this;
    if (this.#isCut(out) && this.#isCut(back)) return [];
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
