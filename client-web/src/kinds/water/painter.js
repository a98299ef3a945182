import { screenRect } from '../../canvas/camera.js';
import { channels, mix } from '../../canvas/color.js';
import { clamp } from '../../core/geometry.js';
import { contoursOf } from './contours.js';
import { drawDrops } from './drops.js';
import { Flecks } from './flecks.js';
import { surfaceOf } from './surface.js';
import { cornerOf, SIDE, toGrid } from './tiles.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { Painter } from '../kind.js' */
/** @import { Pool } from './motion.js' */

/** At the top and at the bottom, which is the darker in either theme. */
const BODY_ALPHA = { dark: [0.6, 0.14], light: [0.14, 0.55] };
const VEIL_ALPHA = 0.24;
/** Light that falls in through the surface: bands of these depths in spacings, each as faint as this. */
const GLOW = { depths: [1, 2.2, 3.6], alpha: 0.07 };

/**
 * Goes by the mean and the spread of the water's heights, which a splash does not make jump as it would its top.
 * @param {Paint} paint @param {Pool} pool @param {string} color
 */
function shadeByDepth({ ctx, camera, theme }, { tiles, origin, spacing }, color) {
  let [weights, sum, squares] = [1e-9, 0, 0];
  for (const [key, { share }] of tiles) {
    const y = cornerOf(key)[1] + SIDE / 2;
    weights += share;
    sum += share * y;
    squares += share * y * y;
  }
  const mean = sum / weights;
  const halfDepth = Math.sqrt(3 * Math.max(0, squares / weights - mean * mean)) + SIDE;
  const [top, bottom] = [mean + halfDepth, mean - halfDepth].map((y) => camera.y(origin[1] + y * spacing));
  const shade = ctx.createLinearGradient(0, top, 0, bottom);
  BODY_ALPHA[theme.dark ? 'dark' : 'light'].forEach((alpha, end) =>
    shade.addColorStop(end, `rgba(${channels(color)},${alpha})`),
  );
  return shade;
}

/** Gives the path round it. @param {Paint} paint @param {Pool} pool @param {Flecks} flecks */
function drawPool(paint, pool, flecks) {
  const { ctx, camera, theme, picture } = paint;
  const spacingPx = pool.spacing * camera.scale;
  const origin = camera.toScreen(pool.origin);
  const view = [
    [0, camera.height],
    [camera.width, 0],
  ].flatMap((corner) => toGrid(pool, camera.toWorld(corner)));
  const { body, top } = surfaceOf(contoursOf(pool, view), origin, spacingPx);
  const color = paint.colorOf(pool.object);
  const rim = theme.dark ? mix(color, 'white', 0.6) : color;

  ctx.globalAlpha = 1;
  ctx.fillStyle = shadeByDepth(paint, pool, color);
  ctx.fill(body);

  ctx.save();
  ctx.clip(body);
  ctx.globalAlpha = GLOW.alpha;
  ctx.strokeStyle = theme.dark ? mix(color, 'white', 0.2) : 'white';
  for (const depth of GLOW.depths) {
    ctx.lineWidth = 2 * depth * spacingPx;
    ctx.stroke(top);
  }
  ctx.restore();

  if (!paint.reducedMotion && (picture.paused || !picture.resting)) {
    ctx.strokeStyle = theme.dark ? rim : 'white';
    ctx.lineWidth = clamp(spacingPx / 3, 1.2, 2.5);
    flecks.move(pool, picture.tick - pool.back * pool.ticks, view, spacingPx);
    flecks.draw(ctx, pool, origin, spacingPx);
  }

  ctx.globalAlpha = 0.9;
  ctx.strokeStyle = rim;
  ctx.lineWidth = clamp(spacingPx / 3, 1, 3);
  ctx.stroke(top);
  drawDrops(paint, pool, color);
  return body;
}

/** @param {Paint} paint */
function clipToBounds({ ctx, camera, picture }) {
  ctx.beginPath();
  ctx.rect(...screenRect(camera, picture.space.bounds));
  ctx.clip();
}

/**
 * Water lies behind all that it touches, which hides the little by which its outline reaches into them. A faint veil
 * lies in front, over the ropes and the cloth that are in it.
 * @returns {Painter}
 */
export function createWaterPainter() {
  /** @type {WeakMap<object, Flecks>} */
  const flecks = new WeakMap();
  /** Of this frame's pools. @type {Path2D[]} */
  let bodies = [];
  return {
    liquids(paint) {
      if (paint.picture.pools.length > 0) clipToBounds(paint);
      bodies = paint.picture.pools.map((pool) => {
        const own = flecks.get(pool.object) ?? new Flecks();
        flecks.set(pool.object, own);
        return drawPool(paint, pool, own);
      });
    },
    joints(paint) {
      const { ctx, picture } = paint;
      if (bodies.length > 0) clipToBounds(paint);
      ctx.globalAlpha = VEIL_ALPHA;
      bodies.forEach((body, i) => {
        ctx.fillStyle = paint.colorOf(picture.pools[i].object);
        ctx.fill(body);
      });
    },
  };
}
