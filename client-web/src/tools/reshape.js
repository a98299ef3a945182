// Moving, resizing and turning the selected object. A preview follows the pointer and the change is sent on release,
// so that a shape does not plough through the world on its way.
import { caption, dot, stroke, traceCircle } from '../canvas/primitives.js';
import { distance, minus, plus, tidy } from '../core/geometry.js';
import { kindOf, presentOf } from '../kinds/index.js';
import { drawPreview } from '../kinds/preview.js';
import { highlightObject } from '../render/objects.js';

/** @import { Paint } from '../canvas/paint.js' */
/** @import { Fields, Vec2 } from '../core/types.js' */
/** @import { Handle } from '../kinds/kind.js' */
/** @import { App } from './app.js' */
/** @import { Gesture, Pointer } from './tool.js' */

/** How near a press must be to take a handle. */
const HANDLE_REACH_PX = { mouse: 10, touch: 16 };
const HANDLE_RADIUS_PX = 5.5;

/** The fields that place an object, shifted. @param {Fields} object @param {Vec2} by @returns {Fields} */
export function shifted({ at, from, to, path, bounds }, by) {
  if (at) return { at: plus(at, by) };
  if (from)
    return {
      from: plus(from, by),
      to: plus(to, by),
      ...(path && { path: path.map((/** @type {Vec2} */ place) => plus(place, by)) }),
    };
  return bounds ? { bounds: [...plus(bounds, by), ...plus(bounds.slice(2), by)] } : {};
}

/** @param {Fields} object As it is now. @param {number} scale @returns {Handle[]} */
const handlesOf = (object, scale) => kindOf(object).handles?.(object, scale) ?? [];

/** @param {App} app */
const presentSelection = ({ selected, picture }) => selected && picture && presentOf(picture, selected);

/** @param {App} app @param {Fields} object @param {Omit<Handle, 'at'>} handle @returns {Gesture} */
function beginChange(app, object, { drag: changesFor, turns }) {
  return {
    draw(paint, { at, pixel }, dragged) {
      if (!dragged) return;
      const changes = changesFor(at);
      const constants = app.schemas.constantsOf(object.kind);
      const size = drawPreview(paint, kindOf(object), { ...object, ...changes }, constants);
      caption(paint, turns ? `${changes.angle}°` : size, pixel);
    },
    end({ at }, dragged) {
      // What has moved would else go back to the place or the angle that its fields still have.
      const pose = 'grid' in object && { ...shifted(object, [0, 0]), angle: object.angle };
      if (dragged) app.command('object.set', { id: object.id, ...tidy({ ...pose, ...changesFor(at) }) });
    },
  };
}

/** The gesture of the selection's handle under the pointer, if there is one. @param {App} app @param {Pointer} pointer */
export function beginReshape(app, { at, touch }) {
  const { camera } = app;
  const selected = presentSelection(app);
  if (!selected || !app.canEdit) return undefined;
  const [nearest] = handlesOf(selected, camera.scale).sort((a, b) => distance(a.at, at) - distance(b.at, at));
  if (
    !nearest ||
    distance(nearest.at, at) * camera.scale > (touch ? HANDLE_REACH_PX.touch : HANDLE_REACH_PX.mouse)
  )
    return undefined;
  return beginChange(app, selected, nearest);
}

/** Drags the selected object, if it is one that stays where it is put. @param {App} app @param {Pointer} start */
export function beginMove(app, start) {
  const selected = presentSelection(app);
  if (!selected || !app.canEdit || Object.keys(shifted(selected, [0, 0])).length === 0) return undefined;
  return beginChange(app, selected, { drag: (to) => shifted(selected, minus(to, start.at)) });
}

/** @param {App} app @param {Paint} paint @param {boolean} withHandles */
export function drawSelection({ selected }, paint, withHandles) {
  if (!selected) return;
  const { ctx, camera, theme } = paint;
  highlightObject(paint, selected, theme.accent);
  for (const { at, turns } of withHandles
    ? handlesOf(presentOf(paint.picture, selected), camera.scale)
    : []) {
    const [x, y] = camera.toScreen(at);
    dot(ctx, x, y, HANDLE_RADIUS_PX, turns ? theme.accent : theme.background);
    traceCircle(ctx, x, y, HANDLE_RADIUS_PX);
    stroke(ctx, theme.accent, 2);
  }
}
