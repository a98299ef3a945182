import { intersection, padded, spanning } from '../core/geometry.js';
import { positionOf } from '../core/world.js';
import { kindOf } from '../kinds/index.js';

/** @import { Camera } from '../canvas/camera.js' */
/** @import { Snapshot } from '../core/types.js' */

/** In each power of ten. They are close enough for the greatest force to get a strong colour. */
const ROUND_FACTORS = [1, 1.5, 2, 3, 5, 7, 10];
/** Below this, noise would be painted as load. */
const LEAST_NEWTONS = 0.05;
/** A jolt that is over sooner than this leaves the scale alone. */
const RISE_MS = 300;
/** Longer than half the swing of most pendulums, so that the scale stays at their peak. */
const FALL_MS = 3000;

/** @param {number} newtons */
function roundedUp(newtons) {
  const power = 10 ** Math.floor(Math.log10(newtons));
  return power * (ROUND_FACTORS.find((factor) => power * factor >= newtons) ?? 10);
}

/** @param {Snapshot} picture @param {Camera} camera */
function greatestInView(picture, camera) {
  const view = spanning(camera.toWorld([0, 0]), camera.toWorld([camera.width, camera.height]));
  let greatest = LEAST_NEWTONS;
  for (const [id, { force }] of picture.loads) {
    const object = Math.abs(force) > greatest && picture.objects.get(id);
    const [a, b] =
      (object &&
        kindOf(object)
          .joins?.(object)
          ?.map((end) => positionOf(picture, end))) ||
      [];
    if (a && b && intersection(padded(spanning(a, b), 0, 1 / camera.scale), view)) greatest = Math.abs(force);
  }
  return greatest;
}

/** The force that gets the strongest stress colour: the greatest in view, rounded up and held steady. */
export class LoadScale {
  newtons = LEAST_NEWTONS;
  /** Since when the forces have been on one side of the scale, and the nearest that they have come to it. */
  #trend = { side: 0, sinceMs: 0, nearest: 0 };
  #followedMs = -Infinity;

  /** @param {Snapshot} picture @param {Camera} camera @param {number} nowMs */
  follow(picture, camera, nowMs) {
    const wanted = roundedUp(greatestInView(picture, camera));
    const side = Math.sign(wanted - this.newtons);
    if (side !== this.#trend.side) this.#trend = { side, sinceMs: nowMs, nearest: wanted };
    const trend = this.#trend;
    trend.nearest = (side > 0 ? Math.min : Math.max)(trend.nearest, wanted);
    // A still picture cannot flicker, and a scale that was not on show has nothing to keep.
    if (picture.paused || picture.resting || nowMs - this.#followedMs > FALL_MS) this.#take(wanted);
    else if (nowMs - trend.sinceMs > (side > 0 ? RISE_MS : FALL_MS)) this.#take(trend.nearest);
    this.#followedMs = nowMs;
  }

  /** @param {number} newtons */
  #take(newtons) {
    this.newtons = newtons;
    this.#trend = { side: 0, sinceMs: this.#followedMs, nearest: newtons };
  }
}
