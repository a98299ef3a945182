import { tidy } from '../core/geometry.js';
import { isRigid } from '../core/world.js';
import { isJointed, kindOf } from '../kinds/index.js';
import { highlightObject } from '../render/objects.js';
import { beginGrab } from './grab.js';
import { beginPan } from './pan.js';
import { beginMove, beginReshape } from './reshape.js';

/** @import { WorldObject } from '../core/types.js' */
/** @import { LocalGrab } from '../state/local-grab.js' */
/** @import { App } from './app.js' */
/** @import { Tool } from './tool.js' */

/**
 * Puts a body down without a throw. A single point counts as placed there, so that Restart keeps it there, and in a paused
 * world it keeps its velocity.
 * @param {App} app @param {LocalGrab} localGrab @param {ReturnType<App['beginEdit']>} edit
 */
async function putDown({ session }, localGrab, edit) {
  const { id } = localGrab;
  const object = session.latest?.objects.get(id);
  if (localGrab.ended || !object || !kindOf(object).body?.single) return localGrab.release([0, 0]);
  const read = () => session.call('object.get', { id }).catch(() => undefined);
  localGrab.release((session.status?.paused && (await read())?.now.velocity) || [0, 0]);
  await localGrab.ready.catch(() => {});
  const now = (await read())?.now;
  if (now) edit('object.set', { id, at: tidy(now.at) });
}

/** A rigid body that nothing holds is moved as it is, where a grab would let it swing. @param {App} app @param {WorldObject} body */
const isLoose = ({ picture }, body) =>
  picture && isRigid(body) && body.rigidPins.length === 0 && !isJointed(picture, body.id, true);

/** @type {Tool} */
export const select = {
  name: 'select',
  label: 'Select',
  key: 'v',
  hint: 'Choose an object to edit it. Drag it to move it, or a handle to resize or turn it.',
  icon: 'M6 3.5l13 8.5-6 1.5-3.5 6z',
  cursor: 'default',
  forViewers: true,
  hover: (app, paint, pointer) =>
    highlightObject(paint, app.picture?.objects.get(app.objectUnder(pointer)?.id ?? 0), paint.theme.muted),
  begin(app, pointer) {
    const reshape = beginReshape(app, pointer);
    if (reshape) return reshape;
    const chosen = app.objectUnder(pointer) ?? null;
    app.select(chosen);
    const hit = app.canEdit && app.pointUnder(pointer);
    const gesture =
      hit && hit.ref.id === chosen?.id && !isLoose(app, hit.body)
        ? beginGrab(app, hit, (localGrab, edit) => putDown(app, localGrab, edit))
        : (beginMove(app, pointer) ?? beginPan(app, pointer));
    return {
      ...gesture,
      // On a phone the inspector shrinks the canvas, which must not happen under a finger.
      end(last, dragged) {
        gesture.end?.(last, dragged);
        if (chosen && !dragged) app.select(chosen, { reveal: true });
      },
    };
  },
};
