// Fills shapes in a raster, row by row. A pixel is covered by how far its centre lies inside the edge, plus a half.
import { blend, OPAQUE } from './raster.js';

/** @import { Raster } from './raster.js' */

export const MAX_CORNERS = 16;

/** For each edge, the cover of a pixel: how it rises to the right and downwards, and what it is in the row's column 0. */
const [slopes, falls, covers] = [0, 1, 2].map(() => new Float64Array(MAX_CORNERS));
/** One over each slope. */
const runs = new Float64Array(MAX_CORNERS);

/** The first pixel at or past a place, from 0 to `end`. @param {number} place @param {number} end */
const pixelAt = (place, end) => (place > 0 ? (place < end ? Math.ceil(place) | 0 : end) : 0);

/**
 * @param {Raster} raster @param {Float64Array} corners x and y in turn, counter-clockwise, with pixels' centres at whole numbers.
 * @param {number} count @param {number} rgb
 */
export function fillConvex(raster, corners, count, rgb) {
  const { pixels, width, height } = raster;
  let [xMin, yMin, xMax, yMax] = [corners[0], corners[1], corners[0], corners[1]];
  for (let i = 2; i < 2 * count; i += 2) {
    xMin = Math.min(xMin, corners[i]);
    xMax = Math.max(xMax, corners[i]);
    yMin = Math.min(yMin, corners[i + 1]);
    yMax = Math.max(yMax, corners[i + 1]);
  }
  const [left, right] = [pixelAt(xMin - 0.5, width), pixelAt(xMax + 0.5, width)];
  const [top, bottom] = [pixelAt(yMin - 0.5, height), pixelAt(yMax + 0.5, height)];
  raster.include(left, top, right, bottom);
  for (let edge = 0, from = 2 * count - 2; edge < count; from = 2 * edge++) {
    const dx = corners[2 * edge] - corners[from];
    const dy = corners[2 * edge + 1] - corners[from + 1];
    const inverse = 1 / Math.sqrt(dx * dx + dy * dy);
    // A level edge is given a trace of a slope, to divide by.
    slopes[edge] = dy * inverse || 1e-9;
    runs[edge] = 1 / slopes[edge];
    falls[edge] = -dx * inverse;
    covers[edge] = 0.5 + falls[edge] * (top - 1 - corners[from + 1]) - slopes[edge] * corners[from];
  }

  for (let row = top * width; row < bottom * width; row += width) {
    // Where the row starts and ends, and where it is fully covered.
    let [start, end, fullStart, fullEnd] = [left, right, left, right];
    for (let edge = 0; edge < count; edge++) {
      const none = -(covers[edge] += falls[edge]) * runs[edge];
      const full = none + runs[edge];
      if (runs[edge] > 0) {
        if (none > start) start = none;
        if (full > fullStart) fullStart = full;
      } else {
        if (none < end) end = none;
        if (full < fullEnd) fullEnd = full;
      }
    }
    const [last, firstFull, lastFull] = [
      pixelAt(end, right),
      pixelAt(fullStart, right),
      pixelAt(fullEnd, right),
    ];
    for (let x = pixelAt(start, right); x < last; x++) {
      if (x === firstFull) while (x < lastFull) pixels[row + x++] = rgb | OPAQUE;
      if (x === last) break;
      let cover = 1;
      for (let edge = 0; edge < count; edge++) cover = Math.min(cover, covers[edge] + slopes[edge] * x);
      pixels[row + x] = blend(pixels[row + x], rgb, (255 * cover) | 0);
    }
  }
}

/**
 * A disc of any size, which the raster may cut off.
 * @param {Raster} raster @param {number} x @param {number} y Pixels' centres are at whole numbers.
 * @param {number} radius @param {number} rgb @param {number} alpha
 * @param {number} [radians] Fills only the two quarters that `addQuarters` gives at this angle.
 */
export function fillRound(raster, x, y, radius, rgb, alpha, radians) {
  const { pixels, width, height } = raster;
  const reach = radius + 0.5;
  const [top, bottom] = [pixelAt(y - reach, height), pixelAt(y + reach, height)];
  raster.include(pixelAt(x - reach, width), top, pixelAt(x + reach, width), bottom);
  const [cos, sin] = [Math.cos(radians ?? 0), Math.sin(radians ?? 0)];
  for (let row = top; row < bottom; row++) {
    const dy = row - y;
    const half = Math.sqrt(reach * reach - dy * dy);
    for (let column = pixelAt(x - half, width), end = pixelAt(x + half, width); column < end; column++) {
      const dx = column - x;
      const at = row * width + column;
      let cover = Math.min(1, reach - Math.sqrt(dx * dx + dy * dy));
      if (radians !== undefined) {
        const along = dx * cos - dy * sin;
        const across = -dx * sin - dy * cos;
        const nearest = Math.min(Math.abs(along), Math.abs(across));
        cover = Math.min(cover, 0.5 + (along * across > 0 ? nearest : -nearest));
      } else if (cover === 1 && alpha === 255 && dx < 0) {
        // All is covered up to the mirror image of this pixel.
        column = pixelAt(x - dx, width) - 1;
        pixels.fill(rgb | OPAQUE, at, row * width + column + 1);
      }
      if (cover > 0) pixels[at] = blend(pixels[at], rgb, (alpha * cover) | 0);
    }
  }
}
