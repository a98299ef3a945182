// Small marks that several layers draw. All lengths are CSS pixels.
import { FONT } from './theme.js';

/** @import { Vec2, WorldObject } from '../core/types.js' */
/** @import { Paint } from './paint.js' */

/** @param {CanvasRenderingContext2D} ctx @param {number} x @param {number} y @param {number} radius */
export function traceCircle(ctx, x, y, radius) {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * @param {CanvasRenderingContext2D} ctx @param {number} x @param {number} y @param {number} radius
 * @param {string} color
 */
export function dot(ctx, x, y, radius, color) {
  ctx.fillStyle = color;
  traceCircle(ctx, x, y, radius);
  ctx.fill();
}

/** Strokes the current path. @param {CanvasRenderingContext2D} ctx @param {string} color @param {number} width */
export function stroke(ctx, color, width) {
  ctx.strokeStyle = color;
  ctx.lineWidth = width;
  ctx.stroke();
}

/** Fills the current path faintly. @param {CanvasRenderingContext2D} ctx @param {string} color @param {number} alpha */
export function fillFaintly(ctx, color, alpha) {
  const before = ctx.globalAlpha;
  ctx.globalAlpha = before * alpha;
  ctx.fillStyle = color;
  ctx.fill();
  ctx.globalAlpha = before;
}

/** @param {CanvasRenderingContext2D} ctx @param {readonly (readonly number[])[]} pixels */
export function traceLine(ctx, pixels) {
  ctx.beginPath();
  for (const [x, y] of pixels) ctx.lineTo(x, y);
}

/** A ring round a point that is under the pointer or held. @param {Paint} paint @param {{at: Vec2, body: WorldObject & {radius?: number}}} point @param {string} color */
export function markPoint({ ctx, camera }, { at, body }, color) {
  traceCircle(ctx, ...camera.toScreen(at), Math.max(8, (body.radius ?? 0) * camera.scale + 4));
  fillFaintly(ctx, color, 0.22);
  stroke(ctx, color, 2);
}

/** How far a tool reaches round the pointer. @param {CanvasRenderingContext2D} ctx @param {Vec2} pixel @param {number} radius @param {string} color */
export function markReach(ctx, pixel, radius, color) {
  traceCircle(ctx, ...pixel, radius);
  fillFaintly(ctx, color, 0.15);
  stroke(ctx, color, 1.5);
}

/** @param {Paint} paint @param {number} x @param {number} y @param {number} radius */
export function drawPin({ ctx, theme }, x, y, radius = 4.5) {
  traceCircle(ctx, x, y, radius);
  ctx.fillStyle = theme.pin;
  ctx.fill();
  stroke(ctx, theme.dark ? theme.background : theme.ink, radius / 3.5);
}

/** Adds an arrow to the path. @param {CanvasRenderingContext2D} ctx @param {readonly number[]} from @param {readonly number[]} to */
export function traceArrow(ctx, [x0, y0], [x1, y1]) {
  const angle = Math.atan2(y1 - y0, x1 - x0);
  const head = Math.min(7, Math.hypot(x1 - x0, y1 - y0) / 2);
  ctx.moveTo(x0, y0);
  ctx.lineTo(x1, y1);
  ctx.moveTo(x1 - head * Math.cos(angle - 0.5), y1 - head * Math.sin(angle - 0.5));
  ctx.lineTo(x1, y1);
  ctx.lineTo(x1 - head * Math.cos(angle + 0.5), y1 - head * Math.sin(angle + 0.5));
}

/** A measurement beside the pointer, clear of a finger. @param {Paint} paint @param {string} text @param {readonly number[]} pixel */
export function caption({ ctx, theme, camera }, text, [x, y]) {
  ctx.font = `600 12px ${FONT}`;
  const width = ctx.measureText(text).width + 14;
  const left = Math.max(2, Math.min(x + 14, camera.width - width - 2));
  const top = Math.max(2, y - 40);
  ctx.beginPath();
  ctx.roundRect(left, top, width, 22, 6);
  fillFaintly(ctx, theme.ink, 0.92);
  ctx.fillStyle = theme.background;
  ctx.textBaseline = 'middle';
  ctx.fillText(text, left + 7, top + 11.5);
}
