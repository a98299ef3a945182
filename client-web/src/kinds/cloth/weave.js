// A cloth's links, by their places in its grid.
import { cutAlong, untilTorn } from '../../core/topology.js';

/** @import { Body } from '../../core/types.js' */

/** The ways from a point to its neighbours, clockwise. Side n of a cell leads way n from its corner n. */
export const [RIGHT, DOWN, LEFT, UP] = [0, 1, 2, 3];

/** The way that is some quarter turns clockwise of another. @param {number} way @param {number} quarters */
export const turned = (way, quarters) => (way + quarters) & 3;

/** The same for every viewer, and spread evenly from 0 to 1. @param {number} seed */
export function noise(seed) {
  const mixed = Math.imul(seed ^ 0x5bd1e995, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) / 2 ** 24;
}

/** A link that rips is taken to part somewhere in this share of its length, about its middle. */
const RIP_SPREAD = 0.6;

/** @typedef {ReturnType<typeof indexLinks>} LinkIndex */

/** For each point, the links to its right and below it, and the two across the cell that it is the top left of; or -1. @param {Body} cloth */
function indexLinks({ count, columns, links, rest }) {
  const [right, down, falling, rising] = [0, 1, 2, 3].map(() => new Int32Array(count).fill(-1));
  for (let link = 0; link < rest.length; link++) {
    const [a, b] = [links[2 * link], links[2 * link + 1]];
    const sideways = (b % columns) - (a % columns);
    if (sideways === 0) down[a] = link;
    else if (sideways < 0) rising[a - 1] = link;
    else (b - a === 1 ? right : falling)[a] = link;
  }
  return { right, down, falling, rising };
}

/** @type {WeakMap<Uint32Array, LinkIndex>} */
const indices = new WeakMap();

export class Weave {
  /** @param {Body} cloth */
  constructor(cloth) {
    const { columns, links, rest } = cloth;
    if (!indices.has(links)) indices.set(links, indexLinks(cloth));
    this.cloth = cloth;
    this.index = /** @type {LinkIndex} */ (indices.get(links));
    /** From a point to its neighbour, by way. */
    this.steps = [1, columns, -1, -columns];
    const [width, height] = [rest[this.index.right[0]], rest[this.index.down[0]]];
    /** A link's rest length, by way. */
    this.lengths = [width, height, width, height];
  }

  /** -1 at the cloth's edge. @param {number} point @param {number} way */
  link(point, way) {
    const lower = way < LEFT ? point : point + this.steps[way];
    return (way & 1 ? this.index.down : this.index.right)[lower] ?? -1;
  }

  /** Whether a link is there and intact. @param {number} link */
  holds(link) {
    return link >= 0 && this.cloth.intact[link] === 1;
  }

  /** @param {number} point @param {number} way */
  joins(point, way) {
    return this.holds(this.link(point, way));
  }

  /** The links within an erased piece count as torn, but nothing parted there. @param {number} point @param {number} way */
  hasParted(point, way) {
    const [link, { erased, cuts }] = [this.link(point, way), this.cloth];
    return (
      !this.holds(link) && (cuts[link] > 0 || !erased.has(point) || !erased.has(point + this.steps[way]))
    );
  }

  /** The neighbours that intact shear links join it to. @param {number} point */
  acrossFrom(point) {
    const [{ falling, rising }, { columns }] = [this.index, this.cloth];
    return [
      [falling[point], columns + 1],
      [rising[point - 1], columns - 1],
      [falling[point - columns - 1], -columns - 1],
      [rising[point - columns], 1 - columns],
    ].flatMap(([link, step]) => (this.holds(link) ? point + step : []));
  }

  /** Whether all four sides of the cell to its lower right are intact. @param {number} point */
  isWhole(point) {
    const [{ right, down }, { columns }] = [this.index, this.cloth];
    return (
      this.holds(right[point]) &&
      this.holds(down[point]) &&
      this.holds(right[point + columns]) &&
      this.holds(down[point + 1])
    );
  }

  /** The share of a torn link that stays with this point. @param {number} point @param {number} way */
  kept(point, way) {
    const link = this.link(point, way);
    const along = cutAlong(this.cloth, link) ?? 0.5 + RIP_SPREAD * (noise(link) - 0.5);
    return way < LEFT ? along : 1 - along;
  }
}

export const weaveOf = untilTorn((cloth) => new Weave(cloth));

/** The distance between a cloth's threads, in metres. @param {Body} cloth */
export const threadSpacing = (cloth) => Math.min(...weaveOf(cloth).lengths);
