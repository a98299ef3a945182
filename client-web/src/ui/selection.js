// What can be done to the selected object, from the inspector or the keyboard.
import { tidy } from '../core/geometry.js';
import { kindOf, presentOf } from '../kinds/index.js';
import { shifted } from '../tools/reshape.js';

/** @import { Fields } from '../core/types.js' */
/** @import { App } from '../tools/app.js' */

/** A duplicate stands at least this far off, and else a little more than the object's width. */
const MIN_GAP = 0.5;
const GAP_HALF_WIDTHS = 2.1;

/** @param {App} app */
export function deleteSelected(app) {
  return app.selection && app.command('object.remove', { id: app.selection.id });
}

/** A copy of a link would join the same two points, and one of a force would lie on it. @param {Fields} object */
export const canDuplicate = (object) => !kindOf(object).joins && !object.on;

/** Makes a copy beside the selected object, towards the middle of the world. @param {App} app */
export async function duplicateSelected(app) {
  const { selected, picture, session } = app;
  if (!selected || !picture || !canDuplicate(selected)) return;
  const found = await app.attempt(
    Promise.all([session.call('object.get', { id: selected.id }), app.schemas.fieldsOf(selected.kind)]),
  );
  if (!found) return;
  const [object, fields] = found;
  const copied = Object.keys(fields).filter((name) => name !== 'id' && object[name] != null);
  const params = { ...Object.fromEntries(copied.map((name) => [name, object[name]])), kind: object.kind };
  const { body, rigid, inspector } = kindOf(selected);
  const present = presentOf(picture, selected);
  const place = body?.single ? { at: object.positions[0] } : rigid ? present : object;
  const [left, , right] = picture.space.bounds;
  const x = (place.at ?? place.from ?? place.bounds ?? [0])[0];
  const gap = Math.max(MIN_GAP, GAP_HALF_WIDTHS * (inspector?.halfWidth?.(object) ?? object.radius ?? 0));
  const made = await app.command('spawn', {
    ...params,
    ...(rigid && tidy({ angle: present.angle })),
    ...tidy(shifted(place, [x > (left + right) / 2 ? -gap : gap, 0])),
  });
  if (made) app.select({ id: made.id, point: 0 });
}
