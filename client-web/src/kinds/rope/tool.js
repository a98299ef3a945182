import { ring } from '../../canvas/icon-path.js';
import { stroke, traceLine } from '../../canvas/primitives.js';
import { between, distance, distanceToSegment, inside, minus } from '../../core/geometry.js';
import { simplified } from '../../core/outline.js';
import { lengthOf, resampled, smoothed } from '../../core/polyline.js';
import { inMetres, previewCapsule } from '../shared/outlines.js';
import { cordPx } from './draw.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { Bounds, Fields, Vec2 } from '../../core/types.js' */
/** @import { Option } from '../../tools/tool.js' */
/** @import { SpawnTool, Stroke } from '../kind.js' */

const THICKNESS = 0.04;
/** A drag is straight if it strays no farther than this from the line between its ends. A wrist makes a slight arc. */
const STRAIGHT = { px: 8, share: 0.05 };
/** Steps and passes that take out a hand's tremble, and keep a loop of 30 px. */
const [SMOOTHING_STEP_PX, SMOOTHING_PASSES] = [4, 6];
const SIMPLIFYING_PX = 0.4;
/** A longer stroke gets longer steps, which bounds the work of its preview and the size of its command. */
const MAX_STEPS = 1000;
/** A slack rope is this many times as long as the drag, and sags by about a quarter of it. */
const SLACK_LENGTH = 1.15;
/** The pull in newtons that doubles an elastic rope's length. A 1 kg ball adds a tenth. */
const ELASTIC_NEWTONS = 100;
const SAG_PREVIEW_GAPS = 24;

/** @type {Option} */
const pins = {
  label: 'Pins',
  value: 'start',
  choices: [
    ['start', 'Start'],
    ['both', 'Both ends'],
    ['none', 'None'],
  ],
};

/** @type {Option} */
const type = {
  label: 'Type',
  value: 'plain',
  choices: [
    ['plain', 'Plain'],
    ['slack', 'Slack'],
    ['elastic', 'Elastic'],
  ],
};

/** Nothing for a straight drag. @param {Stroke} drag @param {Bounds} bounds */
function pathOf({ path, pixel }, bounds) {
  const kept = path.map((at) => inside(at, bounds, THICKNESS / 2));
  const [from, to] = [path[0], path[path.length - 1]];
  const stray = Math.max(STRAIGHT.px * pixel, STRAIGHT.share * distance(from, to));
  if (path.every((at) => distanceToSegment(at, from, to) <= stray)) return undefined;
  const step = Math.max(SMOOTHING_STEP_PX * pixel, lengthOf(kept) / MAX_STEPS);
  const places = simplified(smoothed(resampled(kept, step), SMOOTHING_PASSES), SIMPLIFYING_PX * pixel);
  return places.length > 2 ? places : undefined;
}

/** A parabola of about its length, which is near enough to the catenary. @param {Fields} rope @returns {Vec2[]} */
function sagging({ from, to, length }) {
  const span = distance(from, to);
  const sag = Math.sqrt((3 * span * (length - span)) / 8);
  return Array.from({ length: SAG_PREVIEW_GAPS + 1 }, (_, i) => {
    const along = i / SAG_PREVIEW_GAPS;
    return minus(between(from, to, along), [0, 4 * sag * along * (1 - along)]);
  });
}

/** @param {Paint} paint @param {Fields} rope */
export function previewRope(paint, rope) {
  const { ctx, camera, picture } = paint;
  if (!rope.path && !rope.length) return previewCapsule(paint, { ...rope, thickness: THICKNESS });
  /** @type {Vec2[]} */
  const path = rope.path ?? sagging(rope);
  traceLine(
    ctx,
    path.map((at) => camera.toScreen(inside(at, picture.space.bounds))),
  );
  stroke(ctx, paint.colorOf({ kind: 'rope' }), Math.max(cordPx(paint), THICKNESS * camera.scale));
  // It has no inside for the caller to fill.
  ctx.beginPath();
  return inMetres(rope.length ?? lengthOf(path));
}

/** @param {Fields} rope @returns {Vec2[]} */
export function previewPins({ pin, path, from = path[0], to = path.at(-1) }) {
  return pin === 'none' ? [] : pin === 'both' ? [from, to] : [from];
}

/** @type {SpawnTool} */
export const ropeTool = {
  name: 'rope',
  label: 'Rope',
  key: 'r',
  hint: 'Draw a rope.',
  icon: `${ring(5, 5, 1.5)}M5 7c0 8 3 9 6 6s6-3 6 1 1 5 3 6`,
  option: [pins, type],
  usual: [2, -1],
  define(pressed, released, bounds, drag) {
    const [from, to] = [inside(pressed, bounds), inside(released, bounds)];
    const path = pathOf(drag, bounds);
    const laid = lengthOf(path ?? [from, to]);
    return {
      ...(path ? { path } : { from, to }),
      pin: pins.value,
      // A drawn one has the slack that it was drawn with.
      ...(type.value === 'slack' && !path && laid > THICKNESS && { length: SLACK_LENGTH * laid }),
      ...(type.value === 'elastic' && { k: ELASTIC_NEWTONS / Math.max(THICKNESS, laid) }),
    };
  },
};
