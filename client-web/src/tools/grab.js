import { hoverPoint } from './hit.js';
import { beginRefusal } from './locks.js';
import { beginPan } from './pan.js';
import { beginMove, beginReshape } from './reshape.js';
import { markSnap, snapped } from './snap.js';
import { beginStir } from './stir.js';
import { tiesOf } from './ties.js';

/** @import { LocalGrab } from '../state/local-grab.js' */
/** @import { App } from './app.js' */
/** @import { PointHit } from './hit.js' */
/** @import { Gesture, Pointer, Tool } from './tool.js' */

/**
 * Takes hold of a point once the pointer is dragged, so that a mere click disturbs nothing.
 * @param {App} app @param {PointHit} hit
 * @param {(localGrab: LocalGrab, edit: ReturnType<App['beginEdit']>) => unknown} letGo
 * @returns {Gesture}
 */
export function beginGrab(app, { ref, at }, letGo = (localGrab) => localGrab.release()) {
  const refusal = beginRefusal(app, [ref.id]);
  if (refusal) return refusal;
  const edit = app.beginEdit();
  // A throw must follow the hand.
  const snaps = app.tool !== grab || app.session.status?.paused;
  const own = new Set([ref.id, ...tiesOf(app, ref.id)]);
  const target = (/** @type {Pointer} */ pointer) => (snaps ? snapped(app, pointer, own) : pointer);
  /** @type {LocalGrab | undefined} */
  let localGrab;
  return {
    onPoint: true,
    move(pointer) {
      if (!localGrab) {
        localGrab = app.session.grab({ ...ref, gesture: edit.gesture }, at);
        app.attempt(localGrab.ready);
      }
      localGrab.move(target(pointer).at);
    },
    draw: (paint, pointer, dragged) => dragged && markSnap(paint, target(pointer)),
    end: () => localGrab && letGo(localGrab, edit),
    cancel() {
      // Someone who has taken the point over keeps it where it is.
      if (!localGrab || localGrab.ended) return;
      // Whoever may not undo carries it back.
      if (app.onlyPlays) localGrab.move(at);
      localGrab.release([0, 0]);
      if (app.canEdit) localGrab.ready.then(edit.giveUp, () => {});
    },
  };
}

/** @type {Tool} */
export const grab = {
  name: 'grab',
  label: 'Grab',
  key: 'g',
  hint: 'Drag anything, and let go to throw it.',
  icon: 'M8 13V6.5a1.5 1.5 0 0 1 3 0V11M11 10V4.5a1.5 1.5 0 0 1 3 0V11M14 10V6a1.5 1.5 0 0 1 3 0v6M17 11V9a1.5 1.5 0 0 1 3 0v5a7 7 0 0 1-7 7c-3 0-4.6-1.2-6-3.5L4.3 13c-1-1.7 1-3 2.3-1.5L8 13.5',
  cursor: 'grab',
  forViewers: true,
  hover: hoverPoint,
  begin(app, pointer) {
    const reshape = beginReshape(app, pointer);
    if (reshape) return reshape;
    const hit = app.canPlay && app.pointUnder(pointer);
    const clicked = app.objectUnder(pointer);
    const onSelected = clicked?.id === app.selection?.id;
    const liquid = app.canPlay && app.liquidUnder(pointer);
    const gesture = hit
      ? beginGrab(app, hit)
      : (onSelected && beginMove(app, pointer)) ||
        (liquid ? beginStir(app, liquid.id, pointer) : beginPan(app, pointer));
    return {
      ...gesture,
      end(last, dragged) {
        gesture.end?.(last, dragged);
        if (!dragged) app.select(clicked ?? null);
      },
    };
  },
};
