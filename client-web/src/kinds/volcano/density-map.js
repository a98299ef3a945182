import { Raster } from '../../canvas/raster.js';

/** @import { Paint } from '../../canvas/paint.js' */

const MIN_CELL_PX = 4;
const CELL_METRES = 0.05;

/** Splatting: soft discs add up to a density, for smoke and glow. The more there are in a place, the later its shade in a palette. */
export class DensityMap {
  raster = new Raster();
  #density = new Float32Array(1);
  #originX = 0;
  #originY = 0;
  #scale = 1;

  /** @param {Paint} paint */
  begin(paint) {
    const { camera } = paint;
    const raster = this.raster;
    if (raster.cover(paint, Math.max(MIN_CELL_PX, Math.round(CELL_METRES * camera.scale)))) {
      this.#density = new Float32Array(raster.pixels.length);
    }
    raster.clear();
    this.#originX = camera.originX / raster.cell - 0.5;
    this.#originY = camera.originY / raster.cell - 0.5;
    this.#scale = camera.scale / raster.cell;
  }

  /** @param {number} worldX @param {number} worldY @param {number} worldRadius @param {number} peak */
  splat(worldX, worldY, worldRadius, peak) {
    const raster = this.raster;
    const { width, height } = raster;
    const density = this.#density;
    const x = this.#originX + worldX * this.#scale;
    const y = this.#originY - worldY * this.#scale;
    const radius = Math.max(1.2, worldRadius * this.#scale);
    // The box takes in a clear border, so that smoothing leaves no edge.
    const left = Math.max(0, Math.floor(x - radius));
    const top = Math.max(0, Math.floor(y - radius));
    const right = Math.min(width, Math.ceil(x + radius) + 1);
    const bottom = Math.min(height, Math.ceil(y + radius) + 1);
    if (!(left < right && top < bottom)) return;
    raster.include(left, top, right, bottom);

    const inverse = 1 / (radius * radius);
    for (let row = top; row < bottom; row++) {
      const rest = 1 - (row - y) * (row - y) * inverse;
      if (rest <= 0) continue;
      for (let at = row * width + left, end = row * width + right, dx = left - x; at < end; at++, dx++) {
        const share = rest - dx * dx * inverse;
        if (share > 0) density[at] += peak * share * share;
      }
    }
  }

  /** Colours the raster, and clears the density for the next time. @param {Int32Array} palette */
  shade(palette) {
    const { pixels, width, box } = this.raster;
    const density = this.#density;
    const last = palette.length - 1;
    for (let row = box.top; row < box.bottom; row++) {
      for (let at = row * width + box.left, end = row * width + box.right; at < end; at++) {
        // Ever more discs add ever less, and never pass the palette's end.
        pixels[at] = palette[((last * density[at]) / (1 + density[at])) | 0];
        density[at] = 0;
      }
    }
  }
}
