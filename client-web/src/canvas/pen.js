// Fills crowds of small shapes. A GPU is quick at that, but without one a script is several times as quick as the canvas.
import { channelsWithAlpha } from './color.js';
import { paintsInSoftware } from './context.js';
import { traceCircle } from './primitives.js';
import { pixelOf, Raster } from './raster.js';
import { fillConvex, fillRound, MAX_CORNERS } from './scanline.js';
import { stampDisc } from './stamp.js';

/** @import { Paint } from './paint.js' */

/** A canvas without a GPU takes as long to fill a small shape as to take over this many of a script's pixels. */
const PIXELS_A_SHAPE = 2500;

/** Fills shapes by script, in a raster of the canvas's own pixels. Like a context, it takes CSS pixels. */
export class Pen {
  raster = new Raster();
  globalAlpha = 1;
  #rgb = 0;
  #alpha = 255;
  #scaleX = 1;
  #scaleY = 1;
  #corners = new Float64Array(2 * MAX_CORNERS);

  /** Leaves the raster as it is, unless the canvas has another size. @param {Paint} paint */
  begin({ ctx: { canvas }, camera }) {
    this.raster.resize(canvas.width, canvas.height);
    this.globalAlpha = 1;
    this.#scaleX = canvas.width / camera.width;
    this.#scaleY = canvas.height / camera.height;
    return this;
  }

  /** Puts what it drew on the canvas. @param {Paint} paint */
  end(paint) {
    paint.ctx.save();
    paint.ctx.resetTransform();
    this.raster.draw(paint);
    paint.ctx.restore();
  }

  /** @param {string} color */
  set fillStyle(color) {
    const rgba = channelsWithAlpha(color);
    this.#rgb = pixelOf(rgba, 0);
    this.#alpha = rgba[3];
  }

  /** @param {number} x @param {number} y @param {number} radius @param {number} [radians] Fills only its quarters, at this angle. */
  disc(x, y, radius, radians) {
    const column = x * this.#scaleX - 0.5;
    const row = y * this.#scaleY - 0.5;
    const size = radius * this.#scaleX;
    const alpha = (this.#alpha * this.globalAlpha) | 0;
    if (radians !== undefined || !stampDisc(this.raster, column, row, size, this.#rgb, alpha))
      fillRound(this.raster, column, row, size, this.#rgb, alpha, radians);
  }

  /**
   * An opaque convex polygon, turned and scaled by `cos` and `sin` about the place that it is moved to.
   * @param {number[]} outline x and y in turn, counter-clockwise, with y up.
   * @param {number} x @param {number} y @param {number} cos @param {number} sin
   */
  convex(outline, x, y, cos, sin) {
    const corners = this.#corners;
    for (let i = 0; i < outline.length; i += 2) {
      corners[i] = (x + outline[i] * cos - outline[i + 1] * sin) * this.#scaleX - 0.5;
      corners[i + 1] = (y - outline[i] * sin - outline[i + 1] * cos) * this.#scaleY - 0.5;
    }
    fillConvex(this.raster, corners, outline.length >> 1, this.#rgb);
  }
}

/** Shared by all layers, which are drawn one after the other. @type {Pen | undefined} */
let shared;

/** Its raster holds what was last drawn. @param {Paint} paint */
export const beginPen = (paint) => (shared ??= new Pen()).begin(paint);

/** A pen with a clear raster, if that is quicker than the canvas for so many shapes. @param {Paint} paint @param {number} count */
export function penFor(paint, count) {
  const { width, height } = paint.ctx.canvas;
  if (count * PIXELS_A_SHAPE < width * height || !paintsInSoftware()) return undefined;
  const pen = beginPen(paint);
  pen.raster.clear();
  return pen;
}

/** @param {Pen | CanvasRenderingContext2D} target @param {number} x @param {number} y @param {number} radius */
export function fillDisc(target, x, y, radius) {
  if (target instanceof Pen) return target.disc(x, y, radius);
  traceCircle(target, x, y, radius);
  target.fill();
}
