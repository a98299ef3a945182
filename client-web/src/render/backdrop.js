import { screenRect } from '../canvas/camera.js';
import { stroke } from '../canvas/primitives.js';
import { multiples, roundStep } from '../canvas/round-steps.js';
import { FONT } from '../canvas/theme.js';
import { TICK_MS } from '../core/world.js';

/** @import { Paint } from '../canvas/paint.js' */

/** Leaves room for a label between two lines. */
const MIN_GRID_PX = 36;

const STREAKS = 28;
/** A streak fades in and out over this time, and then starts somewhere else. */
const STREAK_SECONDS = 1.3;
/** It is as long as the air's way in this time, up to a share of the view. */
const STREAK_BLUR_SECONDS = 0.1;
const MOST_STREAK_SHARE = 0.12;
const STREAK_ALPHA = 0.22;

/** The inside of the world's bounds and what surrounds it, or with no bounds the inside alone. @param {Paint} paint @param {boolean} unbounded */
export function drawBackground({ ctx, camera, theme, picture }, unbounded) {
  ctx.fillStyle = theme.background;
  ctx.fillRect(0, 0, camera.width, camera.height);
  if (unbounded) return;
  const inside = new Path2D();
  inside.roundRect(...screenRect(camera, picture.space.bounds), 6);
  // The surround is mostly the smaller part, so it is the one that is painted over the other.
  const surround = new Path2D(inside);
  surround.rect(0, 0, camera.width, camera.height);
  ctx.fillStyle = theme.surround;
  ctx.fill(surround, 'evenodd');
  ctx.strokeStyle = theme.edge;
  ctx.lineWidth = 1;
  ctx.stroke(inside);
}

/** The part of the bounds that is in view. @param {Paint} paint */
function visibleBounds({ camera, picture }) {
  const { bounds } = picture.space;
  const [viewLeft, viewTop] = camera.toWorld([0, 0]);
  const [viewRight, viewBottom] = camera.toWorld([camera.width, camera.height]);
  const [left, right] = [Math.max(bounds[0], viewLeft), Math.min(bounds[2], viewRight)];
  const [bottom, top] = [Math.max(bounds[1], viewBottom), Math.min(bounds[3], viewTop)];
  return { left, right, bottom, top };
}

/** @param {number} value */
const fraction = (value) => value - Math.floor(value);

/**
 * Faint streaks that drift with the air. They go by the world's clock, so they stand still in a paused room, and a
 * resting one has none.
 * @param {Paint} paint @param {number} velocity In m/s.
 */
export function drawAir(paint, velocity) {
  const { ctx, camera, theme, picture, reducedMotion } = paint;
  const { left, right, bottom, top } = visibleBounds(paint);
  if (
    velocity === 0 ||
    reducedMotion ||
    (picture.resting && !picture.paused) ||
    left >= right ||
    bottom >= top
  )
    return;
  const width = right - left;
  const length = Math.min(Math.abs(velocity) * STREAK_BLUR_SECONDS, MOST_STREAK_SHARE * width);
  for (let i = 0; i < STREAKS; i++) {
    const lives = (picture.tick * TICK_MS) / 1000 / STREAK_SECONDS + i / STREAKS;
    const age = fraction(lives);
    // Multiples of these two numbers cover a square evenly (the R2 sequence).
    const serial = Math.floor(lives) * STREAKS - i;
    const x = left + width * fraction(serial * 0.754877666) + velocity * STREAK_SECONDS * (age - 0.5);
    const y = camera.y(bottom + (top - bottom) * fraction(serial * 0.569840291));
    const [from, to] = [Math.max(x - length / 2, left), Math.min(x + length / 2, right)];
    if (from >= to) continue;
    ctx.globalAlpha = STREAK_ALPHA * Math.sin(Math.PI * age);
    ctx.beginPath();
    ctx.moveTo(camera.x(from), y);
    ctx.lineTo(camera.x(to), y);
    stroke(ctx, theme.muted, 1.5);
  }
}

/** Lines a metre apart, or the nearest round step that the zoom leaves room for. @param {Paint} paint */
export function drawGrid(paint) {
  const { ctx, camera, theme, pixelRatio } = paint;
  const { left, right, bottom, top } = visibleBounds(paint);
  const [x0, y0, width, height] = screenRect(camera, [left, bottom, right, top]);
  const snap = (/** @type {number} */ pixel) => Math.round(pixel * pixelRatio) / pixelRatio;
  const fitting = roundStep(MIN_GRID_PX / camera.scale);
  const step = fitting > 0.2 ? Math.max(fitting, 1) : fitting;

  for (const [every, color] of /** @type {const} */ ([
    [step / 2, theme.grid],
    [step, theme.gridMajor],
  ])) {
    ctx.fillStyle = color;
    for (const x of multiples(left, right, every)) ctx.fillRect(snap(camera.x(x)), y0, 1, height);
    for (const y of multiples(bottom, top, every)) ctx.fillRect(x0, snap(camera.y(y)), width, 1);
  }

  ctx.font = `10px ${FONT}`;
  ctx.fillStyle = theme.muted;
  const inset = 26 / camera.scale;
  for (const x of multiples(left + inset, right - inset, step)) {
    ctx.fillText(`${x} m`, camera.x(x) + 4, y0 + height - 5);
  }
  for (const y of multiples(bottom + inset / 2, top - inset, step))
    ctx.fillText(`${y} m`, x0 + 5, camera.y(y) - 4);
}
