// Making and sizing canvases, and what paints them.

/** @param {CanvasRenderingContext2DSettings} [settings] */
export const newContext = (settings) =>
  /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d', settings));

/**
 * Gives a canvas one pixel for each of the screen's, and scales its context to CSS pixels.
 * @param {CanvasRenderingContext2D} ctx @param {number} width @param {number} height
 */
export function fitCanvas(ctx, width, height, pixelRatio = devicePixelRatio) {
  const { canvas } = ctx;
  const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * pixelRatio)));
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  ctx.setTransform(across / width, 0, 0, down / height, 0, 0);
}

/** @type {boolean | undefined} */
let software;

/**
 * Whether the browser paints canvases without a GPU. It always does so for one that is to be read often, and a GPU
 * smooths a disc's edge a little differently.
 */
export const paintsInSoftware = () => (software ??= sampleDisc(true) === sampleDisc(false));

/** @param {boolean} willReadFrequently */
function sampleDisc(willReadFrequently) {
  const ctx = newContext({ willReadFrequently });
  ctx.arc(8, 8, 7.3, 0, 2 * Math.PI);
  ctx.fill();
  return ctx.getImageData(0, 0, 16, 16).data.join();
}
