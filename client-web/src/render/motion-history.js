import { stroke, traceArrow } from '../canvas/primitives.js';
import { isBody, isRigid, positionOf, TICKS_PER_SECOND } from '../core/world.js';
import { colorOf, kindOf } from '../kinds/index.js';

/** @import { Paint } from '../canvas/paint.js' */
/** @import { PointRef, Snapshot } from '../core/types.js' */

/** More trails or arrows would hide the world, so beyond this they are thinned. */
const MAX_MARKERS = 600;
const TRAIL_TICKS = 24;
/** In metres. A rigid body's trail is that of its centre. */
const RIGID_TRAIL_RADIUS = 0.06;
/** Over fewer ticks than this the stream's rounding would make the arrows shiver. */
const ARROW_TICKS = 3;
/** An arrow reaches as far as its point would go in this time. */
const ARROW_SECONDS = 0.2;

/** Changes when the markers must be chosen anew. @param {Snapshot} snapshot */
const castOf = ({ epoch, pointCount, bodies, posed }) =>
  `${epoch} ${pointCount} ${bodies.at(-1)?.id} ${posed.length} ${posed.at(-1)?.id}`;

/** The last moments of some points of each body, for motion trails and velocity arrows. */
export class MotionHistory {
  /** @type {PointRef[]} */
  #markers = [];
  /** Oldest first. @type {{tick: number, positions: Float32Array}[]} */
  #samples = [];
  #cast = '';

  /** @param {Snapshot} snapshot */
  record(snapshot) {
    const { tick } = snapshot;
    if (castOf(snapshot) !== this.#cast) this.#restart(snapshot);
    this.#samples = this.#samples.filter((sample) => sample.tick < tick && sample.tick >= tick - TRAIL_TICKS);
    const kept = new Float32Array(2 * this.#markers.length);
    this.#markers.forEach((ref, i) => kept.set(positionOf(snapshot, ref) ?? [NaN, NaN], 2 * i));
    this.#samples.push({ tick, positions: kept });
  }

  /** @param {Snapshot} snapshot */
  #restart(snapshot) {
    const all = [...snapshot.objects.values()].flatMap((object) =>
      (isRigid(object) ? [0] : (kindOf(object).body?.markers(object) ?? [])).map((point) => ({
        id: object.id,
        point,
      })),
    );
    const stride = Math.ceil(all.length / MAX_MARKERS);
    this.#markers = all.filter((_, i) => i % stride === 0);
    this.#samples = [];
    this.#cast = castOf(snapshot);
  }

  /** The picture runs a little behind the snapshots. @param {Snapshot} picture */
  #samplesUpTo(picture) {
    return castOf(picture) === this.#cast ? this.#samples.filter(({ tick }) => tick <= picture.tick) : [];
  }

  /** @param {Paint} paint */
  drawTrails({ ctx, camera, theme, picture }) {
    const samples = this.#samplesUpTo(picture).slice(0, -1);
    if (samples.length === 0) return;
    ctx.globalAlpha = 0.13;
    this.#markers.forEach((ref, i) => {
      const [body, at] = [picture.objects.get(ref.id), positionOf(picture, ref)];
      if (!body || !at) return;
      const radius = isBody(body) ? body.radius : RIGID_TRAIL_RADIUS;
      // Three strokes of falling length make a tail that fades.
      for (const share of [0, 0.4, 0.7]) {
        ctx.beginPath();
        for (const { positions } of samples.slice(share * samples.length)) {
          ctx.lineTo(camera.x(positions[2 * i]), camera.y(positions[2 * i + 1]));
        }
        ctx.lineTo(...camera.toScreen(at));
        stroke(ctx, colorOf(body, theme), Math.max(2, (1 + share) * radius * camera.scale));
      }
    });
  }

  /** @param {Paint} paint */
  drawArrows({ ctx, camera, theme, picture }) {
    const samples = this.#samplesUpTo(picture);
    if (samples.length < 2) return;
    const now = samples[samples.length - 1];
    const before = samples.findLast(({ tick }) => tick <= now.tick - ARROW_TICKS) ?? samples[0];
    const reach = (ARROW_SECONDS * TICKS_PER_SECOND * camera.scale) / (now.tick - before.tick);
    ctx.beginPath();
    this.#markers.forEach((ref, i) => {
      const at = positionOf(picture, ref);
      if (!at) return;
      const dx = (now.positions[2 * i] - before.positions[2 * i]) * reach;
      const dy = (before.positions[2 * i + 1] - now.positions[2 * i + 1]) * reach;
      const [x, y] = camera.toScreen(at);
      if (Math.hypot(dx, dy) > 3) traceArrow(ctx, [x, y], [x + dx, y + dy]);
    });
    stroke(ctx, theme.ink, 1.5);
  }
}
