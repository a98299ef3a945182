// Moving, turning and mirroring the selection as a whole. A preview follows the pointer, and the change is sent on release.
import { caption } from '../canvas/primitives.js';
import {
  bearing,
  DEGREE,
  distance,
  middleOf,
  minus,
  plus,
  rotated,
  shiftInto,
  snapDegrees,
  tidy,
  union,
} from '../core/geometry.js';
import { isBody, isRigid, positionIn } from '../core/world.js';
import { TURN_HANDLE_PX } from '../kinds/kind.js';
import { highlightObject } from '../render/objects.js';
import { boxAround, boxOf, landmarksOf } from './landmarks.js';
import { markSnap, snapped } from './snap.js';
import { endsOf } from './ties.js';

/** @import { Paint } from '../canvas/paint.js' */
/** @import { Bounds, Vec2, WorldObject } from '../core/types.js' */
/** @import { App } from './app.js' */
/** @import { Gesture, Pointer } from './tool.js' */

/** @typedef {{mirror?: 'x' | 'y', turn?: number, about?: Vec2, by?: Vec2}} Change As `object.transform` takes it. */

/** The selection, and the ties among it, which go along. @param {App} app */
export function carried({ picture, selectedIds }) {
  const goesAlong = (/** @type {WorldObject} */ object) =>
    endsOf(object).length > 0
      ? endsOf(object).every(({ id }) => selectedIds.has(id))
      : selectedIds.has(object.id);
  return [...(picture?.objects.values() ?? [])].filter(goesAlong);
}

/** Their outlines, as they would be. @param {Paint} paint @param {WorldObject[]} objects @param {Change} change */
export function drawChanged(
  paint,
  objects,
  { turn = 0, about = [0, 0], by = [0, 0] },
  color = paint.theme.ink,
) {
  const { ctx, camera } = paint;
  ctx.save();
  ctx.translate(...camera.toScreen(plus(about, by)));
  ctx.rotate(-turn * DEGREE);
  ctx.translate(-camera.x(about[0]), -camera.y(about[1]));
  for (const object of objects) highlightObject(paint, object, color);
  ctx.restore();
}

/** Adds the shift that keeps inside the walls whatever they stop. @param {App} app @param {Change} change @returns {Change} */
function withinWalls(app, change) {
  const { picture } = app;
  const { mirror, turn = 0, about = [0, 0], by = [0, 0] } = change;
  if (!picture) return change;
  const marks = app.selectedObjects.flatMap((object) => {
    if (!isBody(object)) return isRigid(object) ? landmarksOf(app, object) : [];
    const points = Array.from({ length: object.count }, (_, i) => i).filter((i) => !object.erased.has(i));
    return points.map((point) => ({ at: positionIn(picture, object, point), radius: object.radius }));
  });
  const boxes = marks.map(({ at, radius }) => {
    const [x, y] = minus(at, about);
    const arm = rotated([mirror === 'x' ? -x : x, mirror === 'y' ? -y : y], turn * DEGREE);
    return boxAround({ at: plus(plus(about, by), arm), radius });
  });
  if (boxes.length === 0) return change;
  return { ...change, by: plus(by, shiftInto(boxes.reduce(union), picture.space.bounds)) };
}

/** Turns and mirrors about the selection's middle. @param {App} app @param {Change} change */
export function transformSelected(app, change) {
  const box = boxOf(app, app.selectedObjects);
  if (!box || !app.mayChange()) return undefined;
  const params = tidy(withinWalls(app, { about: middleOf(box), ...change }));
  return app.command('object.transform', { ids: [...app.selectedIds], ...params });
}

/**
 * With Snap on, it is the objects' own landmark nearest to the press that snaps.
 * @param {App} app @param {Pointer} start @returns {(pointer: Pointer) => {by: Vec2, target: Pointer}}
 */
export function shiftsFrom(app, start) {
  const objects = carried(app);
  const moved = new Set(objects.map(({ id }) => id));
  const places = objects.flatMap((object) => landmarksOf(app, object).map(({ at }) => at));
  const anchor = places.reduce(
    (best, at) => (distance(at, start.free) < distance(best, start.free) ? at : best),
    places[0] ?? start.free,
  );
  return (pointer) => {
    const free = plus(anchor, minus(pointer.free, start.free));
    const target = snapped(app, { ...pointer, at: free, free }, moved);
    return { by: minus(target.at, anchor), target };
  };
}

/** @param {App} app @param {Pointer} start @returns {Gesture} */
export function beginShift(app, start) {
  const shiftTo = shiftsFrom(app, start);
  return {
    edits: true,
    draw(paint, pointer, dragged) {
      if (!dragged) return;
      const { by, target } = shiftTo(pointer);
      drawChanged(paint, carried(app), withinWalls(app, { by }));
      markSnap(paint, target);
    },
    end: (pointer, dragged) => dragged && transformSelected(app, { by: shiftTo(pointer).by }),
  };
}

/** Above the box, or below it where that is out of view. @param {App} app @param {Bounds} box @returns {Vec2} */
export function turnHandleOf({ camera }, box) {
  const gap = TURN_HANDLE_PX / camera.scale;
  return [middleOf(box)[0], box[3] + 2 * gap < camera.visible[3] ? box[3] + gap : box[1] - gap];
}

/** @param {App} app @param {Pointer} start @param {Bounds} box @returns {Gesture} */
export function beginTurn(app, start, box) {
  const about = middleOf(box);
  const changeFor = (/** @type {Pointer} */ { free }) => {
    const arm = rotated(minus(free, about), -bearing(minus(start.free, about)));
    return { about, turn: snapDegrees(bearing(arm), app.snapping) };
  };
  return {
    edits: true,
    draw(paint, pointer, dragged) {
      if (!dragged) return;
      drawChanged(paint, carried(app), withinWalls(app, changeFor(pointer)));
      caption(paint, `${changeFor(pointer).turn}°`, pointer.pixel);
    },
    end: (pointer, dragged) => dragged && transformSelected(app, changeFor(pointer)),
  };
}
