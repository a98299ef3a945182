// From a pool's outlines to the paths that are drawn.

/** Evens out bumps of up to about six spacings, which are the particles and not waves. */
const SMOOTHING_PASSES = 12;
/** Where an outline is steeper than this, it is a side of the water and not its top. */
const STEEPEST_TOP = 1.5;
/** Straight pieces that are shorter than this look like a curve, and are quicker to paint. */
const CURVED_FROM_PX = 5;
/** In square spacings. A smaller blob comes and goes too quickly for a rim. */
const LEAST_RIMMED_AREA = 6;

/** Negative for a hole, such as that round a sunken body. @param {number[]} outline */
function areaOf(outline) {
  let area = 0;
  for (let i = 0; i < outline.length; i += 2) {
    const next = (i + 2) % outline.length;
    area += ((outline[i] - outline[next]) * (outline[i + 1] + outline[next + 1])) / 2;
  }
  return area;
}

/** For the piece after each corner: 1 if it is a level top, falling to 0 for a side or a bottom. @param {number[]} outline */
function topsOf(outline) {
  const tops = new Float32Array(outline.length / 2);
  for (let i = 0; i < outline.length; i += 2) {
    const next = (i + 2) % outline.length;
    const run = STEEPEST_TOP * (outline[i] - outline[next]);
    if (run > 0) tops[i / 2] = Math.max(0, 1 - Math.abs(outline[i + 1] - outline[next + 1]) / run) ** 2;
  }
  return tops;
}

/**
 * Each piece draws its ends together by as much as it is a top. Smoothing the sides too would pull the water out of
 * corners, and bend its surface down at a wall.
 * @param {number[]} outline @param {Float32Array} tops
 */
function smoothTops(outline, tops) {
  const count = tops.length;
  for (let pass = 0; pass < 2 * SMOOTHING_PASSES; pass++) {
    for (let piece = pass % 2; piece < count; piece += 2) {
      if (tops[piece] === 0) continue;
      const next = (piece + 1) % count;
      const across = ((outline[2 * next] - outline[2 * piece]) * tops[piece]) / 4;
      const up = ((outline[2 * next + 1] - outline[2 * piece + 1]) * tops[piece]) / 4;
      // The last corner of a top keeps its x, or the top would shrink.
      outline[2 * piece] += across * tops[(piece + count - 1) % count];
      outline[2 * next] -= across * tops[next];
      outline[2 * piece + 1] += up;
      outline[2 * next + 1] -= up;
    }
  }
}

/**
 * The water's `body`, and the lines of its `top`, in pixels.
 * @param {number[][]} outlines @param {readonly number[]} origin The grid's. @param {number} spacingPx
 */
export function surfaceOf(outlines, [originX, originY], spacingPx) {
  const [body, top] = [new Path2D(), new Path2D()];
  for (const outline of outlines) {
    const tops = topsOf(outline);
    smoothTops(outline, tops);
    const count = tops.length;
    const rimmed = areaOf(outline) >= LEAST_RIMMED_AREA;
    const xOf = (/** @type {number} */ i) => originX + outline[2 * (i % count)] * spacingPx;
    const yOf = (/** @type {number} */ i) => originY - outline[2 * (i % count) + 1] * spacingPx;
    const start = (/** @type {Path2D} */ path, /** @type {number} */ i) =>
      path.moveTo((xOf(i) + xOf(i + 1)) / 2, (yOf(i) + yOf(i + 1)) / 2);
    /** From the middle of piece i to that of the next. @param {Path2D} path @param {number} i */
    const round = (path, i) => {
      const [x, y] = [(xOf(i + 1) + xOf(i + 2)) / 2, (yOf(i + 1) + yOf(i + 2)) / 2];
      if (spacingPx < CURVED_FROM_PX) path.lineTo(x, y);
      else path.quadraticCurveTo(xOf(i + 1), yOf(i + 1), x, y);
    };
    start(body, 0);
    for (let i = 0, onTop = false; i < count; i++) {
      round(body, i);
      const wasOnTop = onTop;
      onTop = rimmed && tops[i] > 0 && tops[(i + 1) % count] > 0;
      if (onTop && !wasOnTop) start(top, i);
      if (onTop) round(top, i);
    }
  }
  return { body, top };
}
