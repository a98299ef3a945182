// What can be done to the selection, from the inspector, the selection's bar or the keyboard.
import { intersection, middleOf, minus } from '../core/geometry.js';
import { grab } from '../tools/grab.js';
import { boxOf } from '../tools/landmarks.js';
import { placeFor } from '../tools/placing.js';
import { select } from '../tools/select.js';
import { isTie } from '../tools/ties.js';
import { copyText } from './clipboard.js';
import { fitView } from './viewport.js';
import { browserStorage } from './visitor.js';

/** @import { Bounds, Fields } from '../core/types.js' */
/** @import { App } from '../tools/app.js' */

/** @typedef {{objects: Fields[], box?: Bounds}} Copy As `object.copy` gives it. Without a box, it is pasted where it says. */

/** Tells what Copy writes from a scene file. */
const FORMAT = 'weft-objects';

/** @param {App} app @param {number[]} ids */
function selectToMove(app, ids) {
  if (app.tool !== select && (ids.length > 1 || app.tool !== grab)) app.useTool(select);
  app.selectMany(ids);
}

/** @param {App} app */
export const selectAll = (app) => selectToMove(app, [...(app.session.latest?.objects.keys() ?? [])]);

/** @param {App} app */
export function deleteSelected(app) {
  const ids = [...app.selectedIds];
  return ids.length > 0 && app.mayChange() && app.command('object.remove', { ids });
}

/** A link, a joint or a force is copied only with what it acts on. @param {Fields} object */
export const canDuplicate = (object) => !isTie(object);

/** @param {App} app @returns {Promise<Copy | undefined>} */
export async function readSelected(app) {
  const ids = [...app.selectedIds];
  if (ids.length === 0) return undefined;
  if (!app.selectedObjects.some((object) => canDuplicate(object)) && app.selectedObjects.length > 0)
    return void app.emit(
      'problem',
      'A link, a joint or a force is copied with what it acts on. Select that too.',
    );
  return app.command('object.copy', { ids });
}

/** The page keeps it too: plain HTTP cannot read the system's clipboard, and may fail to write it. @param {App} app */
export async function copySelected(app, cut = false) {
  const ids = [...app.selectedIds];
  const copy = (!cut || app.mayChange()) && (await readSelected(app));
  if (!copy) return;
  const text = JSON.stringify({ format: FORMAT, ...copy });
  browserStorage.set('clipboard', { text });
  if (cut) app.command('object.remove', { ids });
  else app.emit('notice', 'Copied. Paste it here or in another room.');
  if (await copyText(text)) browserStorage.set('clipboard', { text, inSystem: true });
}

/** What Copy wrote, if this is that. @param {string} text @returns {Copy | undefined} */
export function copyIn(text) {
  try {
    const { format, objects, box } = JSON.parse(text);
    return format === FORMAT
      ? { objects, box: box?.length === 4 && box.every(Number.isFinite) ? box : undefined }
      : undefined;
  } catch {
    return undefined;
  }
}

/** Spawns a copy in free space near a place, or near where it was, and selects it. @param {App} app @param {Copy} copy @param {readonly number[]} [near] */
export async function pasteCopy(app, { objects, box }, near) {
  const by = box && placeFor(app, box, near ? minus(near, middleOf(box)) : [0, 0]);
  const made = await app.command('object.paste', { objects, by });
  if (made) showMade(app, made.ids);
}

/** Selects new objects, and once they are drawn widens the view if it misses them. @param {App} app @param {number[]} ids */
export function showMade(app, ids) {
  selectToMove(app, ids);
  const { selectedIds } = app;
  const reveal = () => {
    if (app.selectedIds !== selectedIds) return;
    if (app.selectedObjects.length < ids.length) return void requestAnimationFrame(reveal);
    const { picture, camera, renderer } = app;
    if (!picture) return;
    // What ignores the bounds may lie anywhere.
    if (ids.some((id) => renderer.space.isOutOfSight(picture, camera, id))) return fitView(app);
    const box = boxOf(app, app.selectedObjects);
    const shown = box && intersection(box, picture.space.bounds);
    if (shown) camera.reveal(shown);
  };
  reveal();
}

/** @param {App} app */
export async function duplicateSelected(app) {
  const copy = app.selectedIds.size > 0 && app.mayEdit() && (await readSelected(app));
  if (copy) await pasteCopy(app, copy);
}
