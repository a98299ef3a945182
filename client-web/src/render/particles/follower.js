/** @import { Bounds, Camera } from '../camera.js' */

/** The share of the way to its goal that the view goes in a frame. */
const EASING = 0.12;

/**
 * Keeps formula particles in view in a scene from Particle-Simulator, which has no bounds and may span hundreds of
 * metres. The view only ever widens, and stays put for the rest of the epoch once the viewer has moved it.
 */
export class Follower {
  moving = false;
  #epoch = -1;
  #dismissed = false;
  /** @type {{ shown: number[], goal: number[], scale: number, originX: number } | null} */
  #lead = null;

  /** @param {Camera} camera @param {number} epoch @param {Bounds} bounds @param {Bounds | undefined} extent */
  follow(camera, epoch, bounds, extent) {
    if (epoch !== this.#epoch) {
      if (this.#lead) camera.home();
      this.#epoch = epoch;
      this.#lead = null;
      this.#dismissed = false;
    }
    if (camera.atHome) this.#lead = null;
    const lead = this.#lead;
    if (lead && (lead.scale !== camera.scale || lead.originX !== camera.originX)) {
      this.#lead = null;
      this.#dismissed = true;
    }
    this.moving = false;
    if (!extent || this.#dismissed || (!lead && (!camera.atHome || !isMostlyOutside(extent, bounds)))) return;

    const goal = (lead?.goal ?? extent).map((side, i) => (i < 2 ? Math.min : Math.max)(side, extent[i]));
    const shown = (lead?.shown ?? goal).map((side, i) => side + (goal[i] - side) * EASING);
    this.moving = !lead || shown.some((side, i) => Math.abs(goal[i] - side) * camera.scale > 0.5);
    if (!this.moving) return;
    camera.fit(shown);
    this.#lead = { shown, goal, scale: camera.scale, originX: camera.originX };
  }
}

/** @param {Bounds} extent @param {Bounds} bounds */
function isMostlyOutside(extent, bounds) {
  return [0, 1].some((axis) => {
    const slack = (bounds[axis + 2] - bounds[axis]) / 2;
    return extent[axis] < bounds[axis] - slack || extent[axis + 2] > bounds[axis + 2] + slack;
  });
}
