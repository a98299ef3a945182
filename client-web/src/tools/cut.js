// The tools that act along the pointer's path: the knife, the tearing hand and the eraser.
import { stroke, traceCircle, traceLine, wash } from '../render/pen.js';
import { connectedParts } from '../render/topology.js';
import { NOT_FOUND } from '../wire/connection.js';
import { between, distance } from './geometry.js';
import { objectUnder } from './hit.js';
import { hoverObject } from './select.js';

/** @import { Vec } from '../render/camera.js' */
/** @import { Paint } from '../render/layer.js' */
/** @import { Gesture, Pointer, Tool } from './tool.js' */
/** @import { Workbench } from './workbench.js' */

const TEAR_RADIUS = 0.3;
const BLADE_MS = 260;
const MAX_DABS_A_MOVE = 60;

/**
 * Acts at the pointer and at steps along its path, so that a quick stroke leaves no gaps.
 * @param {Pointer} start @param {number} spacingPx @param {(pointer: Pointer) => void} dab @returns {Gesture}
 */
function beginBrush(start, spacingPx, dab) {
  let last = start;
  let started = false;
  const dabFirst = () => {
    if (!started) dab(start);
    started = true;
  };
  // A finger may yet prove to be the first half of a pinch.
  if (!start.touch) dabFirst();
  return {
    move(pointer) {
      dabFirst();
      const steps = Math.min(MAX_DABS_A_MOVE, Math.ceil(distance(last.pixel, pointer.pixel) / spacingPx));
      for (let step = 1; step <= steps; step++) {
        const share = step / steps;
        dab({
          ...pointer,
          at: between(last.at, pointer.at, share),
          pixel: between(last.pixel, pointer.pixel, share),
        });
      }
      last = pointer;
    },
    end: dabFirst,
  };
}

/** @type {Tool} */
export const slice = {
  name: 'slice',
  label: 'Slice',
  key: 's',
  hint: 'Drag across cloth, rope or a soft body to cut it.',
  begin(bench, start) {
    const edit = bench.beginEdit();
    let from = start.at;
    /** @type {{at: Vec, timeMs: number}[]} */
    let blade = [{ at: from, timeMs: performance.now() }];
    return {
      move({ at }) {
        edit('tear', { from, to: at });
        blade.push({ at, timeMs: performance.now() });
        from = at;
      },
      cancel: edit.giveUp,
      draw({ ctx, camera, theme, nowMs }) {
        blade = blade.filter(({ timeMs }, i) => nowMs - timeMs < BLADE_MS || i === blade.length - 1);
        blade.slice(1).forEach(({ at }, i) => {
          traceLine(ctx, [camera.toScreen(blade[i].at), camera.toScreen(at)]);
          stroke(ctx, theme.danger, 0.5 + (3 * (i + 1)) / blade.length);
        });
      },
    };
  },
};

/** @param {Paint} paint @param {Pointer} pointer */
function drawTearReach({ ctx, camera, theme }, { pixel }) {
  traceCircle(ctx, ...pixel, TEAR_RADIUS * camera.scale);
  wash(ctx, theme.danger, 0.15);
  stroke(ctx, theme.danger, 1.5);
}

/** @type {Tool} */
export const tear = {
  name: 'tear',
  label: 'Tear',
  key: 't',
  hint: 'Press or drag to rip a hole.',
  hover: (_, paint, pointer) => drawTearReach(paint, pointer),
  begin(bench, start) {
    const edit = bench.beginEdit();
    const rip = (/** @type {Pointer} */ { at }) => edit('tear', { at, radius: TEAR_RADIUS });
    return {
      ...beginBrush(start, TEAR_RADIUS * bench.camera.scale, rip),
      cancel: edit.giveUp,
      draw: drawTearReach,
    };
  },
};

/** The object under the pointer; of a body, only the piece that is there. @param {Workbench} bench @param {Pointer} pointer */
function pieceUnder(bench, pointer) {
  const ref = objectUnder(bench, pointer);
  const object = ref && bench.picture?.objects.get(ref.id);
  if (!ref || !object) return undefined;
  return { object, point: 'first' in object ? connectedParts(object)(ref.point) : undefined };
}

/** @type {Tool} */
export const erase = {
  name: 'erase',
  label: 'Erase',
  key: 'e',
  hint: 'Press an object or a cut-off piece, or drag over several, to remove them.',
  hover(bench, paint, pointer) {
    const { object, point } = pieceUnder(bench, pointer) ?? {};
    const partOf = object && 'first' in object ? connectedParts(object) : undefined;
    hoverObject(bench, paint, object, paint.theme.danger, (each) => partOf?.(each) === point);
  },
  begin(bench, start) {
    const { gesture, giveUp } = bench.beginEdit();
    /** The picture lags, and still shows what has gone. @type {Set<string>} */
    const gone = new Set();
    const brush = beginBrush(start, 8, (pointer) => {
      const piece = pieceUnder(bench, pointer);
      const key = `${piece?.object.id} ${piece?.point}`;
      if (!piece || gone.has(key)) return;
      gone.add(key);
      const removal = bench.session.call('object.remove', {
        id: piece.object.id,
        point: piece.point,
        gesture,
      });
      // It may have gone already, with a body that it was tied to.
      bench.attempt(removal.catch((error) => error.code === NOT_FOUND || Promise.reject(error)));
    });
    return { ...brush, cancel: giveUp };
  },
};
