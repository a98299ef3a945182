import { screenRect } from '../canvas/camera.js';
import { newContext } from '../canvas/context.js';
import { intersection, padded, union } from '../core/geometry.js';
import { boundsOf } from '../core/world.js';
import { kindOf } from '../kinds/index.js';
import { RANK } from '../kinds/kind.js';
import { drawSolids, solidsOf } from './objects.js';

/** @import { Paint } from '../canvas/paint.js' */
/** @import { Bounds } from '../core/types.js' */

/** Enough to tell the shape at a glance, while the cloth still reads as lying in front. */
const OPACITY = 0.6;
/** A torn edge reaches past the points by up to a link. */
const RIM_LINKS = 1.5;
/** Room for a solid's outline. */
const OUTLINE_PX = 2;

/** A box round the places where a sheet may cover a solid. @param {Paint} paint */
function coveredArea({ picture, camera }) {
  const solids = solidsOf(picture);
  if (solids.length === 0) return undefined;
  const sheets = picture.bodies
    .filter((body) => kindOf(body).body?.rank === RANK.sheet && body.erased.size < body.count)
    .map((body) => padded(boundsOf(picture, body), 0, RIM_LINKS * body.rest[0]));
  if (sheets.length === 0) return undefined;
  const all = sheets.reduce(union);
  /** @type {Bounds | undefined} */
  let area;
  for (const solid of solids) {
    const extent = kindOf(solid).extent?.(picture, solid);
    const shared = extent && intersection(padded(extent, 0, OUTLINE_PX / camera.scale), all);
    if (shared) area = union(area ?? shared, shared);
  }
  return area;
}

/**
 * Lets the solids show through cloth, by laying a faint picture of them over it. Where there is no cloth that changes
 * nothing. They go through a canvas of their own, or they would show through each other too.
 */
export class ShowThrough {
  #layer = newContext();

  /** @param {Paint} paint */
  draw(paint) {
    const { ctx, camera } = paint;
    const area = coveredArea(paint);
    if (!area) return;
    // In the canvas's own pixels, so that both pictures fall on the same ones.
    const { a: scaleX, d: scaleY } = ctx.getTransform();
    const [x, y, width, height] = screenRect(camera, area);
    const pixels = [x * scaleX, y * scaleY, (x + width) * scaleX + 1, (y + height) * scaleY + 1].map(
      Math.floor,
    );
    const shown = intersection(pixels, [0, 0, ctx.canvas.width, ctx.canvas.height]);
    if (!shown) return;
    const [left, top, across, down] = [shown[0], shown[1], shown[2] - shown[0], shown[3] - shown[1]];

    const layer = this.#layer;
    if (layer.canvas.width < across) layer.canvas.width = across;
    if (layer.canvas.height < down) layer.canvas.height = down;
    layer.save();
    layer.clearRect(0, 0, across, down);
    layer.beginPath();
    layer.rect(0, 0, across, down);
    layer.clip();
    layer.setTransform(scaleX, 0, 0, scaleY, -left, -top);
    layer.lineCap = layer.lineJoin = 'round';
    drawSolids({ ...paint, ctx: layer });
    layer.restore();

    ctx.resetTransform();
    ctx.globalAlpha = OPACITY;
    ctx.drawImage(layer.canvas, 0, 0, across, down, left, top, across, down);
  }
}
