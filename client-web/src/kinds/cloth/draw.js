import { gradient, mix } from '../../canvas/color.js';
import { drawSegments, plainScale, stressScale, warningScale } from '../../canvas/segments.js';
import { traceThrough } from '../../canvas/trace.js';
import { objectsOf } from '../../core/world.js';
import { meshOf } from './mesh.js';
import { tearsOf } from './tears.js';
import { threadSpacing } from './weave.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { ColorScale } from '../../canvas/segments.js' */
/** @import { Segments } from '../../core/topology.js' */
/** @import { Body } from '../../core/types.js' */
/** @import { Painter } from '../kind.js' */
/** @import { Mesh } from './mesh.js' */
/** @import { Patch, Tears } from './tears.js' */

/** Finer threads than this would blur into a flat tint, at great cost. */
const MIN_CELL_PX = 3;
const MIN_THREAD_GAP_PX = 6;
const MIN_FLAT_GAP_PX = 12;
/** The width of a cloth's edges, and so the thinnest that it is ever drawn. */
const EDGE_PX = 3;
const RIM_PX = 1.5;
/** A tear whose sides have not parted shows as a dark hairline. An open one is shaded just enough to show over its own cloth. */
const RIM_DARKNESS = { closed: 0.6, open: 0.14 };
/** A cell that shows less of its area than this is seen edge on. */
const FLAT_SHARE = 0.1;
/** Past this many cells, a cloth is drawn coarser however far one zooms in. */
const MAX_CELLS = 40_000;
const DENSE_NODES = 2500;
/** The darkest is the cloth's back; the others are its front, from bunched up to spread flat. */
const TONES = 8;

/** Shapes show through a cloth, but not through what lies flat on them, which would be left a hairline. @returns {Painter} */
export function createClothPainter() {
  /** @param {(paint: Paint, cloth: Body) => void} draw */
  const forEach = (draw) => (/** @type {Paint} */ paint) => {
    for (const cloth of objectsOf(paint.picture, 'cloth'))
      if (cloth.erased.size < cloth.count) draw(paint, cloth);
  };
  return { sheets: forEach(drawCloth), bodies: forEach(drawFlatParts) };
}

/** The finest mesh whose threads are this far apart. @param {Paint} paint @param {Body} cloth @param {number} px */
function meshFor({ camera }, cloth, px) {
  const leastStride = Math.ceil(Math.sqrt(cloth.count / MAX_CELLS));
  const stride = Math.ceil(px / (threadSpacing(cloth) * camera.scale));
  return meshOf(cloth, Math.min(cloth.count, Math.max(leastStride, stride)));
}

/** @param {Paint} paint @param {Body} cloth */
function scaleOf(paint, cloth) {
  if (paint.display.stress) return stressScale(paint);
  return (paint.display.cloth === 'mesh' ? plainScale : warningScale)(paint.colorOf(cloth));
}

/** What has no area to fill, however flat or far away, still shows by its threads. @param {Paint} whole @param {Body} cloth */
function drawFlatParts(whole, cloth) {
  const paint = { ...whole, screen: whole.screen.subarray(2 * cloth.first) };
  drawSegments(
    paint,
    0,
    flatThreads(paint, meshFor(paint, cloth, MIN_FLAT_GAP_PX)),
    scaleOf(paint, cloth),
    EDGE_PX,
  );
}

/** @param {Paint} whole @param {Body} cloth */
function drawCloth(whole, cloth) {
  const { ctx, camera, display, pixelRatio } = whole;
  const color = whole.colorOf(cloth);
  const gapPx = threadSpacing(cloth) * camera.scale;
  const mesh = meshFor(whole, cloth, MIN_CELL_PX);
  const tears = tearsOf(cloth);
  const { vertices, patches, rim, specks } = tears;
  const paint = { ...whole, screen: vertices.project(whole, cloth.first) };
  // A line of one device pixel takes the rasteriser's fast path.
  const dense = mesh.points.length > DENSE_NODES;
  const width = dense ? 1 / pixelRatio : Math.min(1.25, Math.max(0.6, gapPx / 8));

  const draw = (
    /** @type {Segments} */ segments,
    /** @type {ColorScale} */ scale,
    /** @type {number} */ px,
  ) => drawSegments(paint, 0, segments, scale, px);

  const filled = !display.stress && display.cloth === 'mesh';
  const scale = scaleOf(paint, cloth);
  if (filled) {
    // Shades of its own colour only, and opaque, or threads that bunch up would add up to another.
    const tones = gradient([mix(color, '#000', 0.25), color], TONES);
    fillCells(paint, mesh, tones);
    fillPatches(paint, [...mesh.patches, ...patches], tones);
    draw(
      meshFor(paint, cloth, MIN_THREAD_GAP_PX).threads,
      plainScale(mix(color, '#fff', 0.2)),
      1 / pixelRatio,
    );
  } else {
    draw(mesh.threads, dense ? { ...scale, swell: 0 } : scale, width);
  }
  draw(mesh.hem, scale, EDGE_PX);
  const rimPx = dense ? width : RIM_PX;
  if (filled) {
    draw(rimWhere(tears, true), plainScale(mix(color, '#000', RIM_DARKNESS.open)), rimPx);
    draw(rimWhere(tears, false), plainScale(mix(color, '#000', RIM_DARKNESS.closed)), rimPx);
  } else {
    draw(rim, scale, rimPx);
  }

  ctx.fillStyle = scale.colors[0];
  const side = Math.max(1, gapPx);
  for (const point of specks)
    ctx.fillRect(paint.screen[2 * point] - side / 2, paint.screen[2 * point + 1] - side / 2, side, side);
}

/** @param {Tears} tears @param {boolean} open @returns {Segments} */
function rimWhere({ vertices, rim, rimArms }, open) {
  const ends = rim.ends.filter((_, end) => vertices.isOpen(rimArms[end >> 1]) === open);
  return { ends, rest: rim.rest.slice(0, ends.length / 2) };
}

/** @param {number} share Of a cell's area that shows. */
const toneOfShare = (share) => (share < 0 ? 0 : Math.min(TONES - 1, 2 + Math.floor(share * (TONES - 2))));

/**
 * Gives the share of a cell's area that shows, which is negative for its back.
 * @param {Paint} paint @param {Mesh} mesh
 */
function shownShares({ camera, screen }, { columns, points, area }) {
  const at = (/** @type {number} */ node) => 2 * points[node];
  return (/** @type {number} */ node) => {
    const [a, b, c, d] = [at(node), at(node + 1), at(node + columns + 1), at(node + columns)];
    const twiceShown =
      (screen[c] - screen[a]) * (screen[d + 1] - screen[b + 1]) -
      (screen[c + 1] - screen[a + 1]) * (screen[d] - screen[b]);
    return twiceShown / (2 * area[node] * camera.scale * camera.scale);
  };
}

/** @param {Paint} paint @param {Mesh} mesh */
function flatThreads(paint, mesh) {
  const { threads, cells, area } = mesh;
  const shareOf = shownShares(paint, mesh);
  /** @type {Segments} */
  const flat = { ends: [], rest: [] };
  cells.forEach((cell, i) => {
    if (!area[cell] || Math.abs(shareOf(cell)) > FLAT_SHARE) return;
    flat.ends.push(threads.ends[2 * i], threads.ends[2 * i + 1]);
    flat.rest.push(threads.rest[i]);
  });
  return flat;
}

/**
 * Shades each cell by how much of its area shows, which makes folds. Neighbours in a row that share a tone are
 * one polygon.
 * @param {Paint} paint @param {Mesh} mesh @param {string[]} tones
 */
function fillCells(paint, mesh, tones) {
  const [{ ctx, screen }, { columns, rows, points, area }] = [paint, mesh];
  const shareOf = shownShares(paint, mesh);
  const toneOf = (/** @type {number} */ node) => (area[node] === 0 ? -1 : toneOfShare(shareOf(node)));
  for (let row = 0; row < rows - 1; row++) {
    let start = row * columns;
    let tone = toneOf(start);
    for (let node = start + 1; node < (row + 1) * columns; node++) {
      const next = toneOf(node);
      if (next === tone) continue;
      if (tone >= 0) {
        ctx.beginPath();
        ctx.moveTo(screen[2 * points[start]], screen[2 * points[start] + 1]);
        traceThrough(ctx, screen, points, start, node);
        ctx.lineTo(screen[2 * points[node + columns]], screen[2 * points[node + columns] + 1]);
        traceThrough(ctx, screen, points, node + columns, start + columns);
        ctx.fillStyle = tones[tone];
        ctx.fill();
      }
      start = node;
      tone = next;
    }
  }
}

/** One path a tone, which leaves no seams between neighbours. @param {Paint} paint @param {Patch[]} patches @param {string[]} tones */
function fillPatches({ ctx, camera, screen }, patches, tones) {
  /** @type {Path2D[]} */
  const paths = [];
  for (const { corners, area } of patches) {
    if (area <= 0) continue;
    let twiceShown = 0;
    let last = 2 * corners[corners.length - 1];
    for (const corner of corners) {
      twiceShown += screen[last] * screen[2 * corner + 1] - screen[last + 1] * screen[2 * corner];
      last = 2 * corner;
    }
    const path = (paths[toneOfShare(twiceShown / (2 * area * camera.scale ** 2))] ??= new Path2D());
    path.moveTo(screen[last], screen[last + 1]);
    for (const corner of corners) path.lineTo(screen[2 * corner], screen[2 * corner + 1]);
  }
  paths.forEach((path, tone) => {
    ctx.fillStyle = tones[tone];
    ctx.fill(path);
  });
}
