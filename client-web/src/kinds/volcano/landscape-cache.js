import { fitCanvas, newContext } from '../../canvas/context.js';
import { drawLand, drawSky } from './landscape.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { Raster } from '../../canvas/raster.js' */
/** @import { Mountain } from './landscape.js' */

/** Heat and glow are rounded to these steps, each of which changes a colour by about a hundredth. */
const STEPS = 40;
/** The sky has no detail, so it is drawn in cells of this many CSS pixels. */
const SKY_CELL_PX = 2;

/** @param {number} share */
const rounded = (share) => Math.round(share * STEPS) / STEPS;

/** Keeps the landscape while it looks the same, since without a GPU its gradients take longer than a frame. */
export class LandscapeCache {
  #sky = newContext({ alpha: false });
  #whole = newContext({ alpha: false });
  #coarse = newContext({ willReadFrequently: true });
  /** @type {unknown[]} */
  #subject = [];
  /** @type {Uint8ClampedArray | undefined} */
  #colors;

  /** @param {Paint} paint @param {Mountain[]} exact */
  draw(paint, exact) {
    const { ctx, camera, display, picture, pixelRatio } = paint;
    const mountains = exact.map(({ object, heat, glow }) => ({
      object,
      heat: rounded(heat),
      glow: rounded(glow),
    }));
    const subject = [
      camera.version,
      pixelRatio,
      display.grid,
      picture.space,
      exact.length,
      ...mountains.flatMap(Object.values),
    ];
    const [sky, whole] = [this.#sky, this.#whole];
    if (subject.some((part, i) => part !== this.#subject[i])) {
      this.#subject = subject;
      this.#colors = undefined;
      fitCanvas(sky, camera.width, camera.height, 1 / SKY_CELL_PX);
      drawSky({ ...paint, ctx: sky }, mountains);
      fitCanvas(whole, camera.width, camera.height, pixelRatio);
      whole.imageSmoothingEnabled = false;
      whole.lineCap = whole.lineJoin = 'round';
      whole.drawImage(sky.canvas, 0, 0, camera.width, camera.height);
      drawLand({ ...paint, ctx: whole }, mountains);
    }
    ctx.resetTransform();
    ctx.drawImage(whole.canvas, 0, 0);
  }

  /** Its red, green, blue and alpha in each cell of a raster. @param {Paint} paint @param {Raster} raster */
  colorsIn({ camera }, { width, height, cell }) {
    if (this.#colors) return this.#colors;
    const coarse = this.#coarse;
    fitCanvas(coarse, width, height, 1);
    coarse.drawImage(this.#whole.canvas, 0, 0, camera.width / cell, camera.height / cell);
    return (this.#colors = coarse.getImageData(0, 0, width, height).data);
  }
}
