import { colorOf, gradient, mix } from './color.js';
import { drawStrands, plainScale, stressScale, warningScale } from './strands.js';
import { threadSpacing, weaveOf } from './weave.js';

/** @import { Paint, Projected } from './layer.js' */
/** @import { Body } from '../wire/types.js' */
/** @import { Weave } from './weave.js' */

/** Finer threads than this would blur into a flat tint, at great cost. */
const MIN_CELL_PX = 3;
const MIN_THREAD_GAP_PX = 6;
/** Past this many cells, a cloth is drawn coarser however far one zooms in. */
const MAX_CELLS = 40_000;
const DENSE_NODES = 2500;
/** The darkest is the cloth's back; the others are its front, from bunched up to spread flat. */
const TONES = 8;

/** @param {Paint} paint @param {Projected} world @param {Body} cloth */
export function drawCloth(paint, world, cloth) {
  const { ctx, camera, theme, display, pixelRatio } = paint;
  const color = colorOf(cloth, theme);
  const gapPx = threadSpacing(cloth) * camera.scale;
  const leastStride = Math.ceil(Math.sqrt(cloth.count / MAX_CELLS));
  const weaveFor = (/** @type {number} */ px) =>
    weaveOf(cloth, Math.min(cloth.count, Math.max(leastStride, Math.ceil(px / gapPx))));
  const weave = weaveFor(MIN_CELL_PX);
  // A line of one device pixel takes the rasteriser's fast path.
  const dense = weave.points.length > DENSE_NODES;
  const width = dense ? 1 / pixelRatio : Math.min(1.25, Math.max(0.6, gapPx / 8));

  if (display.stress || display.cloth === 'lines') {
    const scale = display.stress ? stressScale(paint) : warningScale(color);
    drawStrands(paint, world, cloth.first, weave.threads, dense ? { ...scale, swell: 0 } : scale, width);
    return;
  }
  const tones = gradient([mix(color, '#0a1030', 0.5), mix(color, theme.paper, 0.12)], TONES);
  fillCells(paint, world, cloth.first, weave, tones);
  fillScraps(ctx, world.screen, cloth.first, weave.scraps, tones[TONES - 2]);
  drawStrands(paint, world, cloth.first, weave.frayed, plainScale(color), width);
  ctx.globalAlpha = 0.22;
  drawStrands(
    paint,
    world,
    cloth.first,
    weaveFor(MIN_THREAD_GAP_PX).threads,
    plainScale('#fff'),
    1 / pixelRatio,
  );
  ctx.globalAlpha = 1;
}

/**
 * Shades each cell by how much of its area shows, which makes folds. Neighbours in a row that share a tone are
 * one polygon.
 * @param {Paint} paint @param {Projected} world @param {number} first @param {Weave} weave @param {string[]} tones
 */
function fillCells({ ctx, camera }, { screen }, first, { columns, rows, points, area }, tones) {
  const at = (/** @type {number} */ node) => 2 * (first + points[node]);
  const toneOf = (/** @type {number} */ node) => {
    if (area[node] === 0) return -1;
    const [a, b, c, d] = [at(node), at(node + 1), at(node + columns + 1), at(node + columns)];
    const twiceShown =
      (screen[c] - screen[a]) * (screen[d + 1] - screen[b + 1]) -
      (screen[c + 1] - screen[a + 1]) * (screen[d] - screen[b]);
    const share = twiceShown / (2 * area[node] * camera.scale * camera.scale);
    return share < 0 ? 0 : Math.min(TONES - 1, 1 + Math.floor(share * (TONES - 1)));
  };
  for (let row = 0; row < rows - 1; row++) {
    let start = row * columns;
    let tone = toneOf(start);
    for (let node = start + 1; node < (row + 1) * columns; node++) {
      const next = toneOf(node);
      if (next === tone) continue;
      if (tone >= 0) {
        ctx.beginPath();
        for (let i = start; i <= node; i++) ctx.lineTo(screen[at(i)], screen[at(i) + 1]);
        for (let i = node + columns; i >= start + columns; i--) ctx.lineTo(screen[at(i)], screen[at(i) + 1]);
        ctx.fillStyle = tones[tone];
        ctx.fill();
      }
      start = node;
      tone = next;
    }
  }
}

/** @param {CanvasRenderingContext2D} ctx @param {Float32Array} screen @param {number} first @param {number[]} scraps @param {string} color */
function fillScraps(ctx, screen, first, scraps, color) {
  ctx.fillStyle = color;
  scraps.forEach((point, i) => {
    if (i % 3 === 0) ctx.beginPath();
    ctx.lineTo(screen[2 * (first + point)], screen[2 * (first + point) + 1]);
    if (i % 3 === 2) ctx.fill();
  });
}
