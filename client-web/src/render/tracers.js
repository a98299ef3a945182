import { stroke } from '../canvas/primitives.js';
import { pointKey, positionOf } from '../core/world.js';
import { colorOf } from '../kinds/index.js';

/** @import { Paint } from '../canvas/paint.js' */
/** @import { PointRef, Snapshot } from '../core/types.js' */

/** A minute of motion. */
const MAX_STEPS = 3600;
/** Across more unseen ticks than this, a straight line would be a lie. */
const MAX_GAP_TICKS = 15;

/** The paths that chosen points have taken. */
export class Tracers {
  /** @type {Map<string, {tick: number, x: number, y: number}[]>} */
  #paths = new Map();

  /** @param {Snapshot} snapshot @param {PointRef[]} traced */
  record(snapshot, traced) {
    const before = this.#paths;
    this.#paths = new Map();
    for (const ref of traced) {
      const at = positionOf(snapshot, ref);
      if (!at) continue;
      const path = before.get(pointKey(ref)) ?? [];
      // After a reset or a seek, what lay ahead never happened.
      path.length = path.findLastIndex((step) => step.tick < snapshot.tick) + 1;
      const last = path.at(-1);
      if (last?.x !== at[0] || last.y !== at[1]) path.push({ tick: snapshot.tick, x: at[0], y: at[1] });
      if (path.length > MAX_STEPS) path.shift();
      this.#paths.set(pointKey(ref), path);
    }
  }

  /** @param {Paint} paint */
  draw({ ctx, camera, theme, display, picture }) {
    ctx.globalAlpha = 0.65;
    for (const ref of display.tracers) {
      const [object, at] = [picture.objects.get(ref.id), positionOf(picture, ref)];
      if (!object || !at) continue;
      ctx.beginPath();
      const past = (this.#paths.get(pointKey(ref)) ?? []).filter(({ tick }) => tick < picture.tick);
      [...past, { tick: picture.tick, x: at[0], y: at[1] }].forEach(({ tick, x, y }, i) => {
        const joined = i > 0 && tick - past[i - 1].tick <= MAX_GAP_TICKS;
        ctx[joined ? 'lineTo' : 'moveTo'](camera.x(x), camera.y(y));
      });
      stroke(ctx, colorOf(object, theme), 1.5);
    }
  }
}
