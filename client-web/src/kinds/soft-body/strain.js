// The stress colours of a soft body. Its links tell its strain, and one that is squashed counts like one that is
// stretched.
import { mix } from '../../canvas/color.js';
import { stroke } from '../../canvas/primitives.js';
import { untilTorn } from '../../core/topology.js';
import { addCurve } from './curve.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { ColorScale } from '../../canvas/segments.js' */
/** @import { SoftBody } from '../soft-body.js' */

/** The share of the background in the fill. */
const CLEARNESS = 0.35;

/** The intact links that start at each point. */
const linksFrom = untilTorn(({ count, links, intact }) => {
  const lists = Array.from({ length: count }, () => /** @type {number[]} */ ([]));
  intact.forEach((whole, link) => whole && lists[links[2 * link]].push(link));
  return lists;
});

/**
 * Fills a piece by its mean strain, and edges it by its greatest.
 * @param {Paint} paint @param {SoftBody} body @param {Uint32Array} piece @param {ColorScale} scale @param {number} width
 */
export function drawStrain(paint, body, piece, { colors, slack, taut, swell }, width) {
  const { ctx, camera, screen, theme } = paint;
  const { first, links, rest, step } = body;
  const lists = linksFrom(body);
  let [squares, count, most] = [0, 0, 0];
  for (const link of Array.from(piece).flatMap((point) => lists[point])) {
    const [a, b] = [2 * (first + links[2 * link]), 2 * (first + links[2 * link + 1])];
    const length = Math.hypot(screen[b] - screen[a], screen[b + 1] - screen[a + 1]) / camera.scale;
    // The stream's rounding would look like strain in a short link.
    const strain = Math.max(0, Math.abs(length - rest[link]) - step) / rest[link] || 0;
    squares += strain * strain;
    count++;
    most = Math.max(most, strain);
  }
  const shareOf = (/** @type {number} */ strain) =>
    Math.max(0, Math.min(1, (1 + strain - slack) / (taut - slack)));
  const colorOf = (/** @type {number} */ strain) => colors[Math.round(shareOf(strain) * (colors.length - 1))];
  ctx.beginPath();
  addCurve(paint, body, piece);
  ctx.fillStyle = mix(colorOf(Math.sqrt(squares / count) || 0), theme.background, CLEARNESS);
  ctx.fill();
  stroke(ctx, colorOf(most), width * (1 + swell * shareOf(most)));
}
