import { channels } from '../../canvas/color.js';
import { fillDisc, penFor } from '../../canvas/pen.js';
import { stroke, traceCircle } from '../../canvas/primitives.js';
import { pixelOf } from '../../canvas/raster.js';
import { TICK_MS } from '../../core/world.js';
import { TrailBuffer } from './trail-buffer.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { Pen } from '../../canvas/pen.js' */
/** @import { EmitterState } from './motion.js' */

const SHADES = 48;
const TRAIL_ALPHA = 190;
const MAX_TRAIL_CELLS = 6;
/** Below this many device pixels a square looks like a disc, and is much quicker for a canvas to draw. */
const ROUND_FROM_PX = 4;
/** A square with this share of a disc's diameter has the same area. */
const SQUARE_SIDE = 0.9;
/** Past this many, particles are never drawn one by one. */
const MAX_SHARP_PARTICLES = 20_000;
/** With more, the particles show where the emitter is. */
const MAX_WITH_CENTRE = 200;

/** From cyan through blue and magenta to red. @param {number} lightness */
const hues = (lightness) =>
  Array.from(
    { length: SHADES },
    (_, shade) => `hsl(${180 + (180 * shade) / (SHADES - 1)} 100% ${lightness}%)`,
  );
const DARK_HUES = hues(62);
const LIGHT_HUES = hues(44);

/** In metres: from 1 cm to 3 at mid-life, and back. @param {number} spent */
const diameter = (spent) => 0.03 - 0.04 * Math.abs(spent - 0.5);

/**
 * Calls `visit` for each run of particles of one shade. They are in order of age, so runs are long.
 * @param {Paint} paint @param {EmitterState} emitter
 * @param {(from: number, to: number, color: string, diameterPx: number) => void} visit
 */
function forEachShade({ theme, camera }, { object, particles: { count, spent } }, visit) {
  const shadeOf = (/** @type {number} */ index) =>
    Math.max(0, Math.min(SHADES - 1, Math.floor(spent[index] * SHADES)));
  for (let from = 0, to = 0; from < count; from = to) {
    const shade = shadeOf(from);
    do to++;
    while (to < count && shadeOf(to) === shade);
    const color = object.color || (theme.dark ? DARK_HUES : LIGHT_HUES)[shade];
    visit(from, to, color, diameter((shade + 0.5) / SHADES) * camera.scale);
  }
}

/** @param {Paint} paint @param {Pen | undefined} pen @param {EmitterState} emitter */
function drawSharp(paint, pen, emitter) {
  const { ctx, camera, pixelRatio } = paint;
  const { originX, originY, scale } = camera;
  const { positions } = emitter.particles;
  forEachShade(paint, emitter, (from, to, color, diameterPx) => {
    const round = pen || diameterPx * pixelRatio >= ROUND_FROM_PX;
    const side = Math.max(SQUARE_SIDE * diameterPx, 1);
    (pen ?? ctx).fillStyle = color;
    for (let i = 2 * from; i < 2 * to; i += 2) {
      const x = originX + positions[i] * scale;
      const y = originY - positions[i + 1] * scale;
      if (round) fillDisc(pen ?? ctx, x, y, side / SQUARE_SIDE / 2);
      else ctx.fillRect(x - side / 2, y - side / 2, side, side);
    }
  });
}

/** A ring, so that an emitter can be found when it emits nothing. @param {Paint} paint @param {EmitterState} emitter */
function drawCentre({ ctx, camera, colorOf }, { object }) {
  traceCircle(ctx, ...camera.toScreen(object.at), 5);
  stroke(ctx, colorOf(object), 1.5);
}

/** Emitters' particles and their trails. Colour and size come from age. */
export class EmitterPainter {
  /** @type {TrailBuffer | null} */
  #trails = null;
  /** A world at rest sends no frames, so its ticks are counted here, for the last trails to fade by. */
  #restingTicks = 0;
  #lastMs = 0;
  /** Whether trails are still fading in a world at rest. */
  animating = false;

  /** @param {Paint} paint */
  front(paint) {
    const { emitters, epoch, tick, resting, paused } = paint.picture;
    if (this.animating) this.#restingTicks += (paint.nowMs - this.#lastMs) / TICK_MS;
    this.#lastMs = paint.nowMs;
    this.animating = false;
    if (emitters.length === 0) return void (this.#trails = null);
    const trails = (this.#trails ??= new TrailBuffer());
    trails.advance(paint, `${epoch} ${emitters.length}`, tick + Math.floor(this.#restingTicks));
    // Small particles need no more than their marks in the trail buffer, if its cells are the screen's pixels.
    const coarse =
      trails.raster.cell * paint.pixelRatio > 1 || diameter(0.5) * paint.camera.scale >= ROUND_FROM_PX;
    const count = emitters.reduce((total, { particles }) => total + particles.count, 0);
    const sharp = coarse && count <= MAX_SHARP_PARTICLES;
    for (const emitter of emitters) {
      if (!sharp || emitter.object.history > 0) mark(paint, trails, emitter, sharp);
    }
    trails.raster.draw(paint);
    this.animating =
      resting && !paused && !trails.raster.isEmpty && emitters.every(({ object }) => object.history < 1);
    if (sharp) {
      const pen = penFor(paint, count);
      for (const emitter of emitters) drawSharp(paint, pen, emitter);
      pen?.end(paint);
    }
    for (const emitter of emitters) {
      if (emitter.particles.count < MAX_WITH_CENTRE) drawCentre(paint, emitter);
    }
  }
}

/** @param {Paint} paint @param {TrailBuffer} trails @param {EmitterState} emitter @param {boolean} asTrail */
function mark(paint, trails, emitter, asTrail) {
  const { cell } = trails.raster;
  const [originX, originY, scale] = [paint.camera.originX, paint.camera.originY, paint.camera.scale].map(
    (px) => px / cell,
  );
  const { positions, previous } = emitter.particles;
  const { history } = emitter.object;
  const before = history > 0 ? previous : positions;
  forEachShade(paint, emitter, (from, to, color, diameterPx) => {
    const pixel = pixelOf(channels(color), asTrail ? TRAIL_ALPHA : 255);
    const size = Math.max(1, Math.min(MAX_TRAIL_CELLS, Math.round((0.8 * diameterPx) / cell)));
    for (let i = 2 * from; i < 2 * to; i += 2) {
      const x = originX + positions[i] * scale;
      const y = originY - positions[i + 1] * scale;
      trails.streak(originX + before[i] * scale, originY - before[i + 1] * scale, x, y, size, pixel, history);
    }
  });
}
