// The tools that act along the pointer's path: Slice, Tear and Erase.
import { ring } from '../canvas/icon-path.js';
import { markReach, stroke, traceLine } from '../canvas/primitives.js';
import { between, distance } from '../core/geometry.js';
import { connectedParts } from '../core/topology.js';
import { isBody } from '../core/world.js';
import { kindOf } from '../kinds/index.js';
import { highlightObject } from '../render/objects.js';
import { NOT_FOUND } from '../wire/connection.js';

/** @import { Paint } from '../canvas/paint.js' */
/** @import { Vec2 } from '../core/types.js' */
/** @import { App } from './app.js' */
/** @import { Gesture, Pointer, Tool } from './tool.js' */

/** In metres. It spans several cells of a usual cloth, so that one press makes a hole. */
const TEAR_RADIUS = 0.3;
/** About the slack of a pick, so that no object lies between two steps. */
const ERASE_SPACING_PX = 8;
/** Of a liquid, Erase takes what is this near. */
const SPONGE_PX = 24;
/** How long the line behind a slice stays. */
const TRAIL_MS = 260;
/** The server cuts a body from where the blade went in, so each stroke tells it of this many earlier points. */
const MAX_PATH_POINTS = 48;
/** Each step may be a command, and the server takes only so many a second. */
const MAX_STEPS_A_MOVE = 60;

/**
 * Acts at the pointer and at steps along its path, so that a quick stroke leaves no gaps.
 * @param {Pointer} start @param {number} spacingPx @param {(pointer: Pointer) => void} act @returns {Gesture}
 */
function beginBrush(start, spacingPx, act) {
  let last = start;
  let started = false;
  const actAtStart = () => {
    if (!started) act(start);
    started = true;
  };
  // A finger may yet prove to be the first half of a pinch.
  if (!start.touch) actAtStart();
  return {
    move(pointer) {
      actAtStart();
      const steps = Math.min(MAX_STEPS_A_MOVE, Math.ceil(distance(last.pixel, pointer.pixel) / spacingPx));
      for (let step = 1; step <= steps; step++) {
        const share = step / steps;
        act({
          ...pointer,
          at: between(last.at, pointer.at, share),
          pixel: between(last.pixel, pointer.pixel, share),
        });
      }
      last = pointer;
    },
    end: actAtStart,
  };
}

/**
 * Keeps a path short by dropping the point that changes its shape least (Visvalingam and Whyatt 1993).
 * @param {Vec2[]} path
 */
function thinned(path) {
  if (path.length <= MAX_PATH_POINTS) return path;
  const areas = path.slice(1, -1).map(([x, y], i) => {
    const [[ax, ay], [bx, by]] = [path[i], path[i + 2]];
    return Math.abs((ax - x) * (by - y) - (ay - y) * (bx - x));
  });
  const least = 1 + areas.indexOf(Math.min(...areas));
  return path.filter((_, i) => i !== least);
}

/** @type {Tool} */
export const slice = {
  name: 'slice',
  label: 'Slice',
  key: 's',
  hint: 'Drag across cloth, rope or a body to cut it.',
  icon: `${ring(6, 7, 2.5)}${ring(6, 17, 2.5)}M8 8.5L20.5 17M8 15.5L20.5 7`,
  begin(app, start) {
    const edit = app.beginEdit();
    let from = start.at;
    /** @type {{at: Vec2, timeMs: number}[]} */
    let trail = [{ at: from, timeMs: performance.now() }];
    /** @type {Vec2[]} */
    let path = [];
    return {
      move({ at }) {
        edit('tear', { from, to: at, trail: path });
        path = thinned([...path, from]);
        trail.push({ at, timeMs: performance.now() });
        from = at;
      },
      cancel: edit.giveUp,
      draw({ ctx, camera, theme, nowMs }) {
        trail = trail.filter(({ timeMs }, i) => nowMs - timeMs < TRAIL_MS || i === trail.length - 1);
        trail.slice(1).forEach(({ at }, i) => {
          traceLine(ctx, [camera.toScreen(trail[i].at), camera.toScreen(at)]);
          stroke(ctx, theme.danger, 0.5 + (3 * (i + 1)) / trail.length);
        });
      },
    };
  },
};

/** @param {Paint} paint @param {Pointer} pointer */
function drawTearReach({ ctx, camera, theme }, { pixel }) {
  markReach(ctx, pixel, TEAR_RADIUS * camera.scale, theme.danger);
}

/** @type {Tool} */
export const tear = {
  name: 'tear',
  label: 'Tear',
  key: 't',
  hint: 'Press or drag to rip a hole.',
  icon: 'M10 4H4v16h5l2-5-3-3 3-4zM14.5 4H20v16h-6.5l2-5-3-3 3-4z',
  hover: (_, paint, pointer) => drawTearReach(paint, pointer),
  begin(app, start) {
    const edit = app.beginEdit();
    const rip = (/** @type {Pointer} */ { at }) => edit('tear', { at, radius: TEAR_RADIUS });
    return {
      ...beginBrush(start, TEAR_RADIUS * app.camera.scale, rip),
      cancel: edit.giveUp,
      draw: drawTearReach,
    };
  },
};

/** The object under the pointer; of a body, only the piece that is there. @param {App} app @param {Pointer} pointer */
function pieceUnder(app, pointer) {
  const ref = app.objectUnder(pointer);
  const object = ref && app.picture?.objects.get(ref.id);
  if (!ref || !object || kindOf(object).liquid) return undefined;
  return { object, point: isBody(object) ? connectedParts(object)(ref.point) : undefined };
}

/** @param {App} app @param {Paint} paint @param {Pointer} pointer */
function drawSponge(app, { ctx, theme }, pointer) {
  if (app.liquidUnder(pointer, 2 * SPONGE_PX)) markReach(ctx, pointer.pixel, SPONGE_PX, theme.danger);
}

/** @type {Tool} */
export const erase = {
  name: 'erase',
  label: 'Erase',
  key: 'e',
  hint: 'Press an object or a cut-off piece, or drag over several, to remove them. Of water it takes what it touches.',
  icon: 'M9 20l-5-5L14 5l7 7-8 8zM8.5 10.5l7 7M13 20h7',
  hover(app, paint, pointer) {
    const { object, point } = pieceUnder(app, pointer) ?? {};
    const partOf = isBody(object) ? connectedParts(object) : undefined;
    highlightObject(paint, object, paint.theme.danger, (each) => partOf?.(each) === point);
    drawSponge(app, paint, pointer);
  },
  begin(app, start) {
    const edit = app.beginEdit();
    const { gesture, giveUp } = edit;
    /** Where it last took liquid away. @type {Vec2 | undefined} */
    let soaked;
    const soak = (/** @type {Pointer} */ pointer) => {
      if (soaked && distance(soaked, pointer.pixel) < SPONGE_PX / 2) return;
      const found = app.liquidUnder(pointer, SPONGE_PX);
      if (!found) return;
      soaked = pointer.pixel;
      edit(found.liquid.eraseMethod, { at: pointer.at, radius: SPONGE_PX / app.camera.scale });
    };
    /** The picture lags, and still shows what has gone. @type {Set<string>} */
    const gone = new Set();
    const brush = beginBrush(start, ERASE_SPACING_PX, (pointer) => {
      soak(pointer);
      const piece = pieceUnder(app, pointer);
      const key = `${piece?.object.id} ${piece?.point}`;
      if (!piece || gone.has(key)) return;
      gone.add(key);
      const removal = app.session.call('object.remove', {
        id: piece.object.id,
        point: piece.point,
        gesture,
      });
      // It may have gone already, with a body that it was tied to.
      app.attempt(removal.catch((error) => error.code === NOT_FOUND || Promise.reject(error)));
    });
    return { ...brush, cancel: giveUp, draw: (paint, pointer) => drawSponge(app, paint, pointer) };
  },
};
