// From a pool's outlines to the paths that are drawn.

/** Evens out bumps of up to about four spacings, which are the particles and not waves. */
const SMOOTHING_PASSES = 8;
/** Where an outline is steeper than this, it is a side of the water and not its top. */
const STEEPEST_TOP = 1.5;
/** Straight pieces that are shorter than this look like a curve, and are quicker to paint. */
const CURVED_FROM_PX = 5;

/** For each corner, whether the piece after it has water below and none above. @param {number[]} outline */
function topsOf(outline) {
  const tops = new Uint8Array(outline.length / 2);
  for (let i = 0; i < outline.length; i += 2) {
    const next = (i + 2) % outline.length;
    tops[i / 2] = Number(
      STEEPEST_TOP * (outline[i] - outline[next]) > Math.abs(outline[i + 1] - outline[next + 1]),
    );
  }
  return tops;
}

/** Only the tops are smoothed, since that would pull the rest out of corners. @param {number[]} outline @param {Uint8Array} tops */
function smoothTops(outline, tops) {
  const count = tops.length;
  for (let pass = 0; pass < SMOOTHING_PASSES; pass++) {
    let [lastX, lastY] = outline.slice(-2);
    for (let i = 0; i < count; i++) {
      const [x, y, next] = [outline[2 * i], outline[2 * i + 1], 2 * ((i + 1) % count)];
      if (tops[i] && tops[(i + count - 1) % count]) {
        outline[2 * i] = (lastX + 2 * x + outline[next]) / 4;
        outline[2 * i + 1] = (lastY + 2 * y + outline[next + 1]) / 4;
      }
      lastX = x;
      lastY = y;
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
      onTop = tops[i] + tops[(i + 1) % count] === 2;
      if (onTop && !wasOnTop) start(top, i);
      if (onTop) round(top, i);
    }
  }
  return { body, top };
}
