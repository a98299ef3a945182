// How locked objects show, and answer to those who may not change them.
import { stroke } from '../canvas/primitives.js';
import { middleOf } from '../core/geometry.js';
import { boxOf } from './landmarks.js';

/** @import { Paint } from '../canvas/paint.js' */
/** @import { App } from './app.js' */
/** @import { Gesture } from './tool.js' */

/** In place of a drag of what is locked: it says why nothing moves. @param {App} app @param {Iterable<number>} ids @returns {Gesture | undefined} */
export function beginRefusal(app, ids) {
  if (![...ids].some((id) => app.isBarred(id))) return undefined;
  let told = false;
  return { move: () => (told ||= !app.mayMove(ids)) };
}

/** A padlock on each locked object that is selected or under the mouse. @param {App} app @param {Paint} paint */
export function drawLocks(app, paint) {
  const { ctx, camera, theme, picture } = paint;
  const locked = app.session.status?.locked ?? [];
  const hovered = locked.length > 0 && app.hovering && app.objectUnder(app.hovering)?.id;
  for (const id of locked) {
    const object = (id === hovered || app.selectedIds.has(id)) && picture.objects.get(id);
    const box = object && boxOf(app, [object]);
    if (!box) continue;
    const [x, y] = camera.toScreen(middleOf(box));
    ctx.beginPath();
    ctx.arc(x, y - 4, 3.5, 0.8 * Math.PI, 0.2 * Math.PI);
    stroke(ctx, theme.background, 5);
    stroke(ctx, theme.ink, 2);
    ctx.beginPath();
    ctx.roundRect(x - 6, y - 2, 12, 9, 2);
    stroke(ctx, theme.background, 3);
    ctx.fillStyle = theme.ink;
    ctx.fill();
  }
}
