// A piece's outline as a Catmull-Rom spline, which goes through its points and breaks at its corners.

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { SoftBody } from '../soft-body.js' */

/** A shorter link bows by a fraction of a pixel, and a line is much quicker to stroke. */
const LEAST_CURVED_PX = 10;

/** Adds a closed curve to the path. @param {Paint} paint @param {SoftBody} body @param {Uint32Array} piece */
export function addCurve({ ctx, screen }, { first, corners }, piece) {
  const count = piece.length;
  const x = (/** @type {number} */ i) => screen[2 * (first + piece[i % count])];
  const y = (/** @type {number} */ i) => screen[2 * (first + piece[i % count]) + 1];
  const gapAfter = (/** @type {number} */ i) => Math.hypot(x(i + 1) - x(i), y(i + 1) - y(i));
  let [gapBefore, gap] = [gapAfter(count - 1), gapAfter(0)];
  ctx.moveTo(x(0), y(0));
  for (let i = count; i < 2 * count; i++) {
    const nextGap = gapAfter(i + 1);
    // A handle's length goes with its own link's, so that a short link beside a long one makes no loop.
    const out = corners.has(piece[i % count]) ? 0 : gap / (3 * (gapBefore + gap)) || 0;
    const back = corners.has(piece[(i + 1) % count]) ? 0 : gap / (3 * (gap + nextGap)) || 0;
    if (gap < LEAST_CURVED_PX) ctx.lineTo(x(i + 1), y(i + 1));
    else
      ctx.bezierCurveTo(
        x(i) + (x(i + 1) - x(i - 1)) * out,
        y(i) + (y(i + 1) - y(i - 1)) * out,
        x(i + 1) - (x(i + 2) - x(i)) * back,
        y(i + 1) - (y(i + 2) - y(i)) * back,
        x(i + 1),
        y(i + 1),
      );
    [gapBefore, gap] = [gap, nextGap];
  }
  ctx.closePath();
}

/** In pixels. `girth` is twice its area over its perimeter. @param {Paint} paint @param {SoftBody} body @param {Uint32Array} piece */
export function measurePiece({ screen }, { first }, piece) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity, girth: 0 };
  let [twiceArea, perimeter] = [0, 0];
  let before = 2 * (first + piece[piece.length - 1]);
  for (const point of piece) {
    const i = 2 * (first + point);
    const [x, y] = [screen[i], screen[i + 1]];
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
    twiceArea += screen[before] * y - x * screen[before + 1];
    perimeter += Math.hypot(x - screen[before], y - screen[before + 1]);
    before = i;
  }
  box.girth = Math.abs(twiceArea) / perimeter || 0;
  return box;
}
