import { caption } from '../canvas/primitives.js';
import { between, minus, plus } from '../core/geometry.js';
import { drawPreview } from '../kinds/preview.js';

/** @import { Paint } from '../canvas/paint.js' */
/** @import { Vec2 } from '../core/types.js' */
/** @import { Kind, SpawnTool } from '../kinds/kind.js' */
/** @import { App } from './app.js' */
/** @import { Tool } from './tool.js' */

/** Makes a tool of a kind's recipe for dragging out a new object. @param {Kind<any>} kind @param {SpawnTool} recipe @returns {Tool} */
export function spawnTool(kind, recipe) {
  const { usual, define, centred } = recipe;
  /** @param {App} app @param {Vec2[]} dragged The places that the pointer went through; one for a click. */
  const fieldsFor = ({ picture, camera }, dragged) => {
    const bounds = picture?.space.bounds ?? [0, 0, 0, 0];
    const clicked = centred ? minus(dragged[0], between([0, 0], usual, 0.5)) : dragged[0];
    const path = dragged.length > 1 ? dragged : [clicked, plus(clicked, usual)];
    const stroke = { path, pixel: 1 / camera.scale };
    return { kind: kind.name, ...define(path[0], path[path.length - 1], bounds, stroke) };
  };
  /** @param {App} app @param {Paint} paint @param {Vec2[]} dragged */
  const preview = (app, paint, dragged) =>
    drawPreview(paint, kind, fieldsFor(app, dragged), app.schemas.constantsOf(kind.name));
  return {
    ...recipe,
    needsSchemas: true,
    hover(app, paint, { at }) {
      paint.ctx.globalAlpha = 0.35;
      preview(app, paint, [at]);
    },
    begin(app, start) {
      const dragged = [start.at];
      return {
        move: ({ at }) => dragged.push(at),
        draw: (paint, { pixel }) => caption(paint, preview(app, paint, dragged), pixel),
        end: () => app.spawn(fieldsFor(app, dragged), recipe),
      };
    },
  };
}
