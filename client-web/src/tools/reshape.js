// Moving, resizing and turning the selected object. A preview follows the pointer and the change is sent on release,
// so that a shape does not plough through the world on its way.
import { highlightBounds } from '../canvas/highlight.js';
import { caption, dot, stroke, traceCircle } from '../canvas/primitives.js';
import { distance, plus, shiftedBox, tidy } from '../core/geometry.js';
import { isBody } from '../core/world.js';
import { kindOf, presentOf } from '../kinds/index.js';
import { drawPreview } from '../kinds/preview.js';
import { highlightObject } from '../render/objects.js';
import { boxOf } from './landmarks.js';
import { beginRefusal } from './locks.js';
import { markSnap, snapped } from './snap.js';
import { beginTurn, shiftsFrom, turnHandleOf } from './transform.js';

/** @import { Paint } from '../canvas/paint.js' */
/** @import { Fields, Vec2 } from '../core/types.js' */
/** @import { App } from './app.js' */
/** @import { Gesture, Pointer } from './tool.js' */

/** How near a press must be to take a handle. */
const HANDLE_REACH_PX = { mouse: 10, touch: 16 };
const HANDLE_RADIUS_PX = 5.5;

/** The fields that place an object, shifted. @param {Fields} object @param {Vec2} by @returns {Fields} */
function shifted({ at, from, to, path, bounds }, by) {
  if (at) return { at: plus(at, by) };
  if (from)
    return {
      from: plus(from, by),
      to: plus(to, by),
      ...(path && { path: path.map((/** @type {Vec2} */ place) => plus(place, by)) }),
    };
  return bounds ? { bounds: shiftedBox(bounds, by) } : {};
}

/** @param {App} app */
const presentSelection = ({ selected, picture }) => selected && picture && presentOf(picture, selected);

/**
 * @param {App} app @param {Fields} object
 * @param {(pointer: Pointer) => {changes: Fields, target?: Pointer}} draft `target` is what snapped.
 * @returns {Gesture}
 */
function beginChange(app, object, draft, turns = false) {
  return {
    edits: true,
    draw(paint, pointer, dragged) {
      if (!dragged) return;
      const { changes, target } = draft(pointer);
      const constants = app.schemas.constantsOf(object.kind);
      const size = drawPreview(paint, kindOf(object), { ...object, ...changes }, constants);
      caption(paint, turns ? `${changes.angle}°` : size, pointer.pixel);
      if (target) markSnap(paint, target);
    },
    end(pointer, dragged) {
      // What has moved would else go back to the place or the angle that its fields still have.
      const pose = 'grid' in object && { ...shifted(object, [0, 0]), angle: object.angle };
      if (dragged)
        app.command('object.set', { id: object.id, ...tidy({ ...pose, ...draft(pointer).changes }) });
    },
  };
}

/** Several objects have one handle, which turns them, and so has a rope, a cloth or a soft body. @param {App} app @returns {{at: Vec2, turns?: boolean, begin: (start: Pointer) => Gesture}[]} */
function handlesOf(app) {
  const { selected, selectedIds, camera } = app;
  if (!app.canEdit || [...selectedIds].some((id) => app.isBarred(id))) return [];
  if (selectedIds.size > 1 || (isBody(selected) && selected.count > 1)) {
    const box = boxOf(app, app.selectedObjects);
    return box
      ? [{ at: turnHandleOf(app, box), turns: true, begin: (start) => beginTurn(app, start, box) }]
      : [];
  }
  const object = presentSelection(app);
  if (!object) return [];
  return (kindOf(object).handles?.(object, camera.scale) ?? []).map(({ at, turns, drag }) => {
    const draft = (/** @type {Pointer} */ pointer) => {
      const target = turns ? pointer : snapped(app, pointer, selectedIds);
      return { changes: drag(target.at, app.snapping), target };
    };
    return { at, turns, begin: () => beginChange(app, object, draft, turns) };
  });
}

/** The gesture of the selection's handle under the pointer, if there is one. @param {App} app @param {Pointer} pointer */
export function beginReshape(app, pointer) {
  const { at, touch } = pointer;
  const [nearest] = handlesOf(app).sort((a, b) => distance(a.at, at) - distance(b.at, at));
  const reach = (touch ? HANDLE_REACH_PX.touch : HANDLE_REACH_PX.mouse) / app.camera.scale;
  return nearest && distance(nearest.at, at) <= reach ? nearest.begin(pointer) : undefined;
}

/** Drags the selected object, if it is one that stays where it is put. @param {App} app @param {Pointer} start */
export function beginMove(app, start) {
  const selected = presentSelection(app);
  if (!selected || !app.canEdit || Object.keys(shifted(selected, [0, 0])).length === 0) return undefined;
  const shiftTo = shiftsFrom(app, start);
  const draft = (/** @type {Pointer} */ pointer) => {
    const { by, target } = shiftTo(pointer);
    return { changes: shifted(selected, by), target };
  };
  return beginRefusal(app, [selected.id]) ?? beginChange(app, selected, draft);
}

/** @param {App} app @param {Paint} paint @param {boolean} withHandles */
export function drawSelection(app, paint, withHandles) {
  const { ctx, camera, theme } = paint;
  const objects = app.selectedObjects;
  for (const object of objects) highlightObject(paint, object, theme.accent);
  const box = objects.length > 1 && boxOf(app, objects);
  if (box) highlightBounds(paint, box, theme.muted);
  ctx.setLineDash([]);
  for (const { at, turns } of withHandles ? handlesOf(app) : []) {
    const [x, y] = camera.toScreen(at);
    dot(ctx, x, y, HANDLE_RADIUS_PX, turns ? theme.accent : theme.background);
    traceCircle(ctx, x, y, HANDLE_RADIUS_PX);
    stroke(ctx, theme.accent, 2);
  }
}
