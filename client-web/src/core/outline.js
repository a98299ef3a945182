// Closed outlines, and making a simple one of what a hand has drawn.
import { between, cross, distanceToSegment, minus } from './geometry.js';

/** @import { Vec2 } from './types.js' */

/** Positive if it runs counter-clockwise. @param {Vec2[]} corners */
export const signedArea = (corners) =>
  corners.reduce((sum, corner, i) => sum + cross(corner, corners[(i + 1) % corners.length]), 0) / 2;

/** Ramer-Douglas-Peucker: drops the points that lie within `tolerance` of the rest. @param {Vec2[]} path @param {number} tolerance @returns {Vec2[]} */
export function simplified(path, tolerance) {
  const [first, last] = [path[0], path[path.length - 1]];
  let [farthest, most] = [0, tolerance];
  for (let i = 1; i < path.length - 1; i++) {
    const away = distanceToSegment(path[i], first, last);
    if (away > most) [farthest, most] = [i, away];
  }
  if (farthest === 0) return [first, last];
  return [
    ...simplified(path.slice(0, farthest + 1), tolerance).slice(0, -1),
    ...simplified(path.slice(farthest), tolerance),
  ];
}

/** Where an outline crosses itself it is two loops; this keeps the larger until one is left. @param {Vec2[]} corners @returns {Vec2[]} */
export function largestLoop(corners) {
  const count = corners.length;
  for (let i = 0; i < count; i++) {
    for (let j = i + 2; j < count - (i === 0 ? 1 : 0); j++) {
      const [one, other] = [minus(corners[i + 1], corners[i]), minus(corners[(j + 1) % count], corners[j])];
      const gap = minus(corners[j], corners[i]);
      const shares = [cross(gap, other), cross(gap, one)].map((part) => part / cross(one, other));
      if (!shares.every((share) => share >= 0 && share <= 1)) continue;
      const crossing = between(corners[i], corners[i + 1], shares[0]);
      const inner = [crossing, ...corners.slice(i + 1, j + 1)];
      const outer = [...corners.slice(0, i + 1), crossing, ...corners.slice(j + 1)];
      return largestLoop(Math.abs(signedArea(inner)) > Math.abs(signedArea(outer)) ? inner : outer);
    }
  }
  return corners;
}
