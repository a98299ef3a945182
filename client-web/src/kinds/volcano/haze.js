// Ash and glow for a canvas without a GPU, which would take two frames' time to enlarge them and to add the glow.
import { mixPixels } from '../../canvas/raster.js';
import { withRoom } from '../../core/arrays.js';
import { clamp } from '../../core/geometry.js';

/** @import { Raster } from '../../canvas/raster.js' */

/** A channel with less room than this for more light is taken to have so much, or a trace of glow would be opaque. */
const MIN_HEADROOM = 64;
/** Haze that is no more opaque than this, out of 255, cannot be seen. */
const FAINT_ALPHA = 3;

/**
 * Makes `glow` the one translucent picture that does to the landscape what laying the ash over it and adding the glow
 * would.
 * @param {Uint8ClampedArray} landscape In the same cells. @param {Raster} ash @param {Raster} glow
 */
export function mergeHaze(landscape, ash, glow) {
  glow.include(ash.box.left, ash.box.top, ash.box.right, ash.box.bottom);
  const [smoke, light] = [ash.image.data, glow.image.data];
  const changes = new Float32Array(3);
  for (let at = 4 * glow.box.top * glow.width; at < 4 * glow.box.bottom * glow.width; at += 4) {
    if (smoke[at + 3] + light[at + 3] === 0) continue;
    const [cover, strength] = [smoke[at + 3] / 255, light[at + 3] / 255];
    let alpha = cover;
    for (let c = 0; c < 3; c++) {
      const under = landscape[at + c];
      changes[c] = Math.min(255 - under, (smoke[at + c] - under) * cover + light[at + c] * strength);
      alpha = Math.max(alpha, changes[c] / Math.max(MIN_HEADROOM, 255 - under));
    }
    for (let c = 0; c < 3; c++) light[at + c] = landscape[at + c] + changes[c] / alpha;
    light[at + 3] = 255 * alpha;
  }
}

/** A clear cell takes a neighbour's colour, or what lies between them would be dark. @param {number} pixel @param {number} neighbour */
const tinted = (pixel, neighbour) => (pixel >>> 24 ? pixel : neighbour & 0xffffff);

/** Of the square in hand: top left, top right, bottom left and bottom right. */
const corners = new Int32Array(4);
/** The lines of one row of squares, which stay in the processor's cache until they are copied out. */
let band = new Int32Array(0);

/**
 * Bilinear enlarging, square by square between the centres of four cells, which passes over what is clear. Haze is
 * soft, so on a sharp screen it is worked out for 2 x 2 pixels at a time. It replaces all that `to` holds.
 * @param {Raster} from @param {Raster} to @param {number} pixelRatio
 */
export function enlarge({ pixels: cells, width: columns, height: rows, cell, box }, to, pixelRatio) {
  const { pixels, width, height } = to;
  const step = pixelRatio < 2 ? 1 : 2;
  /** The first pixel past the centre of the cell before this one. @param {number} index @param {number} end */
  const border = (index, end) =>
    clamp(step * Math.round(((index - 0.5) * cell * pixelRatio) / step), 0, end) | 0;
  const area = {
    left: border(box.left, width),
    top: border(box.top, height),
    right: border(box.right + 1, width),
    bottom: border(box.bottom + 1, height),
  };
  to.include(area.left, area.top, area.right, area.bottom);
  const stale = to.box;
  to.box = area;
  for (let row = 0; row <= rows; row++) {
    const [top, bottom] = [border(row, height), border(row + 1, height)];
    if (bottom <= stale.top || top >= stale.bottom) continue;
    const lines = Math.ceil((bottom - top) / step);
    band = withRoom(band, lines * width).fill(0);
    const [above, below] = [Math.max(row - 1, 0) * columns, Math.min(row, rows - 1) * columns];
    for (let column = box.left; column <= box.right; column++) {
      const left = Math.max(column - 1, 0);
      const right = Math.min(column, columns - 1);
      corners[0] = cells[above + left];
      corners[1] = cells[above + right];
      corners[2] = cells[below + left];
      corners[3] = cells[below + right];
      if ((corners[0] | corners[1] | corners[2] | corners[3]) >>> 24 > FAINT_ALPHA)
        fillSquare(
          band,
          width,
          border(column, width),
          border(column + 1, width - (width % step)),
          lines,
          step,
        );
    }
    for (let y = top; y < bottom; y++) {
      const start = Math.floor((y - top) / step) * width;
      pixels.set(band.subarray(start + stale.left, start + stale.right), y * width + stale.left);
    }
  }
}

/**
 * @param {Int32Array} pixels @param {number} stride @param {number} left @param {number} right
 * @param {number} lines @param {number} step
 */
function fillSquare(pixels, stride, left, right, lines, step) {
  const tint = tinted(corners[0], tinted(corners[1], tinted(corners[2], corners[3])));
  for (let i = 0; i < 4; i++) corners[i] = tinted(corners[i], tint);
  // Shares of the way across and down, in parts of 65,536.
  const [pace, fall] = [((0x10000 * step) / (right - left)) | 0, (0x10000 / lines) | 0];
  for (let line = 0, down = fall >> 1; line < lines; line++, down += fall) {
    const from = mixPixels(corners[0], corners[2], down >> 8);
    const to = mixPixels(corners[1], corners[3], down >> 8);
    for (
      let at = line * stride + left, end = line * stride + right, across = pace >> 1;
      at < end;
      at += step, across += pace
    )
      pixels[at] = pixels[at + step - 1] = mixPixels(from, to, across >> 8);
  }
}
