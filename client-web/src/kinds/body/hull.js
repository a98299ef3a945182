// The bodies that a pen can fill: discs, capsules and small convex polygons.
import { MAX_CORNERS } from '../../canvas/scanline.js';
import { distance, minus, plus, times } from '../../core/geometry.js';
import { signedArea } from '../../core/outline.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { Pen } from '../../canvas/pen.js' */
/** @import { RigidBody } from '../body.js' */

/**
 * A polygon and the centres of some discs, either of which may be empty, as x and y in turn from the body's centre.
 * @typedef {{outline: number[], discs: number[], radius: number}} Hull
 */

/** @type {WeakMap<RigidBody['parts'], Hull | null>} */
const hulls = new WeakMap();

/** @param {RigidBody} body @returns {Hull | null} */
function findHull({ parts, centre }) {
  const [{ rings, radius }] = parts;
  const ring = rings[0].map((corner) => minus(corner, centre));
  if (parts.length > 1 || rings.length > 1 || ring.length > MAX_CORNERS) return null;
  if (radius === 0) {
    const convex = ring.every(
      (corner, i) => signedArea([corner, ring[(i + 1) % ring.length], ring[(i + 2) % ring.length]]) > 0,
    );
    return convex ? { outline: ring.flat(), discs: [], radius } : null;
  }
  const [from, to = from] = ring;
  const length = distance(from, to);
  const side = times([from[1] - to[1], to[0] - from[0]], radius / length);
  const shaft = length > 0 ? [minus(from, side), minus(to, side), plus(to, side), plus(from, side)] : [];
  return { outline: shaft.flat(), discs: ring.flat(), radius };
}

/** Fills a body if it can, and tells whether it did. @param {Paint} paint @param {Pen} pen @param {RigidBody} body */
export function fillHull({ camera, picture: { poses } }, pen, body) {
  let hull = hulls.get(body.parts);
  if (hull === undefined) hulls.set(body.parts, (hull = findHull(body)));
  if (!hull) return false;
  const { outline, discs, radius } = hull;
  const pose = 3 * body.slot;
  const [x, y] = [camera.x(poses[pose]), camera.y(poses[pose + 1])];
  const [cos, sin] = [Math.cos(poses[pose + 2]) * camera.scale, Math.sin(poses[pose + 2]) * camera.scale];
  if (outline.length > 0) pen.convex(outline, x, y, cos, sin);
  for (let i = 0; i < discs.length; i += 2)
    pen.disc(
      x + discs[i] * cos - discs[i + 1] * sin,
      y - discs[i] * sin - discs[i + 1] * cos,
      radius * camera.scale,
    );
  return true;
}
