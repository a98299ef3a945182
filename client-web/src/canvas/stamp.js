// Small discs from tables, which is quicker than working out their pixels.
import { blend, OPAQUE } from './raster.js';

/** @import { Raster } from './raster.js' */

/** A disc's place and radius are rounded to these parts of a pixel. */
const SUBPIXELS = 4;
/** In pixels. The tables of larger discs would take megabytes. */
const MAX_RADIUS = 24;

/** By size and place within a pixel, for a raster of one width. @type {Map<number, Int32Array>} */
const stamps = new Map();
let stampedWidth = 0;

/**
 * The pixels of a disc, the full ones first: each one's offset, and in the low byte how much of it is covered.
 * @param {number} x @param {number} y From 0 to 1. @param {number} radius @param {number} reach @param {number} width
 */
function makeStamp(x, y, radius, reach, width) {
  /** @type {number[][]} */
  const [full, partial] = [[], []];
  for (let row = -reach; row <= reach; row++) {
    for (let column = -reach; column <= reach; column++) {
      const cover = Math.min(255, Math.round(255 * (radius + 0.5 - Math.hypot(column - x, row - y))));
      if (cover > 0) (cover < 255 ? partial : full).push(((row * width + column) << 8) | cover);
    }
  }
  return Int32Array.from([...full, ...partial]);
}

/**
 * Fills a disc if it is small and all within the raster, and tells whether it did.
 * @param {Raster} raster @param {number} x @param {number} y Pixels' centres are at whole numbers.
 * @param {number} radius @param {number} rgb @param {number} alpha
 */
export function stampDisc(raster, x, y, radius, rgb, alpha) {
  const { pixels, width, height } = raster;
  const reach = (radius + 2) | 0;
  if (!(radius < MAX_RADIUS && x > reach && y > reach && x + reach + 1 < width && y + reach + 1 < height))
    return false;
  const size = (radius * SUBPIXELS + 0.5) | 0;
  const fineX = (x * SUBPIXELS + 0.5) | 0;
  const fineY = (y * SUBPIXELS + 0.5) | 0;
  const column = (fineX / SUBPIXELS) | 0;
  const row = (fineY / SUBPIXELS) | 0;
  raster.include(column - reach, row - reach, column + reach + 1, row + reach + 1);

  if (width !== stampedWidth) stamps.clear();
  stampedWidth = width;
  const key = (size * SUBPIXELS + (fineX % SUBPIXELS)) * SUBPIXELS + (fineY % SUBPIXELS);
  let stamp = stamps.get(key);
  if (!stamp)
    stamps.set(
      key,
      (stamp = makeStamp(
        fineX / SUBPIXELS - column,
        fineY / SUBPIXELS - row,
        size / SUBPIXELS,
        reach,
        width,
      )),
    );

  const centre = row * width + column;
  let i = 0;
  if (alpha === 255) for (; (stamp[i] & 255) === 255; i++) pixels[centre + (stamp[i] >> 8)] = rgb | OPAQUE;
  for (; i < stamp.length; i++) {
    const at = centre + (stamp[i] >> 8);
    pixels[at] = blend(pixels[at], rgb, ((stamp[i] & 255) * (alpha + 1)) >> 8);
  }
  return true;
}
