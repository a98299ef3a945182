// Lays a plot out on its canvas, and draws it.
import { fitCanvas } from '../canvas/context.js';
import { dot, stroke, traceLine } from '../canvas/primitives.js';
import { multiples, roundStep } from '../canvas/round-steps.js';
import { FONT } from '../canvas/theme.js';
import { lanesOf } from './chart-axes.js';

/** @import { Theme } from '../canvas/theme.js' */
/** @import { Trace } from '../core/runs.js' */
/** @import { Vec2 } from '../core/types.js' */
/** @import { Axis, Curve, Sharing } from './chart-axes.js' */

/** The horizontal axis. @typedef {Axis & {unit: string, isTime: boolean}} Across */
/** One moment of the present run or of the last. @typedef {{tick: number, of: 'run' | 'last'}} Sample */
/** @typedef {ReturnType<typeof layOutChart>} Layout */
/**
 * @typedef {object} Marks
 * @property {Sample} [sample] The one that is being read.
 * @property {number[]} [stretch] From where to where on the horizontal axis.
 * @property {(curve: Curve) => Vec2[] | undefined} lineOf The ends of the line that was fitted to it there.
 * @property {boolean} asleep The curves that have not ended will keep their values.
 */

const MARGIN = { left: 46, right: 16, top: 7, bottom: 18 };
/** In pixels: between two lanes, the least height of one, and the least distance between an axis's numbers. */
const LANE_GAP = 12;
const LEAST_LANE = 22;
const LABEL_GAP = { x: 52, y: 20 };
const FAINT = 0.35;
/** The present run is read rather than the last unless that is nearer by this many pixels. */
const PREFER_RUN_PX = 4;

/** @param {number} width @param {number} height @param {Curve[]} curves @param {Across} across @param {Sharing} sharing */
export function layOutChart(width, height, curves, across, sharing) {
  const [wide, tall] = [width - MARGIN.left - MARGIN.right, height - MARGIN.top - MARGIN.bottom];
  const scale = wide / (across.high - across.low);
  const lanes = lanesOf(curves, sharing, Math.max(2, (tall + LANE_GAP) / (LEAST_LANE + LANE_GAP)));
  const pitch = (tall + LANE_GAP) / lanes.length;
  const depth = Math.max(pitch / 2, pitch - LANE_GAP);
  return {
    ...{ width, height, wide, tall, depth, across },
    x: (/** @type {number} */ value) => MARGIN.left + (value - across.low) * scale,
    valueAt: (/** @type {number} */ pixel) => across.low + (pixel - MARGIN.left) / scale,
    lanes: lanes.map((lane, i) => ({
      ...lane,
      y: (/** @type {number} */ value) =>
        MARGIN.top + i * pitch + ((lane.high - value) / (lane.high - lane.low)) * depth,
    })),
  };
}

/** The sample that is nearest to a pixel. Against time, only how far along it is counts. @param {Layout} layout @param {Vec2} pixel */
export function sampleNear({ lanes, x, across }, pixel) {
  /** @type {Sample | undefined} */
  let nearest;
  let least = Infinity;
  for (const of of /** @type {const} */ (['run', 'last'])) {
    for (const { curves, y } of lanes) {
      for (const { ticks, xs, ys } of curves.map((curve) => curve[of])) {
        ticks.forEach((tick, i) => {
          const away = Math.hypot(x(xs[i]) - pixel[0], across.isTime ? 0 : y(ys[i]) - pixel[1]);
          if (away < least) [nearest, least] = [{ tick, of }, away];
        });
      }
    }
    least -= PREFER_RUN_PX;
  }
  return nearest;
}

/** Round values along an axis, or else its ends. @param {Axis} axis @param {number} most How many there is room for. */
function labelsOf({ low, high }, most) {
  const step = roundStep((high - low) / Math.max(1, most));
  const round = multiples(low - step / 1e6, high + step / 1e6, step);
  return round.length > 1 ? round : [low, high].map((value) => Number(value.toPrecision(10)));
}

/** @param {number} value */
const labelText = (value) => (Math.abs(value) < 1e6 ? `${value}` : value.toExponential(2));

/** @param {CanvasRenderingContext2D} ctx @param {Layout} layout @param {Theme} theme */
function drawAxes(ctx, { lanes, across, x, wide, tall, depth, height }, theme) {
  ctx.font = `10px ${FONT}`;
  ctx.textBaseline = 'middle';
  ctx.textAlign = 'center';
  for (const value of labelsOf(across, wide / LABEL_GAP.x)) {
    ctx.fillStyle = theme.grid;
    ctx.fillRect(Math.round(x(value)), MARGIN.top, 1, tall);
    ctx.fillStyle = theme.muted;
    ctx.fillText(`${labelText(value)} ${across.unit}`, x(value), height - 6, LABEL_GAP.x);
  }
  for (const lane of lanes) {
    const { curves, y, high } = lane;
    const ink = lanes.length > 1 && curves.length === 1 ? curves[0].color : theme.muted;
    ctx.textAlign = 'right';
    for (const value of labelsOf(lane, depth / LABEL_GAP.y)) {
      ctx.fillStyle = theme.gridMajor;
      ctx.fillRect(MARGIN.left, Math.round(y(value)), wide, 1);
      ctx.fillStyle = ink;
      ctx.fillText(labelText(value), MARGIN.left - 6, y(value), MARGIN.left - 8);
    }
    ctx.textAlign = 'left';
    ctx.fillText(curves[0].unit, MARGIN.left + 3, y(high) + 6);
  }
}

/**
 * Of the samples in one column of pixels, a curve against time needs only the highest, the lowest and the last.
 * @param {CanvasRenderingContext2D} ctx @param {Trace} trace @param {Layout} layout @param {(value: number) => number} y
 */
function traceCurve(ctx, { ticks, xs, ys }, { x, across }, y) {
  ctx.beginPath();
  for (let i = 0; i < ticks.length; i++) {
    const [first, column] = [i, Math.floor(x(xs[i]))];
    // Nothing is known of the ticks that have no sample.
    ctx[ticks[i - 1] === ticks[i] - 1 ? 'lineTo' : 'moveTo'](x(xs[i]), y(ys[i]));
    let [lowest, highest] = [i, i];
    while (across.isTime && Math.floor(x(xs[i + 1])) === column) {
      if (ys[++i] < ys[lowest]) lowest = i;
      else if (ys[i] > ys[highest]) highest = i;
    }
    for (const kept of new Set([Math.min(lowest, highest), Math.max(lowest, highest), i])) {
      if (kept > first) ctx.lineTo(x(xs[kept]), y(ys[kept]));
    }
  }
}

/** @param {CanvasRenderingContext2D} ctx @param {number[][]} pixels @param {string} color @param {number[]} dashes */
function dashed(ctx, pixels, color, dashes) {
  ctx.setLineDash(dashes);
  traceLine(ctx, pixels);
  stroke(ctx, color, 1.25);
  ctx.setLineDash([]);
}

/** @param {CanvasRenderingContext2D} ctx @param {Layout} layout @param {Marks} marks @param {Theme} theme */
function drawCurves(ctx, layout, { sample, lineOf, asleep }, theme) {
  const { lanes, x, across, tall } = layout;
  const all = lanes.flatMap(({ curves, y }) => curves.map((curve) => ({ curve, y })));
  ctx.lineJoin = 'round';
  for (const of of /** @type {const} */ (['last', 'run'])) {
    ctx.globalAlpha = of === 'last' ? FAINT : 1;
    for (const { curve, y } of all) {
      traceCurve(ctx, curve[of], layout, y);
      stroke(ctx, curve.color, 1.75);
    }
  }
  for (const { curve, y } of all) {
    const { color, run } = curve;
    const end = run.ticks.length - 1;
    const [endX, endY] = [x(run.xs[end]), y(run.ys[end])];
    if (end >= 0) dot(ctx, endX, endY, 3, color);
    if (end >= 0 && asleep && across.isTime && !curve.ended)
      dashed(
        ctx,
        [
          [endX, endY],
          [x(across.high), endY],
        ],
        color,
        [2, 4],
      );
    const line = lineOf(curve)?.map((at) => [x(at[0]), y(at[1])]);
    if (line) dashed(ctx, line, theme.ink, [5, 4]);
    const trace = curve[sample?.of ?? 'run'];
    const read = sample ? trace.ticks.indexOf(sample.tick) : -1;
    if (read < 0) continue;
    ctx.fillStyle = theme.muted;
    ctx.fillRect(Math.round(x(trace.xs[read])), MARGIN.top, 1, tall);
    dot(ctx, x(trace.xs[read]), y(trace.ys[read]), 5, theme.ink);
    dot(ctx, x(trace.xs[read]), y(trace.ys[read]), 3.5, color);
  }
}

/** @param {HTMLCanvasElement} canvas @param {Layout} layout @param {Marks} marks @param {Theme} theme */
export function drawChart(canvas, layout, marks, theme) {
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  const { width, height, x, wide, tall } = layout;
  fitCanvas(ctx, width, height);
  ctx.clearRect(0, 0, width, height);
  drawAxes(ctx, layout, theme);
  ctx.save();
  // A stretch scrolls out of view with its samples. The dots at the edges stay whole.
  ctx.beginPath();
  ctx.rect(MARGIN.left - 5, 0, wide + 10, height);
  ctx.clip();
  if (marks.stretch) {
    const [from, to] = marks.stretch.map(x);
    ctx.globalAlpha = 0.18;
    ctx.fillStyle = theme.accent;
    ctx.fillRect(from, MARGIN.top, to - from, tall);
  }
  drawCurves(ctx, layout, marks, theme);
  ctx.restore();
}
