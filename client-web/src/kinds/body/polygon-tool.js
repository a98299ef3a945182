// Draws a polygon freehand in one stroke, or corner by corner.
import { dot, fillFaintly, stroke, traceCircle, traceLine } from '../../canvas/primitives.js';
import { distance, inside, minus, plus, times } from '../../core/geometry.js';
import { largestLoop, signedArea, simplified } from '../../core/outline.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { Vec2 } from '../../core/types.js' */
/** @import { App } from '../../tools/app.js' */
/** @import { Pointer, Tool } from '../../tools/tool.js' */

/** A press this near the first corner, or the last, closes the outline. */
const CLOSE_PX = { mouse: 10, touch: 18 };
/** A hand's tremor. */
const TOLERANCE_PX = 1.5;
/** A stroke is smoothed until it has no more, since each corner costs the solver. */
const MOST_DRAWN_CORNERS = 40;
/** In square pixels. Anything smaller was a slip of the hand. */
const LEAST_AREA_PX = 40;

/** The corners so far. @type {Vec2[]} */
let corners = [];

/** @param {App} app @param {Pointer} pointer */
const placeOf = ({ picture }, { at }) => (picture ? inside(at, picture.space.bounds, 0.002) : at);

/** @param {App} app @param {Pointer} pointer @param {Vec2 | undefined} corner */
const isOn = ({ camera }, { at, touch }, corner) =>
  corner !== undefined && distance(at, corner) * camera.scale <= (touch ? CLOSE_PX.touch : CLOSE_PX.mouse);

/** @param {Vec2[]} path @param {number} scale */
function smoothed(path, scale) {
  for (let tolerance = TOLERANCE_PX / scale; ; tolerance *= 1.3) {
    const kept = simplified(path, tolerance);
    // An end that has come back to the start would be a needle.
    if (distance(kept[0], kept[kept.length - 1]) < 4 * tolerance) kept.pop();
    if (kept.length <= MOST_DRAWN_CORNERS) return largestLoop(kept);
  }
}

/** @param {App} app @param {Vec2[]} outline */
function make(app, outline) {
  corners = [];
  if (Math.abs(signedArea(largestLoop(outline))) * app.camera.scale ** 2 < LEAST_AREA_PX)
    return app.emit(
      'problem',
      'That outline has no inside. Draw round an area, or press its corners one by one.',
    );
  const at = times(outline.reduce(plus), 1 / outline.length);
  app.spawn({ kind: 'body', shape: 'polygon', at, points: outline.map((corner) => minus(corner, at)) }, {});
}

/** @param {Paint} paint @param {Vec2[]} path */
function drawPath({ ctx, camera, colorOf }, path) {
  const color = colorOf({ kind: 'body' });
  traceLine(
    ctx,
    path.map((at) => camera.toScreen(at)),
  );
  fillFaintly(ctx, color, 0.25);
  stroke(ctx, color, 1.5);
}

/** @type {Tool} */
export const polygonTool = {
  name: 'polygon',
  label: 'Polygon',
  hint: 'Draw an outline, or press its corners and then the first again.',
  icon: 'M4 9l7-5.5L20.5 8 14 12l3 8.5-11-2z',
  forget: () => corners.splice(0).length > 0,
  hover(app, paint, pointer) {
    if (corners.length === 0) return;
    paint.ctx.setLineDash([4, 5]);
    traceLine(
      paint.ctx,
      [corners[corners.length - 1], placeOf(app, pointer)].map((at) => paint.camera.toScreen(at)),
    );
    stroke(paint.ctx, paint.colorOf({ kind: 'body' }), 1.5);
  },
  drawUnfinished(paint) {
    const { ctx, camera, theme } = paint;
    drawPath(paint, corners);
    for (const corner of corners) dot(ctx, ...camera.toScreen(corner), 3, paint.colorOf({ kind: 'body' }));
    if (corners.length < 3) return;
    traceCircle(ctx, ...camera.toScreen(corners[0]), CLOSE_PX.mouse);
    stroke(ctx, theme.ink, 1.5);
  },
  begin(app, start) {
    const path = [placeOf(app, start)];
    return {
      move: (pointer) => path.push(placeOf(app, pointer)),
      draw: (paint) =>
        drawPath(paint, corners.length > 0 ? [corners[corners.length - 1], path[path.length - 1]] : path),
      end(pointer, dragged) {
        const strays = path.some((at) => !isOn(app, pointer, at));
        if (dragged && strays && corners.length === 0) make(app, smoothed(path, app.camera.scale));
        else if (!isOn(app, pointer, corners[0]) && !isOn(app, pointer, corners.at(-1)))
          corners.push(placeOf(app, pointer));
        else if (corners.length >= 3) make(app, corners);
      },
    };
  },
};
