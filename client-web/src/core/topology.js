// What a body's intact links make of it. A tear replaces `intact`, so that array is the key of each cache.

/** @import { Body } from './types.js' */

/**
 * Links in an order that chains them: pairs of a body's own points, and their rest lengths.
 * @typedef {{ends: number[], rest: number[]}} Segments
 */

/** @template T @param {(body: Body) => T} derive @returns {(body: Body) => T} */
export function untilTorn(derive) {
  /** @type {WeakMap<Uint8Array, T>} */
  const cache = new WeakMap();
  return (body) => {
    if (!cache.has(body.intact)) cache.set(body.intact, derive(body));
    return /** @type {T} */ (cache.get(body.intact));
  };
}

/** @param {Body} body @param {(a: number, b: number) => boolean} wanted @returns {Segments} */
export function segmentsWhere({ links, rest, intact }, wanted) {
  const chosen = [];
  for (let link = 0; link < intact.length; link++) {
    if (intact[link] && wanted(links[2 * link], links[2 * link + 1])) chosen.push(link);
  }
  chosen.sort((one, other) => links[2 * one] - links[2 * other]);
  return {
    ends: chosen.flatMap((link) => [links[2 * link], links[2 * link + 1]]),
    rest: chosen.map((link) => rest[link]),
  };
}

/** How far from its first point a blade went through a link, from 0 to 1, if one did. @param {Body} body @param {number} link */
export const cutAlong = ({ cuts }, link) => (cuts[link] ? (cuts[link] - 1) / 254 : undefined);

export const intactSegments = untilTorn((body) => segmentsWhere(body, () => true));

/**
 * Gives, for a point, one point that stands for all that are joined to it: union-find with path halving. Erase needs
 * this of cloth and rope too, which have no outline and so no `pieces` in the stream.
 */
export const connectedParts = untilTorn((body) => {
  const parent = Uint32Array.from({ length: body.count }, (_, point) => point);
  const find = (/** @type {number} */ point) => {
    while (parent[point] !== point) point = parent[point] = parent[parent[point]];
    return point;
  };
  const { ends } = intactSegments(body);
  for (let i = 0; i < ends.length; i += 2) parent[find(ends[i])] = find(ends[i + 1]);
  return find;
});
