import { newContext } from './context.js';

/** @import { Paint } from './paint.js' */

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box In cells; the far sides are outside. */

/** The alpha of a pixel that hides what is under it. */
export const OPAQUE = 255 << 24;
/** 65,536 over each alpha, to spare a division. */
const INVERSES = Int32Array.from({ length: 256 }, (_, alpha) => 0x10000 / alpha);

/**
 * A picture over the whole view that scripts fill in cell by cell. For thousands of tiny or blurred marks that
 * takes a fraction of the time of as many canvas calls.
 */
export class Raster {
  /** CSS pixels a cell. */
  cell = 1;
  width = 1;
  height = 1;
  /** Red in the low byte, then green, blue and alpha. */
  pixels = new Int32Array(1);
  /** The part that is in use. @type {Box} */
  box = emptyBox();
  /** The same memory as `pixels`. */
  image = new ImageData(new Uint8ClampedArray(this.pixels.buffer), 1);
  #ctx = newContext();

  get isEmpty() {
    return this.box.left >= this.box.right;
  }

  /** Covers the view with cells of this size, and tells whether their number changed. @param {Paint} paint @param {number} cell */
  cover({ camera }, cell) {
    const [width, height] = [camera.width, camera.height].map((size) => Math.max(1, Math.ceil(size / cell)));
    this.cell = cell;
    return this.resize(width, height);
  }

  /** Tells whether that changed it, which leaves it clear. @param {number} width @param {number} height */
  resize(width, height) {
    if (width === this.width && height === this.height) return false;
    Object.assign(this, { width, height, pixels: new Int32Array(width * height), box: emptyBox() });
    Object.assign(this.#ctx.canvas, { width, height });
    this.image = new ImageData(new Uint8ClampedArray(this.pixels.buffer), width);
    return true;
  }

  clear() {
    const { pixels, width, box } = this;
    for (let row = box.top; row < box.bottom; row++)
      pixels.fill(0, row * width + box.left, row * width + box.right);
    this.box = emptyBox();
  }

  /** @param {number} left @param {number} top @param {number} right @param {number} bottom */
  include(left, top, right, bottom) {
    const { box } = this;
    if (left < box.left) box.left = left;
    if (top < box.top) box.top = top;
    if (right > box.right) box.right = right;
    if (bottom > box.bottom) box.bottom = bottom;
  }

  /** @param {Paint} paint */
  draw({ ctx }) {
    if (this.isEmpty) return;
    const { left, top, right, bottom } = this.box;
    const area = /** @type {const} */ ([left, top, right - left, bottom - top]);
    const [x, y, width, height] = area.map((cells) => cells * this.cell);
    this.#ctx.putImageData(this.image, 0, 0, ...area);
    ctx.drawImage(this.#ctx.canvas, ...area, x, y, width, height);
  }
}

/** @returns {Box} */
export function emptyBox() {
  return { left: 1e9, top: 1e9, right: 0, bottom: 0 };
}

/** An entry of `Raster.pixels`. @param {readonly number[]} channels @param {number} alpha From 0 to 255. */
export function pixelOf(channels, alpha) {
  return channels[0] | (channels[1] << 8) | (channels[2] << 16) | (alpha << 24);
}

/** Mixes two channels at a time. @param {number} from @param {number} to @param {number} share From 0 to 256. */
export function mixPixels(from, to, share) {
  const redBlue = ((from & 0xff00ff) << 8) + Math.imul((to & 0xff00ff) - (from & 0xff00ff), share);
  const greenAlpha = (from & ~0xff00ff) + Math.imul(((to >> 8) & 0xff00ff) - ((from >> 8) & 0xff00ff), share);
  return ((redBlue >> 8) & 0xff00ff) | (greenAlpha & ~0xff00ff);
}

/** Lays a colour over a pixel, and gives the result. @param {number} pixel @param {number} rgb @param {number} alpha From 0 to 255. */
export function blend(pixel, rgb, alpha) {
  if (pixel >>> 24 === 0) return rgb | (alpha << 24);
  const total = alpha + (((pixel >>> 24) * (256 - alpha)) >> 8);
  return (mixPixels(pixel, rgb, (alpha * INVERSES[total]) >> 8) & 0xffffff) | (total << 24);
}
