import { channels, gradient, mix } from '../../canvas/color.js';
import { paintsInSoftware } from '../../canvas/context.js';
import { beginPen, fillDisc } from '../../canvas/pen.js';
import { pixelOf } from '../../canvas/raster.js';
import { DensityMap } from './density-map.js';
import { drawGauges } from './gauges.js';
import { enlarge, mergeHaze } from './haze.js';
import { LandscapeCache } from './landscape-cache.js';
import { drawLand, drawSky } from './landscape.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { Pen } from '../../canvas/pen.js' */
/** @import { ParticleArrays } from '../../core/types.js' */

/** @type {[cooled: number, color: string][]} */
const COOLING = [
  [0, '#fff096'],
  [0.2, '#ffaa28'],
  [0.45, '#ff5a14'],
  [0.7, '#96280f'],
  [1, '#3c1914'],
];
const GLOWS_UNTIL = 0.7;
const FADES_FROM = 0.85;
const LAVA_SHADES = 40;
const LAVA_RADIUS = 0.022;
/** Past this many flakes, only every so many are drawn, each denser. */
const MAX_SPLATS = 4000;
/** The share of the way to its goal that the sky's colour has still to go after a tick. */
const HEAT_LAG = 0.97;

/** @param {number} cooled */
function lavaColor(cooled) {
  const next = COOLING.findIndex(([stop]) => stop > cooled);
  const [[from, warmer], [to, cooler]] = [COOLING[next - 1], COOLING[next]];
  return mix(warmer, cooler, (cooled - from) / (to - from));
}

/** @param {string[]} stops @param {number} alpha */
function densityPalette(stops, alpha) {
  return Int32Array.from(gradient(stops, 256), (color, index) =>
    pixelOf(channels(color), Math.round(index * alpha)),
  );
}

/** Made once there is a volcano. */
const makeScratch = () => ({
  ash: new DensityMap(),
  glow: new DensityMap(),
  landscape: paintsInSoftware() ? new LandscapeCache() : undefined,
  palettes: {
    lava: Array.from({ length: LAVA_SHADES }, (_, shade) => lavaColor((shade + 0.5) / LAVA_SHADES)),
    ash: densityPalette(['#9a95a6', '#837c8c', '#57505c'], 0.95),
    glow: densityPalette(['#ff3c0a', '#ff6414', '#ffb040'], 0.8),
  },
});

/** Volcanoes, back to front: sky and mountain, then ash, lava and the gauge. */
export class VolcanoPainter {
  /** @type {ReturnType<typeof makeScratch> | undefined} */
  #scratch;
  /** How far each volcano's eruption has reddened its surroundings. @type {Map<number, number>} */
  #heats = new Map();
  #tick = 0;
  #epoch = -1;

  /** @param {Paint} paint */
  scenery(paint) {
    const { volcanoes, tick, epoch } = paint.picture;
    const lag = epoch === this.#epoch && tick >= this.#tick ? HEAT_LAG ** (tick - this.#tick) : 0;
    const heats = volcanoes.map(({ object, erupting }) => {
      const goal = Number(erupting);
      return goal + ((this.#heats.get(object.id) ?? goal) - goal) * lag;
    });
    this.#heats = new Map(volcanoes.map(({ object }, index) => [object.id, heats[index]]));
    this.#tick = tick;
    this.#epoch = epoch;
    if (volcanoes.length === 0) return;

    const mountains = volcanoes.map(({ object, pressure }, index) => ({
      object,
      heat: heats[index],
      glow: Math.max(heats[index], 0.25 + 0.45 * pressure ** 3),
    }));
    const { landscape } = (this.#scratch ??= makeScratch());
    if (landscape) return landscape.draw(paint, mountains);
    drawSky(paint, mountains);
    drawLand(paint, mountains);
  }

  /** @param {Paint} paint */
  front(paint) {
    const { ctx, picture, pixelRatio } = paint;
    const { volcanoes } = picture;
    if (volcanoes.length === 0) return;
    const { ash, glow, landscape, palettes } = (this.#scratch ??= makeScratch());

    ash.begin(paint);
    glow.begin(paint);
    for (const volcano of volcanoes) {
      splatAsh(ash, volcano.ash);
      splatGlow(glow, volcano.lava);
    }
    ash.shade(palettes.ash);
    glow.shade(palettes.glow);

    const pen = landscape && beginPen(paint);
    if (pen) {
      mergeHaze(landscape.colorsIn(paint, glow.raster), ash.raster, glow.raster);
      enlarge(glow.raster, pen.raster, pixelRatio);
    } else {
      ash.raster.draw(paint);
      ctx.globalCompositeOperation = 'lighter';
      glow.raster.draw(paint);
      ctx.globalCompositeOperation = 'source-over';
    }
    for (const { lava } of volcanoes) drawLava(paint, pen ?? ctx, lava, palettes.lava);
    pen?.end(paint);
    drawGauges(paint, volcanoes);
  }
}

/** @param {DensityMap} density @param {ParticleArrays} ash */
function splatAsh(density, { count, positions, ages, spent }) {
  const every = Math.ceil(count / MAX_SPLATS);
  for (let i = count - 1; i >= 0; i -= every) {
    const radius = 0.04 + 0.04 * ages[i];
    density.splat(positions[2 * i], positions[2 * i + 1], radius, every * 0.45 * Math.max(0, 1 - spent[i]));
  }
}

/** @param {DensityMap} density @param {ParticleArrays} lava */
function splatGlow(density, { count, positions, spent }) {
  for (let i = 0; i < count; i++) {
    const heat = 1 - spent[i] / GLOWS_UNTIL;
    if (heat > 0) density.splat(positions[2 * i], positions[2 * i + 1], 0.07 + 0.06 * heat, 0.4 * heat);
  }
}

const lavaShades = { first: new Int32Array(LAVA_SHADES), next: new Int32Array(0) };

/** Coolest first. Drops are chained by shade, since setting a colour costs more than drawing one. @param {Paint} paint @param {Pen | CanvasRenderingContext2D} target @param {ParticleArrays} lava @param {string[]} colors */
function drawLava({ camera }, target, { count, positions, spent }, colors) {
  if (lavaShades.next.length < count) lavaShades.next = new Int32Array(2 * count);
  const { first, next } = lavaShades;
  first.fill(-1);
  for (let i = 0; i < count; i++) {
    const shade = Math.max(0, Math.min(LAVA_SHADES - 1, Math.floor(spent[i] * LAVA_SHADES)));
    next[i] = first[shade];
    first[shade] = i;
  }

  const { originX, originY, scale } = camera;
  for (let shade = LAVA_SHADES - 1; shade >= 0; shade--) {
    const cooled = (shade + 0.5) / LAVA_SHADES;
    const radius = Math.max(1, LAVA_RADIUS * (0.75 + 0.5 * cooled) * scale);
    target.fillStyle = colors[shade];
    target.globalAlpha = Math.min(1, (1 - cooled) / (1 - FADES_FROM));
    for (let i = first[shade]; i >= 0; i = next[i])
      fillDisc(target, originX + positions[2 * i] * scale, originY - positions[2 * i + 1] * scale, radius);
  }
}
