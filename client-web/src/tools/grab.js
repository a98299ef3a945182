import { hoverPoint, objectUnder, pointUnder } from './hit.js';
import { beginPan } from './pan.js';
import { beginMove, beginReshape } from './reshape.js';

/** @import { Hold } from '../state/hold.js' */
/** @import { PointHit } from './hit.js' */
/** @import { Gesture, Tool } from './tool.js' */
/** @import { Workbench } from './workbench.js' */

/**
 * Takes hold of a point once the pointer is dragged, so that a mere click disturbs nothing.
 * @param {Workbench} bench @param {PointHit} hit
 * @param {(hold: Hold, edit: ReturnType<Workbench['beginEdit']>) => unknown} letGo
 * @returns {Gesture}
 */
export function beginHold(bench, { ref, at }, letGo = (hold) => hold.release()) {
  const edit = bench.beginEdit();
  /** @type {Hold | undefined} */
  let hold;
  return {
    holds: true,
    move(pointer) {
      if (!hold) {
        hold = bench.session.grab({ ...ref, gesture: edit.gesture }, at);
        bench.attempt(hold.ready);
      }
      hold.move(pointer.at);
    },
    end: () => hold && letGo(hold, edit),
    cancel() {
      // Someone who has taken the point over keeps it where it is.
      if (!hold || hold.ended) return;
      hold.release([0, 0]);
      hold.ready.then(edit.giveUp, () => {});
    },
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
