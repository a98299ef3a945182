import { mix } from '../../canvas/color.js';
import { stroke } from '../../canvas/primitives.js';
import { drawSegments, plainScale, stressScale } from '../../canvas/segments.js';
import { intactSegments } from '../../core/topology.js';
import { objectsOf } from '../../core/world.js';
import { thicknessOf } from '../shared/body.js';
import { addCurve, measurePiece } from './curve.js';
import { drawStrain } from './strain.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { Painter } from '../kind.js' */
/** @import { SoftBody } from '../soft-body.js' */

/** @typedef {{body: SoftBody, piece: Uint32Array, box: ReturnType<typeof measurePiece>}} PieceInView */

/** Gloss takes a clip and gradients, so a crowd of pieces goes without, and so does one too thin to show it. */
const [MOST_GLOSSY, LEAST_GLOSSY_PX] = [32, 5];
const LEAST_SKIN_PX = 1.5;
/** Shares of the background in the fill: at the top of a glossy piece, at its bottom, and all over a plain one. */
const CLEARNESS = { top: 0.42, bottom: 0.12, plain: 0.27 };
/** The share of ink in its skin, which shows a cut between two pieces that touch. */
const RIM_INK = 0.28;
/** Light gathers in the rim of a jelly. These bands have widths in shares of its girth. */
const [GLOW_BANDS, GLOW_ALPHA] = [[0.44, 0.22], 0.26];
/** A window's reflection, inside the upper left edge. Its depth and width are shares of the girth. */
const SHINE = { depth: 0.2, width: 0.13, mostGirthPx: 90 };

/** @param {Paint} paint @param {PieceInView} shown @param {string} color */
function drawGloss(paint, { body, piece, box }, color) {
  const { ctx, theme } = paint;
  const { left, top, right, bottom } = box;
  const girth = Math.min(box.girth, SHINE.mostGirthPx);
  const fill = ctx.createLinearGradient(0, top, 0, bottom);
  fill.addColorStop(0, mix(color, theme.background, theme.dark ? CLEARNESS.bottom : CLEARNESS.top));
  fill.addColorStop(1, mix(color, theme.background, theme.dark ? CLEARNESS.top : CLEARNESS.bottom));
  ctx.fillStyle = fill;
  ctx.fill();

  ctx.save();
  ctx.clip();
  ctx.globalAlpha *= GLOW_ALPHA;
  for (const band of GLOW_BANDS) stroke(ctx, color, band * girth);
  ctx.globalAlpha /= GLOW_ALPHA;

  // The outline again, moved away from the light, and fading with the distance from the point nearest to that.
  const [x, y] = nearestToLight(paint, body, piece);
  const shine = ctx.createRadialGradient(
    x,
    y,
    0,
    x,
    y,
    Math.min(2 * box.girth, (right - left + bottom - top) / 5),
  );
  shine.addColorStop(0.3, '#ffffffd0');
  shine.addColorStop(1, '#ffffff00');
  ctx.translate(SHINE.depth * girth * 0.8, SHINE.depth * girth);
  ctx.beginPath();
  addCurve(paint, body, piece);
  ctx.strokeStyle = shine;
  ctx.lineWidth = SHINE.width * girth;
  ctx.stroke();
  ctx.restore();
  ctx.beginPath();
  addCurve(paint, body, piece);
}

/** A soft maximum, so that the shine glides from point to point as the piece turns. @param {Paint} paint @param {SoftBody} body @param {Uint32Array} piece */
function nearestToLight({ screen }, { first }, piece) {
  const SHARPNESS = 24;
  const depths = Array.from(
    piece,
    (point) => 0.8 * screen[2 * (first + point)] + screen[2 * (first + point) + 1],
  );
  const [least, most] = [Math.min(...depths), Math.max(...depths)];
  let [x, y, total] = [0, 0, 0];
  piece.forEach((point, i) => {
    const weight = Math.exp((SHARPNESS * (least - depths[i])) / (most - least));
    x += weight * screen[2 * (first + point)];
    y += weight * screen[2 * (first + point) + 1];
    total += weight;
  });
  return [x / total, y / total];
}

/** @param {Paint} paint @param {PieceInView} shown @param {boolean} glossy */
function drawPiece(paint, shown, glossy) {
  const { ctx, theme } = paint;
  const color = paint.colorOf(shown.body);
  ctx.beginPath();
  addCurve(paint, shown.body, shown.piece);
  if (glossy && shown.box.girth >= LEAST_GLOSSY_PX) {
    drawGloss(paint, shown, color);
  } else {
    ctx.fillStyle = mix(color, theme.background, CLEARNESS.plain);
    ctx.fill();
  }
  stroke(ctx, mix(color, theme.ink, RIM_INK), thicknessOf(paint, shown.body, LEAST_SKIN_PX));
}

/** @param {Paint} paint @param {SoftBody[]} bodies @returns {PieceInView[]} */
function piecesInView(paint, bodies) {
  const { width, height } = paint.camera;
  return bodies
    .flatMap((body) => body.pieces.map((piece) => ({ body, piece, box: measurePiece(paint, body, piece) })))
    .filter(({ body, box }) => {
      const margin = thicknessOf(paint, body, LEAST_SKIN_PX) + box.girth;
      return (
        box.right > -margin && box.left < width + margin && box.bottom > -margin && box.top < height + margin
      );
    });
}

/** @returns {Painter} */
export const createPainter = () => ({
  bodies(paint) {
    const { ctx, display, picture } = paint;
    /** @type {SoftBody[]} */
    const bodies = objectsOf(picture, 'soft_body');
    const shown = piecesInView(paint, bodies);
    if (display.stress) {
      const scale = stressScale(paint);
      for (const { body, piece } of shown)
        drawStrain(paint, body, piece, scale, thicknessOf(paint, body, LEAST_SKIN_PX));
    } else {
      for (const each of shown) drawPiece(paint, each, shown.length <= MOST_GLOSSY);
    }
    if (!display.points) return;
    ctx.globalAlpha = 0.3;
    for (const body of bodies)
      drawSegments(paint, body.first, intactSegments(body), plainScale(paint.theme.ink), 1);
    ctx.globalAlpha = 1;
  },
});
