import { hoverPoint, objectUnder, pointUnder } from './hit.js';
import { beginPan } from './pan.js';
import { beginMove, beginReshape } from './reshape.js';

/** @import { PointHit } from './hit.js' */
/** @import { Gesture, Tool } from './tool.js' */
/** @import { Workbench } from './workbench.js' */

/** @param {Workbench} bench @param {PointHit} hit @returns {Gesture} */
export function beginHold(bench, { ref, at }) {
  // It starts at the point, not at the pointer, so that a mere click disturbs nothing.
  const hold = bench.session.grab(ref, at);
  bench.attempt(hold.ready);
  return {
    holds: true,
    move: (pointer) => hold.move(pointer.at),
    end: () => hold.release(),
    cancel: () => hold.release([0, 0]),
  };
}

/** @type {Tool} */
export const grab = {
  name: 'grab',
  label: 'Grab',
  key: 'g',
  hint: 'Drag anything, and let go to throw it.',
  cursor: 'grab',
  forViewers: true,
  hover: hoverPoint,
  begin(bench, pointer) {
    const reshape = beginReshape(bench, pointer);
    if (reshape) return reshape;
    const hit = bench.canEdit && pointUnder(bench, pointer);
    const clicked = objectUnder(bench, pointer);
    const onSelected = clicked?.id === bench.selection?.id;
    const gesture = hit
      ? beginHold(bench, hit)
      : (onSelected && beginMove(bench, pointer)) || beginPan(bench, pointer);
    return {
      ...gesture,
      end(last, dragged) {
        gesture.end?.(last, dragged);
        if (!dragged) bench.select(clicked ?? null);
      },
    };
  },
};
