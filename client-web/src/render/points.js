import { mix } from '../canvas/color.js';
import { dot, drawPin } from '../canvas/primitives.js';
import { positionOf } from '../core/world.js';
import { colorOf, kindOf } from '../kinds/index.js';

/** @import { Paint } from '../canvas/paint.js' */

/** Dots closer than this would hide the body. */
const MIN_DOT_GAP_PX = 5;
/** More large pins on one body would merge into a bar. */
const MAX_LARGE_PINS = 40;

/** @param {Paint} paint */
export function drawPoints({ ctx, camera, theme, picture, screen }) {
  for (const body of picture.bodies) {
    if (!kindOf(body).body?.dotted || body.rest[0] * camera.scale < MIN_DOT_GAP_PX) continue;
    const color = mix(colorOf(body, theme), theme.ink, 0.6);
    for (let i = 2 * body.first; i < 2 * (body.first + body.count); i += 2) {
      if (!body.erased.has(i / 2 - body.first)) dot(ctx, screen[i], screen[i + 1], 1.5, color);
    }
  }
}

/** @param {Paint} paint */
export function drawPins(paint) {
  const { picture, screen } = paint;
  const usual = Math.max(3, Math.min(5.5, paint.camera.scale * 0.075));
  for (const { first, pins } of picture.bodies) {
    if (pins.length === 0) continue;
    const radius = pins.length > MAX_LARGE_PINS ? 2.5 : usual;
    let [lastX, lastY] = [Infinity, Infinity];
    for (const pin of pins) {
      const [x, y] = [screen[2 * (first + pin)], screen[2 * (first + pin) + 1]];
      // Closer than this, each would cover the one before with its rim.
      if (Math.hypot(x - lastX, y - lastY) < radius) continue;
      drawPin(paint, (lastX = x), (lastY = y), radius);
    }
  }
  for (const { rigidPins } of picture.posed) {
    for (const pin of rigidPins ?? []) {
      const at = positionOf(picture, pin);
      if (at) drawPin(paint, ...paint.camera.toScreen(at), usual);
    }
  }
}
