import { outlineObject } from '../render/outline.js';
import { beginHold } from './grab.js';
import { objectUnder, pointUnder } from './hit.js';
import { beginPan } from './pan.js';
import { beginMove, beginReshape } from './reshape.js';

/** @import { Paint } from '../render/layer.js' */
/** @import { Pointer, Tool } from './tool.js' */
/** @import { Workbench } from './workbench.js' */

/** @param {Workbench} bench @param {Paint} paint @param {Pointer} pointer @param {string} color */
export function hoverObject(bench, paint, pointer, color) {
  const object = bench.picture?.objects.get(objectUnder(bench, pointer)?.id ?? 0);
  if (bench.picture && object) outlineObject(paint, bench.picture, bench.renderer.particles, object, color);
}

/** @type {Tool} */
export const select = {
  name: 'select',
  label: 'Select',
  key: 'v',
  hint: 'Choose an object to edit it. Drag a shape to move it, or a handle to resize or turn it.',
  cursor: 'default',
  forViewers: true,
  hover: (bench, paint, pointer) => hoverObject(bench, paint, pointer, paint.theme.muted),
  begin(bench, pointer) {
    const reshape = beginReshape(bench, pointer);
    if (reshape) return reshape;
    const chosen = objectUnder(bench, pointer) ?? null;
    bench.select(chosen);
    const hit = bench.canEdit && pointUnder(bench, pointer);
    const gesture =
      hit && hit.ref.id === chosen?.id
        ? beginHold(bench, hit)
        : (beginMove(bench, pointer) ?? beginPan(bench, pointer));
    return {
      ...gesture,
      // On a phone the inspector shrinks the canvas, which must not happen under a finger.
      end(last, dragged) {
        gesture.end?.(last, dragged);
        if (chosen && !dragged) bench.select(chosen, true);
      },
    };
  },
};
