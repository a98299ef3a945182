import { strokeAlarm } from '../../canvas/load-colors.js';
import { dot, stroke, traceCircle, traceLine } from '../../canvas/primitives.js';
import { between, clamp, minus, plus, rotated, times } from '../../core/geometry.js';
import { angleOf, positionOf } from '../../core/world.js';

/** @import { LoadStyle } from '../../canvas/load-colors.js' */
/** @import { Paint } from '../../canvas/paint.js' */
/** @import { PointRef, Snapshot, Vec2 } from '../../core/types.js' */
/** @import { Joint } from '../joint.js' */

/**
 * A joint as it lies in the world.
 * @typedef {object} Layout
 * @property {string} type
 * @property {Vec2[]} marks Where its symbol is.
 * @property {Vec2[]} [line] Its rail, rope or belt.
 * @property {number} [radians] How its symbol is turned.
 * @property {boolean} [motor]
 * @property {boolean} [stops] Its rail ends at its limits.
 */

/** How far an endless rail is drawn past both ends of the joint. */
const RAIL_METRES = 0.8;
/** Symbols grow with the zoom, between sizes at which they can be made out and hide little. */
const SYMBOL = { metres: 0.075, leastPx: 2, mostPx: 7 };

/** @param {Vec2} at @param {Vec2} origin @param {Vec2} axis @param {Vec2} [limits] */
export function railOf(at, origin, axis, limits) {
  const [dx, dy] = minus(at, origin);
  const travel = dx * axis[0] + dy * axis[1];
  const ends = limits ?? [Math.min(0, travel) - RAIL_METRES, Math.max(0, travel) + RAIL_METRES];
  return ends.map((along) => plus(origin, times(axis, along)));
}

/** Nothing for one that is broken. @param {Snapshot} picture @param {Joint} joint @returns {Layout | undefined} */
export function layOut(picture, { type, broken, motor, a, b, ground, axis, limits, over }) {
  /** A gear's ends are hinges. @param {PointRef} end */
  const placeOf = (end) =>
    positionOf(
      picture,
      type === 'gear' ? (/** @type {Joint | undefined} */ (picture.objects.get(end.id))?.a ?? end) : end,
    );
  const [from, to] = [placeOf(a), b ? placeOf(b) : ground];
  if (broken || !from || !to) return undefined;
  if (over) return { type, marks: over, line: [from, ...over, to] };
  if (type === 'gear') return { type, marks: [between(from, to, 0.5)], line: [from, to] };
  if (!axis) return { type, motor, marks: [from], radians: angleOf(picture, picture.objects.get(a.id)) };
  const along = rotated(axis, angleOf(picture, b && picture.objects.get(b.id)));
  const radians = Math.atan2(along[1], along[0]);
  return {
    type,
    motor,
    marks: [from],
    line: railOf(from, to, along, limits),
    radians,
    stops: Boolean(limits),
  };
}

/** @typedef {(ctx: CanvasRenderingContext2D, size: number) => void} Trace About the origin. */

/** @param {CanvasRenderingContext2D} ctx @param {number} count @param {(i: number) => number} radius */
const traceStar = (ctx, count, radius) =>
  traceLine(
    ctx,
    Array.from({ length: count }, (_, i) => rotated([radius(i), 0], (2 * Math.PI * i) / count)),
  );

/** @type {Record<string, Trace>} */
const SYMBOLS = {
  hinge: (ctx, size) => traceCircle(ctx, 0, 0, size),
  pulley: (ctx, size) => traceCircle(ctx, 0, 0, 1.5 * size),
  weld: (ctx, size) => traceStar(ctx, 4, () => 1.25 * size),
  gear: (ctx, size) => traceStar(ctx, 32, (i) => (i % 4 < 2 ? 1.4 : 1) * size),
  slider(ctx, size) {
    ctx.beginPath();
    ctx.roundRect(-1.5 * size, -0.8 * size, 3 * size, 1.6 * size, 2);
  },
};

/** @param {Paint} paint @param {Layout} layout @param {string} color @param {LoadStyle} [load] It fills the symbol. */
export function drawJoint(paint, { type, marks, line, radians = 0, motor, stops }, color, load) {
  const { ctx, camera, theme } = paint;
  const size = clamp(SYMBOL.metres * camera.scale, SYMBOL.leastPx, SYMBOL.mostPx) * (load?.swell ?? 1);
  if (line) {
    const pixels = line.map((at) => camera.toScreen(at));
    traceLine(ctx, pixels);
    if (type !== 'pulley' && !stops) ctx.setLineDash([4, 5]);
    stroke(ctx, load?.color ?? color, 1.5 * (load?.swell ?? 1));
    ctx.setLineDash([]);
    if (type === 'pulley' || stops)
      for (const [x, y] of [pixels[0], pixels[pixels.length - 1]]) dot(ctx, x, y, size / 2, color);
  }
  for (const mark of marks) {
    ctx.save();
    ctx.translate(...camera.toScreen(mark));
    ctx.rotate(-radians);
    if (motor && type === 'hinge') traceStar(ctx, 24, (i) => (i % 4 < 2 ? 1.7 : 1.2) * size);
    else SYMBOLS[type](ctx, size);
    ctx.closePath();
    strokeAlarm(paint, load, 1);
    ctx.fillStyle = load?.color ?? (motor ? theme.danger : theme.background);
    ctx.fill();
    stroke(ctx, color, load ? 1 : size / 3.5);
    if (!load) dot(ctx, 0, 0, size / 3, color);
    ctx.restore();
  }
}
