// What stands behind a volcano's lava and ash: the night sky and the mountain.
import { screenRect } from '../../canvas/camera.js';
import { mix } from '../../canvas/color.js';
import { stroke } from '../../canvas/primitives.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { Volcano } from '../volcano.js' */

/** @typedef {{object: Volcano, heat: number, glow: number}} Mountain How far its eruption has reddened it, and how bright its crater is. */

/** From the ceiling down to the floor. @type {[stop: number, calm: string, hot: string][]} */
const SKY = [
  [0, '#070a1c', '#1d0a17'],
  [0.55, '#121735', '#471520'],
  [1, '#2a2a52', '#8a3020'],
];
const STARS = 140;
/** Gullies down each flank, as shares of its width. */
const GULLIES = [-0.82, -0.58, -0.36, -0.15, 0.08, 0.27, 0.5, 0.74];

/** From 0 to 1, always the same for a number and unlike its neighbours'. @param {number} index */
function scatter(index) {
  const wide = Math.sin(index * 127.1 + 1) * 43758.5453;
  return wide - Math.floor(wide);
}

/** The crater's middle and the height of its rim, in metres. @param {Volcano} volcano */
function craterOf({ at, heights }) {
  return { x: at[0], floor: heights[heights.length >> 1], rim: Math.max(...heights) };
}

/** @param {Mountain[]} mountains */
const mostHeat = (mountains) => Math.max(...mountains.map(({ heat }) => heat));

/** Lava flies above the ceiling, so the sky fills the view. The craters light it up. @param {Paint} paint @param {Mountain[]} mountains */
export function drawSky(paint, mountains) {
  const { ctx, camera, display, theme, picture } = paint;
  const { bounds } = picture.space;
  const sky = ctx.createLinearGradient(0, camera.y(bounds[3]), 0, camera.y(bounds[1]));
  // It is dimmed for the metre grid to show.
  for (const [stop, calm, hot] of SKY)
    sky.addColorStop(
      stop,
      mix(mix(calm, hot, mostHeat(mountains)), theme.background, display.grid ? 0.25 : 0),
    );
  ctx.fillStyle = sky;
  ctx.fillRect(0, 0, camera.width, camera.height);
  for (const { object, glow } of mountains) {
    const { x, rim } = craterOf(object);
    fillGlow(paint, camera.x(x), camera.y(rim), (0.9 + 1.3 * glow) * camera.scale, '255 110 40', 0.55 * glow);
  }
}

/** All that has sharp edges: the ground, the stars, the bounds and the mountains. @param {Paint} paint @param {Mountain[]} mountains */
export function drawLand(paint, mountains) {
  const { ctx, camera, picture } = paint;
  const { bounds } = picture.space;
  const [horizon, heat] = [camera.y(bounds[1]), mostHeat(mountains)];
  ctx.fillStyle = mix('#0d0b12', '#170b0c', heat);
  ctx.fillRect(0, horizon, camera.width, Math.max(0, camera.height - horizon));

  ctx.fillStyle = '#dfe6ff';
  for (let star = 0; star < STARS; star++) {
    const depth = scatter(3 * star);
    const size = 0.8 + scatter(3 * star + 1) ** 4 * 1.4;
    ctx.globalAlpha = (1 - depth) * (0.85 - 0.55 * heat);
    ctx.fillRect(scatter(3 * star + 2) * camera.width, depth * horizon, size, size);
  }

  ctx.globalAlpha = 1;
  ctx.beginPath();
  ctx.roundRect(...screenRect(camera, bounds), 6);
  stroke(ctx, 'rgb(200 210 255 / 0.09)', 1);
  for (const mountain of mountains) drawMountain(paint, mountain);
}

/** @param {Paint} paint @param {Mountain} mountain */
function drawMountain(paint, { object: volcano, heat, glow }) {
  const { ctx, camera } = paint;
  const { at, left, right, heights } = volcano;
  const crater = craterOf(volcano);
  const [x, y] = camera.toScreen([crater.x, crater.rim]);
  const outline = new Path2D();
  heights.forEach((height, i) =>
    outline.lineTo(camera.x(left + ((right - left) * i) / (heights.length - 1)), camera.y(height)),
  );

  const rock = ctx.createLinearGradient(0, y, 0, camera.y(at[1]));
  rock.addColorStop(0, mix(volcano.color || '#43333a', '#8a3a1c', 0.6 * glow));
  rock.addColorStop(0.35, mix(volcano.color || '#2e2530', '#3d1c18', 0.6 * glow));
  rock.addColorStop(1, '#141018');
  ctx.fillStyle = rock;
  ctx.fill(outline);
  drawGullies(paint, volcano, crater.floor);
  ctx.strokeStyle = mix('#5c5070', '#b4532a', heat);
  ctx.lineWidth = 1.25;
  ctx.stroke(outline);

  fillGlow(
    paint,
    x,
    camera.y(crater.floor + 0.04),
    0.55 * camera.scale,
    '255 120 30',
    Math.min(1, 0.35 + glow),
  );
  fillGlow(paint, x, camera.y(crater.floor + 0.04), 0.24 * camera.scale, '255 220 120', glow);
}

/** Thin wedges of shadow that give the flat cone some relief. @param {Paint} paint @param {Volcano} volcano @param {number} summit */
function drawGullies({ ctx, camera }, { at, left, right }, summit) {
  const halfWidth = (right - left) / 2;
  const point = (/** @type {number} */ share, /** @type {number} */ down) =>
    camera.toScreen([at[0] + share * halfWidth * (0.2 + 0.8 * down), summit + (at[1] - summit) * down]);
  ctx.beginPath();
  GULLIES.forEach((share, gully) => {
    const start = 0.04 + 0.2 * scatter(gully + 500);
    const bends = [0.25, 0.5, 0.75, 1].map((part, bend) => ({
      down: start + (1 - start) * part,
      middle: share + 0.07 * (scatter(gully * 7 + bend) - 0.5),
      half: (0.02 + 0.04 * scatter(gully + 900)) * Math.sqrt(part),
    }));
    ctx.moveTo(...point(share, start));
    for (const { down, middle, half } of bends) ctx.lineTo(...point(middle - half, down));
    for (const { down, middle, half } of bends.reverse()) ctx.lineTo(...point(middle + half, down));
  });
  ctx.fillStyle = 'rgb(6 4 12 / 0.25)';
  ctx.fill();
}

/** @param {Paint} paint @param {number} x @param {number} y @param {number} radius @param {string} rgb @param {number} alpha */
function fillGlow({ ctx }, x, y, radius, rgb, alpha) {
  const glow = ctx.createRadialGradient(x, y, 0, x, y, radius);
  for (const stop of [0, 0.25, 0.5, 0.75, 1])
    glow.addColorStop(stop, `rgb(${rgb} / ${alpha * (1 - stop) ** 2.2})`);
  ctx.globalCompositeOperation = 'lighter';
  ctx.fillStyle = glow;
  ctx.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  ctx.globalCompositeOperation = 'source-over';
}
