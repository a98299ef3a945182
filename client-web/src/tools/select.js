import { screenRect } from '../canvas/camera.js';
import { fillFaintly, stroke } from '../canvas/primitives.js';
import { contains, spanning, tidy } from '../core/geometry.js';
import { isBody, isRigid } from '../core/world.js';
import { isJointed, kindOf } from '../kinds/index.js';
import { highlightObject } from '../render/objects.js';
import { beginGrab } from './grab.js';
import { boxOf } from './landmarks.js';
import { beginRefusal } from './locks.js';
import { beginPan } from './pan.js';
import { beginMove, beginReshape } from './reshape.js';
import { isTie, selectJoined } from './ties.js';
import { beginShift } from './transform.js';

/** @import { PointRef, WorldObject } from '../core/types.js' */
/** @import { LocalGrab } from '../state/local-grab.js' */
/** @import { App } from './app.js' */
/** @import { Gesture, Pointer, Tool } from './tool.js' */

/** While it is on, every press is as with Shift, which a phone lacks. */
export const adding = { on: false };

/**
 * Puts a body down without a throw. A single point counts as placed there, so that Restart keeps it there, and in a paused
 * world it keeps its velocity.
 * @param {App} app @param {LocalGrab} localGrab @param {ReturnType<App['beginEdit']>} edit
 */
async function putDown({ session, canEdit }, localGrab, edit) {
  const { id } = localGrab;
  const object = session.latest?.objects.get(id);
  if (localGrab.ended || !canEdit || !object || !kindOf(object).body?.single)
    return localGrab.release([0, 0]);
  const read = () => session.call('object.get', { id }).catch(() => undefined);
  localGrab.release((session.status?.paused && (await read())?.now.velocity) || [0, 0]);
  await localGrab.ready.catch(() => {});
  const now = (await read())?.now;
  if (now) edit('object.set', { id, at: tidy(now.at) });
}

/** A rigid body that nothing holds is moved as it is, where a grab would let it swing. @param {App} app @param {WorldObject} body */
const isLoose = ({ picture }, body) =>
  picture && isRigid(body) && body.rigidPins.length === 0 && !isJointed(picture, body.id, true);

/** Selects what lies wholly inside the box that is dragged out. @param {App} app @param {Pointer} start @param {boolean} adds @returns {Gesture} */
function beginBox(app, start, adds) {
  const enclosed = (/** @type {Pointer} */ { at }) =>
    [...(app.picture?.objects.values() ?? [])].filter((object) => {
      const box = boxOf(app, [object]);
      return box && contains(spanning(start.at, at), box);
    });
  return {
    draw(paint, pointer, dragged) {
      const { ctx, camera, theme } = paint;
      if (!dragged) return;
      for (const object of enclosed(pointer)) highlightObject(paint, object, theme.accent);
      ctx.beginPath();
      ctx.rect(...screenRect(camera, spanning(start.at, pointer.at)));
      fillFaintly(ctx, theme.accent, 0.1);
      stroke(ctx, theme.accent, 1);
    },
    end(pointer, dragged) {
      const ids = dragged && enclosed(pointer).map(({ id }) => id);
      if (ids) app.selectMany([...new Set([...(adds ? app.selectedIds : []), ...ids])]);
    },
  };
}

/** @param {App} app @param {Pointer} pointer */
const beginShiftIfAllowed = (app, pointer) =>
  app.canEdit ? (beginRefusal(app, app.selectedIds) ?? beginShift(app, pointer)) : beginPan(app, pointer);

/** While time stands still a joint would not hold, so a part takes its whole machine along. @param {App} app @param {Pointer} start @returns {Gesture} */
function beginMachineShift(app, start) {
  /** @type {Gesture | undefined} */
  let shift;
  return {
    edits: true,
    move(pointer) {
      if (!shift) selectJoined(app);
      (shift ??= beginShiftIfAllowed(app, start)).move?.(pointer);
    },
    draw: (...args) => shift?.draw?.(...args),
    end: (...args) => shift?.end?.(...args),
  };
}

/** What is tied to something is pulled by the point in hand, and so is a pin. All else moves as a whole. @param {App} app @param {Pointer} pointer @param {PointRef} chosen */
function beginDrag(app, pointer, chosen) {
  const { selected, picture } = app;
  if (app.canEdit && picture?.paused && isJointed(picture, chosen.id)) return beginMachineShift(app, pointer);
  const hit = app.canPlay && app.pointUnder(pointer);
  if (hit && app.onlyPlays) return beginGrab(app, hit, (localGrab) => localGrab.release([0, 0]));
  if (hit && picture && hit.ref.id === chosen.id && !isLoose(app, hit.body)) {
    const { body, ref } = hit;
    const isWhole =
      isBody(body) && body.count > 1 && !body.pins.includes(ref.point) && !isJointed(picture, body.id, true);
    if (!isWhole) return beginGrab(app, hit, (localGrab, edit) => putDown(app, localGrab, edit));
  }
  if (!selected || isTie(selected) || kindOf(selected).liquid) return beginBox(app, pointer, false);
  return beginMove(app, pointer) ?? beginShiftIfAllowed(app, pointer);
}

/** @param {Gesture} gesture @param {() => void} onClick @returns {Gesture} */
const withClick = (gesture, onClick) => ({
  ...gesture,
  end(last, dragged) {
    gesture.end?.(last, dragged);
    if (!dragged) onClick();
  },
});

/** @param {App} app @param {number | undefined} id */
function toggle(app, id) {
  const ids = new Set(app.selectedIds);
  if (id !== undefined && !ids.delete(id)) ids.add(id);
  app.selectMany([...ids]);
}

/** @type {Tool} */
export const select = {
  name: 'select',
  label: 'Select',
  key: 'v',
  hint: 'Press an object to edit it, or drag a box round several. Drag them to move them.',
  readingHint: 'Press an object to read its values, and to plot them.',
  icon: 'M6 3.5l13 8.5-6 1.5-3.5 6z',
  cursor: 'default',
  forViewers: true,
  hover: (app, paint, pointer) =>
    highlightObject(paint, app.picture?.objects.get(app.objectUnder(pointer)?.id ?? 0), paint.theme.muted),
  begin(app, pointer) {
    const reshape = beginReshape(app, pointer);
    if (reshape) return reshape;
    const chosen = app.objectUnder(pointer) ?? null;
    const { selectedIds } = app;
    const box = selectedIds.size > 1 && boxOf(app, app.selectedObjects);
    const onSeveral =
      box && (chosen ? selectedIds.has(chosen.id) : contains(box, [...pointer.at, ...pointer.at]));
    if (pointer.shift || adding.on) {
      const gesture = onSeveral && chosen ? beginShiftIfAllowed(app, pointer) : beginBox(app, pointer, true);
      return withClick(gesture, () => toggle(app, chosen?.id));
    }
    // On a phone the inspector shrinks the canvas, which must not happen under a finger.
    const inspect = () => app.select(chosen, { reveal: Boolean(chosen) });
    if (onSeveral) return withClick(beginShiftIfAllowed(app, pointer), inspect);
    if (!chosen) {
      const orbits = app.renderer.display.camera === 'orbit';
      return withClick(orbits ? beginPan(app, pointer) : beginBox(app, pointer, false), inspect);
    }
    const before = [...selectedIds];
    app.select(chosen);
    const gesture = withClick(beginDrag(app, pointer, chosen), inspect);
    return {
      ...gesture,
      // The first finger of a pinch must not lose the selection.
      cancel() {
        gesture.cancel?.();
        if (before.length > 1) app.selectMany(before);
      },
    };
  },
};
