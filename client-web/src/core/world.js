// Looking things up in a snapshot.
import { minus, plus, rotated } from './geometry.js';

/** @import { Body, Bounds, PointRef, Posed, Snapshot, Vec2, WorldObject } from './types.js' */

export const TICKS_PER_SECOND = 60;
export const TICK_MS = 1000 / TICKS_PER_SECOND;

/** @param {WorldObject | undefined} object @returns {object is Body} */
export const isBody = (object) => object !== undefined && 'links' in object;

/** @param {WorldObject | undefined} object @returns {object is Posed} */
export const isPosed = (object) => object !== undefined && 'grid' in object;

/** It keeps its shape, and any place on it is a point. @param {WorldObject | undefined} object @returns {object is Required<Posed>} */
export const isRigid = (object) => object !== undefined && 'rigidPins' in object;

/** In radians; 0 for what does not turn. @param {Snapshot} snapshot @param {WorldObject | undefined} object */
export const angleOf = ({ poses }, object) => (isPosed(object) ? poses[3 * object.slot + 2] : 0);

/** Of a rigid body or a shape that moves. @param {Snapshot} snapshot @param {Posed} object @returns {Vec2} */
export const centreOf = ({ poses }, { slot }) => [poses[3 * slot], poses[3 * slot + 1]];

/** The offset in a rigid body's frame that is now at this place. @param {Snapshot} snapshot @param {Required<Posed>} body @param {Vec2} at */
export const offsetIn = (snapshot, body, at) =>
  plus(body.centre, rotated(minus(at, centreOf(snapshot, body)), -angleOf(snapshot, body)));

/** @param {PointRef} ref */
export const pointKey = ({ id, point, offset }) => `${id}:${point ?? 0}:${offset ?? ''}`;

/** @type {WeakMap<Snapshot['objects'], Map<string, WorldObject[]>>} */
const byKind = new WeakMap();

/** The objects of one kind, in id order. @param {Pick<Snapshot, 'objects'>} snapshot @param {string} kind @returns {any[]} */
export function objectsOf({ objects }, kind) {
  let lists = byKind.get(objects);
  if (!lists) {
    byKind.set(objects, (lists = new Map()));
    for (const object of objects.values()) {
      if (!lists.get(object.kind)?.push(object)) lists.set(object.kind, [object]);
    }
  }
  return lists.get(kind) ?? [];
}

/**
 * The point's place among all points, or -1 if there is no such point.
 * @param {Snapshot} snapshot
 * @param {PointRef} ref
 */
export function pointIndex(snapshot, { id, point }) {
  const body = snapshot.objects.get(id);
  return isBody(body) && point < body.count && !body.erased.has(point) ? body.first + point : -1;
}

/** Where a point is, in metres, if it exists. @param {Snapshot} snapshot @param {PointRef} ref @returns {Vec2 | undefined} */
export function positionOf(snapshot, ref) {
  const object = snapshot.objects.get(ref.id);
  const arm = (centre = [0, 0]) =>
    ref.offset ? rotated(minus(ref.offset, centre), angleOf(snapshot, object)) : [0, 0];
  if (isRigid(object)) return plus(centreOf(snapshot, object), arm(object.centre));
  const index = pointIndex(snapshot, ref);
  return index < 0
    ? undefined
    : plus([snapshot.positions[2 * index], snapshot.positions[2 * index + 1]], arm());
}

/** Where one of a body's own points is. @param {Snapshot} snapshot @param {Body} body @param {number} point @returns {Vec2} */
export const positionIn = ({ positions }, { first }, point) => [
  positions[2 * (first + point)],
  positions[2 * (first + point) + 1],
];

/** The box round a body, or round some of its points. @param {Snapshot} snapshot @param {Body} body @param {(point: number) => boolean} [within] @returns {Bounds} */
export function boundsOf({ positions }, { first, count, radius, erased }, within) {
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let point = 0; point < count; point++) {
    if ((erased.size > 0 && erased.has(point)) || within?.(point) === false) continue;
    const i = 2 * (first + point);
    left = Math.min(left, positions[i]);
    right = Math.max(right, positions[i]);
    bottom = Math.min(bottom, positions[i + 1]);
    top = Math.max(top, positions[i + 1]);
  }
  return [left - radius, bottom - radius, right + radius, top + radius];
}
