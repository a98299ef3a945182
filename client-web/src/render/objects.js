// Has each kind draw its objects.
import { screenRect } from '../canvas/camera.js';
import { isBody, objectsOf } from '../core/world.js';
import { kindOf, KINDS } from '../kinds/index.js';

/** @import { Paint } from '../canvas/paint.js' */
/** @import { Snapshot, WorldObject } from '../core/types.js' */
/** @import { Kind, Layer, Painter } from '../kinds/kind.js' */

/** The painter of a kind that draws its objects one by one. @param {Kind<any>} kind @returns {Painter} */
function plainPainter({ name, layer, draw }) {
  if (!layer || !draw) return {};
  return {
    [layer](/** @type {Paint} */ paint) {
      for (const object of objectsOf(paint.picture, name)) {
        if (!isBody(object) || object.erased.size < object.count) draw(paint, object);
      }
    },
  };
}

export class ObjectLayers {
  #painters = KINDS.map((kind) => kind.createPainter?.() ?? plainPainter(kind));

  /** Whether the picture changes even while the world does not. */
  get animating() {
    return this.#painters.some(({ animating }) => animating);
  }

  /** @param {Paint} paint @param {Layer} layer */
  draw(paint, layer) {
    for (const painter of this.#painters) {
      if (!painter[layer]) continue;
      paint.ctx.save();
      painter[layer](paint);
      paint.ctx.restore();
    }
  }
}

/** @param {Snapshot} picture @returns {WorldObject[]} */
export const solidsOf = (picture) =>
  KINDS.flatMap(({ name, layer }) => (layer === 'solids' ? objectsOf(picture, name) : []));

/** Solids overlap each other, so they lie in id order whatever their kinds. The walls cut them off. @param {Paint} paint */
export function drawSolids(paint) {
  const { ctx, camera, picture } = paint;
  ctx.beginPath();
  ctx.rect(...screenRect(camera, picture.space.bounds));
  ctx.clip();
  for (const solid of solidsOf(picture).sort((a, b) => a.id - b.id)) kindOf(solid).draw?.(paint, solid);
}

/**
 * Marks an object as selected, or as what a click would hit.
 * @param {Paint} paint @param {WorldObject | undefined} object @param {string} color
 * @param {(point: number) => boolean} [within] Marks only these points of a body.
 */
export function highlightObject(paint, object, color, within) {
  if (!object) return;
  paint.ctx.save();
  kindOf(object).highlight(paint, object, color, within);
  paint.ctx.restore();
}
