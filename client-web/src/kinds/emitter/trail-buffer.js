import { emptyBox, Raster } from '../../canvas/raster.js';

/** @import { Paint } from '../../canvas/paint.js' */

/** Trails are soft anyway, so a sharper or larger screen gets larger cells and not more of them. */
const MAX_CELLS = 1_400_000;
/** A cell's `history` is kept in one byte. */
const HISTORY_STEPS = 255;
/** A longer move is marked once, so that fast particles cost no more than slow ones. */
const MAX_STREAK_CELLS = 24;

/**
 * What stays of emitters' earlier pictures. Fading a canvas instead would leave a residue, since its rounding never
 * reaches 0, and would need a canvas for each value of `history`.
 */
export class TrailBuffer {
  raster = new Raster();
  /** The `history` of what was last drawn in each cell. */
  #histories = new Uint8Array(1);
  #kept = new Int32Array(HISTORY_STEPS + 1);
  #view = '';
  #tick = 0;

  /** Fades it to this moment, or wipes it if the view or its subject changed. @param {Paint} paint @param {string} subject @param {number} tick */
  advance(paint, subject, tick) {
    const { camera, theme } = paint;
    const { raster } = this;
    const view = `${camera.version} ${subject} ${theme.dark}`;
    if (raster.cover(paint, Math.max(1, Math.sqrt((camera.width * camera.height) / MAX_CELLS)))) {
      this.#histories = new Uint8Array(raster.pixels.length);
    } else if (view !== this.#view || tick < this.#tick) {
      raster.clear();
    } else if (tick > this.#tick) {
      this.#fade(tick - this.#tick, tick);
    }
    this.#view = view;
    this.#tick = tick;
  }

  /**
   * Marks a particle's way, in cells.
   * @param {number} fromX @param {number} fromY @param {number} x @param {number} y
   * @param {number} size @param {number} pixel @param {number} history
   */
  streak(fromX, fromY, x, y, size, pixel, history) {
    const { raster } = this;
    const { pixels, width, height } = raster;
    const histories = this.#histories;
    const level = Math.round(history * HISTORY_STEPS);
    const length = Math.max(Math.abs(x - fromX), Math.abs(y - fromY));
    const marks = length > MAX_STREAK_CELLS ? 1 : Math.max(1, Math.ceil(length / size));
    for (let mark = 0; mark < marks; mark++) {
      const left = Math.round(x + ((fromX - x) * mark) / marks - size / 2);
      const top = Math.round(y + ((fromY - y) * mark) / marks - size / 2);
      if (!(left >= 0 && top >= 0 && left + size <= width && top + size <= height)) continue;
      raster.include(left, top, left + size, top + size);
      for (let row = top * width + left, rows = 0; rows < size; rows++, row += width) {
        for (let at = row; at < row + size; at++) {
          pixels[at] = pixel;
          histories[at] = level;
        }
      }
    }
  }

  /** @param {number} ticks @param {number} now */
  #fade(ticks, now) {
    const { raster } = this;
    const { pixels, width } = raster;
    const { left, top, right, bottom } = raster.box;
    const histories = this.#histories;
    const kept = this.#kept;
    for (let level = 0; level <= HISTORY_STEPS; level++)
      kept[level] = (level / HISTORY_STEPS) ** ticks * 0x10000;
    // Rounding at another threshold each time lets a slow fade take as long as it should, and still end.
    const dither = Math.floor(now * 40503) & 0xffff;

    raster.box = emptyBox();
    for (let y = top; y < bottom; y++) {
      let first = -1;
      let last = -1;
      for (let at = y * width + left, end = y * width + right; at < end; at++) {
        const alpha = pixels[at] >>> 24;
        if (alpha === 0) continue;
        pixels[at] = (pixels[at] & 0xffffff) | (((alpha * kept[histories[at]] + dither) >>> 16) << 24);
        if (first < 0) first = at;
        last = at;
      }
      if (first >= 0) raster.include(first - y * width, y, last - y * width + 1, y + 1);
    }
  }
}
