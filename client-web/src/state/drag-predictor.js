import { distanceToSegment, times } from '../core/geometry.js';
import { isBody, isRigid, positionOf } from '../core/world.js';
import { isJointed } from '../kinds/index.js';

/** @import { Body, Vec2 } from '../core/types.js' */
/** @import { LocalGrab } from './local-grab.js' */
/** @import { Picture } from './types.js' */

/** A point this far from the pointer's path, as a share of the world's width, is stuck behind something. */
const STUCK_SHARE = 0.015;
/** On top of the lag, the time that the solver may take to bring a point to the pointer. */
const CATCH_UP_MS = 120;
const EASE_MS = 60;
/** The points around a held one come along from up to this many times as far as it is moved. */
const REACH = 3;

/** Shifts a point, and less and less those around it. @param {Picture} picture @param {Body} body @param {number} point @param {Vec2} by */
function pull({ positions }, { first, count, pins }, point, [dx, dy]) {
  const [x, y] = positions.subarray(2 * (first + point));
  const reach = REACH * Math.hypot(dx, dy);
  for (let i = 0, pin = 0; i < count && reach > 0; i++) {
    const pinned = pins[pin] === i;
    if (pinned) pin++;
    if (pinned && i !== point) continue;
    const at = 2 * (first + i);
    const share =
      Math.max(0, 1 - Math.sqrt((positions[at] - x) ** 2 + (positions[at + 1] - y) ** 2) / reach) ** 2;
    positions[at] += dx * share;
    positions[at + 1] += dy * share;
  }
}

/** @param {Picture} picture @param {number} slot @param {Vec2} by */
function carry({ poses }, slot, [dx, dy]) {
  poses[3 * slot] += dx;
  poses[3 * slot + 1] += dy;
}

/**
 * Client-side prediction: draws a held point at the pointer, ahead of the server. Where the server shows that it
 * cannot follow, as behind a wall, it is drawn where it really is. So is what a joint or a pin holds, which would
 * else be drawn off its pivot.
 */
export class DragPredictor {
  #confidence = 1;
  /** @type {Vec2} */
  #offset = [0, 0];
  /** @type {number | null} */
  #lastNow = null;

  /** @param {LocalGrab} localGrab */
  constructor(localGrab) {
    this.localGrab = localGrab;
  }

  /**
   * @param {Picture} picture
   * @param {number} now
   * @param {number} lagMs From a drag until the picture shows it.
   * @returns {boolean} False once there is nothing left to do.
   */
  apply(picture, now, lagMs) {
    const { id, point, endedAt } = this.localGrab;
    const body = picture.objects.get(id);
    const place = positionOf(picture, this.localGrab);
    const turnsOnPivot = isRigid(body) && body.rigidPins.length > 0;
    if (!place || turnsOnPivot || (!(isBody(body) && body.count > 1) && isJointed(picture, id)))
      return endedAt === null;
    if (endedAt === null) this.#aim(picture, place, isBody(body) ? body.radius : 0, now, lagMs);
    // After a release the picture has yet to show the last of the drag. Fading over that time hides the join.
    const share =
      endedAt === null ? this.#confidence : this.#confidence * Math.min(1, 1 - (now - endedAt) / lagMs);
    if (share > 0 && isBody(body)) pull(picture, body, point, times(this.#offset, share));
    if (share > 0 && isRigid(body)) carry(picture, body.slot, times(this.#offset, share));
    return endedAt === null || share > 0;
  }

  /** @param {Picture} picture @param {Vec2} place @param {number} radius @param {number} now @param {number} lagMs */
  #aim({ space }, [x, y], radius, now, lagMs) {
    const { path, at } = this.localGrab;
    const [left, bottom, right, top] = space.bounds;
    this.#offset = [
      Math.max(left + radius, Math.min(right - radius, at[0])) - x,
      Math.max(bottom + radius, Math.min(top - radius, at[1])) - y,
    ];

    const since = now - lagMs - CATCH_UP_MS;
    let nearest = path[0].time > since ? 0 : Math.hypot(...this.#offset);
    for (let i = path.length - 1; i > 0 && path[i].time > since; i--) {
      nearest = Math.min(nearest, distanceToSegment([x, y], path[i - 1].at, path[i].at));
    }
    const follows = nearest <= STUCK_SHARE * (right - left) ? 1 : 0;
    this.#confidence +=
      (follows - this.#confidence) * (1 - Math.exp(((this.#lastNow ?? now) - now) / EASE_MS));
    this.#lastNow = now;
  }
}
