// What lies under the pointer, judged on the picture that the user sees.
import { markPoint } from '../canvas/primitives.js';
import { distance, tidy } from '../core/geometry.js';
import { isRigid, objectsOf, positionIn, positionOf } from '../core/world.js';
import { kindOf, KINDS } from '../kinds/index.js';
import { RANK } from '../kinds/kind.js';

/** @import { Paint } from '../canvas/paint.js' */
/** @import { Body, PointRef, Snapshot, Vec2, WorldObject } from '../core/types.js' */
/** @import { Probe } from '../kinds/kind.js' */
/** @import { App } from './app.js' */
/** @import { Pointer } from './tool.js' */

/**
 * @template {WorldObject} [T=WorldObject]
 * @typedef {{ref: PointRef, body: T, at: Vec2, away: number}} PointHit
 */

/** How far from the pointer a point can be grabbed. */
const REACH_PX = 30;
/** A press on a rigid body this near a pin or its centre means that point. */
const SNAP_PX = 10;

/** @param {Snapshot} picture @param {Body} body @param {Vec2} at @returns {PointHit<Body>} */
function nearestOf(picture, body, [x, y]) {
  const { positions } = picture;
  let [point, least] = [0, Infinity];
  for (let i = 0; i < body.count; i++) {
    const squared =
      (positions[2 * (body.first + i)] - x) ** 2 + (positions[2 * (body.first + i) + 1] - y) ** 2;
    if (squared < least && !body.erased.has(i)) [point, least] = [i, squared];
  }
  return { ref: { id: body.id, point }, body, at: positionIn(picture, body, point), away: Math.sqrt(least) };
}

/** Whether the body that a hit belongs to is drawn at this place. @param {Snapshot} picture @param {PointHit<Body>} hit @param {Vec2} at @param {number} slack */
function covers(picture, { body, away }, at, slack) {
  return away <= body.radius + slack || Boolean(kindOf(body).body?.covers?.(picture, body, at, away, slack));
}

/** @param {Snapshot} picture @param {Vec2} at @param {(hit: PointHit<Body>) => boolean} counts */
function nearestWhere(picture, at, counts) {
  /** @type {PointHit<Body> | undefined} */
  let best;
  for (const body of picture.bodies) {
    const hit = nearestOf(picture, body, at);
    if (hit.away < (best?.away ?? Infinity) && counts(hit)) best = hit;
  }
  return best;
}

/** A point of each rigid body within reach: the nearest first, and then the one on top. @param {Probe} probe @param {number} reach @returns {PointHit[]} */
function rigidHits({ picture, camera, at }, reach) {
  const hits = picture.posed.flatMap((body) => {
    const found = kindOf(body).rigid?.nearest(picture, body, at, reach);
    if (!found || !isRigid(body)) return [];
    const centre = { id: body.id, point: 0 };
    const placed = (/** @type {PointRef} */ ref) => ({ ref, at: positionOf(picture, ref) ?? at });
    const snapped = [...body.rigidPins, centre]
      .map(placed)
      .find((each) => distance(each.at, at) * camera.scale <= SNAP_PX);
    return { ...(snapped ?? placed({ ...centre, offset: tidy(found.offset) })), body, away: found.away };
  });
  return hits.sort((a, b) => a.away - b.away || b.body.id - a.body.id);
}

/** Whether a point that is near is drawn over the rigid bodies at this place. @param {Probe} probe @param {PointHit<Body>} hit */
const liesOnTop = ({ picture, at, slack }, hit) =>
  (kindOf(hit.body).body?.rank ?? RANK.body) < RANK.rigid &&
  covers(picture, hit, at, hit.body.count > 1 ? slack / 2 : 0);

/** The nearest point within reach, or that of a large body under the pointer. @param {Probe} probe @returns {PointHit | undefined} */
export function pickPoint(probe, reachPx = REACH_PX) {
  const { picture, camera, at } = probe;
  const reach = reachPx / camera.scale;
  const point = nearestWhere(picture, at, (hit) => hit.away <= reach || covers(picture, hit, at, 0));
  const [rigid] = rigidHits(probe, reach);
  if (!point || !rigid || liesOnTop(probe, point)) return point ?? rigid;
  return rigid.away === 0 || (rigid.away < point.away - point.body.radius && !covers(picture, point, at, 0))
    ? rigid
    : point;
}

/** A point of everything that moves and is drawn at the pointer, the one on top first. @param {Probe} probe @returns {PointHit[]} */
export function pickStack(probe) {
  const { picture, at, slack } = probe;
  const points = picture.bodies
    .map((body) => nearestOf(picture, body, at))
    .filter((hit) => hit.away < Infinity && covers(picture, hit, at, slack))
    .sort((a, b) => a.away - b.away);
  const onTop = points.filter((hit) => liesOnTop(probe, hit));
  return [...onTop, ...rigidHits(probe, slack), ...points.filter((hit) => !onTop.includes(hit))];
}

/** Each object that is there and is no body, the best first. @param {Probe} probe */
function hitsAt(probe) {
  const hits = KINDS.flatMap(({ name, pick }) =>
    (pick ? objectsOf(probe.picture, name) : []).flatMap((/** @type {WorldObject} */ object) => {
      const hit = pick?.(probe, object);
      return hit ? [{ object, ...hit }] : [];
    }),
  );
  return hits.sort((a, b) => a.rank - b.rank || a.order - b.order);
}

/** A liquid within reach of the pointer. @param {Probe} probe @param {number} reach In metres. */
export function pickLiquid({ picture, at }, reach) {
  for (const { liquid } of KINDS) {
    const id = liquid?.near(picture, at, reach);
    if (liquid && id !== undefined) return { id, liquid };
  }
  return undefined;
}

/** The object that wins by `RANK`, with its nearest point if it has points. A liquid loses to all. @param {Probe} probe @returns {PointRef | undefined} */
export function pickObject(probe) {
  const { picture, at, slack } = probe;
  const onBody = nearestWhere(picture, at, (near) => covers(picture, near, at, slack));
  const [other] = hitsAt(probe);
  // The slack round a ball or a rope must not hide a rigid body that the pointer is inside.
  const yields = onBody && other?.rank === RANK.rigid && other.order < 0 && !liesOnTop(probe, onBody);
  if (onBody && !yields && (!other || (kindOf(onBody.body).body?.rank ?? RANK.body) <= other.rank))
    return onBody.ref;
  const id = other?.object.id ?? pickLiquid(probe, slack)?.id;
  return id === undefined ? undefined : { id, point: 0 };
}

/** The nearest object that is drawn as a small mark, whatever else is there. @param {Probe} probe */
export const pickMarked = (probe) => hitsAt(probe).find(({ rank }) => rank === RANK.marker)?.object;

/** The `hover` of a tool that acts on a point. @param {App} app @param {Paint} paint @param {Pointer} pointer */
export function hoverPoint(app, paint, pointer) {
  const hit = app.pointUnder(pointer);
  if (hit) markPoint(paint, hit, paint.theme.ink);
}
