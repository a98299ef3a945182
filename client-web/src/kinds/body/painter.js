import { channels, mix } from '../../canvas/color.js';
import { penFor } from '../../canvas/pen.js';
import { stroke } from '../../canvas/primitives.js';
import { minus, rotated } from '../../core/geometry.js';
import { objectsOf } from '../../core/world.js';
import { addQuarters, MIN_TURN_MARK_PX } from '../shared/turn-mark.js';
import { addParts } from './form.js';
import { fillHull } from './hull.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { RigidBody } from '../body.js' */
/** @import { Part } from './form.js' */
/** @import { Painter } from '../kind.js' */

/** More bodies in view than this are a crowd, which is filled shade by shade and has no edges. */
const MOST_DRAWN_SINGLY = 400;
const ORIGIN = [0, 0];
/** Shades tell a crowd's bodies apart, as their edges would. Each is a share of the background. */
const SHADES = [0, 0.42, 0.14, 0.56, 0.28];
/** A free body is vivid, and a dull edge parts it from its neighbours. A fixed one is the other way round, as shapes are. */
const SHADE = { vivid: 0.06, dull: 0.68 };
/** A dull edge would swallow a thinner body. */
const MIN_EDGED_PX = 3;
/** A body whose every channel is this near to the background's gets an edge that shows. */
const MIN_CONTRAST = 40;
/** What can be bumped into stays visible. */
const MIN_OPACITY = 0.15;

/** Adds a body's outline to the path. @param {Paint} paint @param {RigidBody} body */
export function addBody({ ctx, camera, picture: { poses } }, body, closed = true, parts = body.parts) {
  const { centre, slot } = body;
  addParts(ctx, camera, parts, centre, poses[3 * slot], poses[3 * slot + 1], poses[3 * slot + 2], closed);
}

/**
 * A disc's outline does not show that it turns, so it gets a mark.
 * @param {Paint} paint @param {RigidBody} body @param {typeof addQuarters} addMark
 */
function addTurnMarks({ ctx, camera, picture: { poses } }, { parts, centre, slot }, addMark) {
  const radians = poses[3 * slot + 2];
  for (const { rings, radius } of parts) {
    if (rings[0].length > 1 || radius * camera.scale < MIN_TURN_MARK_PX) continue;
    const [x, y] = parts.length > 1 ? rotated(minus(rings[0][0], centre), radians) : ORIGIN;
    addMark(
      ctx,
      camera.x(poses[3 * slot] + x),
      camera.y(poses[3 * slot + 1] + y),
      radius * camera.scale,
      radians,
    );
  }
}

/** A hairline takes an eighth of the time of filled quarters. @type {typeof addQuarters} */
function addSpoke(ctx, x, y, radius, radians) {
  ctx.moveTo(x, y);
  ctx.lineTo(x + radius * Math.cos(radians), y - radius * Math.sin(radians));
}

/** Splits #rrggbbaa. Any other colour is opaque. @param {string} color @returns {[string, number]} */
function withOpacity(color) {
  if (color.length !== 9 || color[0] !== '#') return [color, 1];
  return [color.slice(0, 7), Math.max(parseInt(color.slice(7), 16) / 255, MIN_OPACITY)];
}

/** @param {Paint} paint @param {RigidBody} body @param {Part[]} parts Those that have this colour. @param {string} given */
function drawParts(paint, body, parts, given) {
  const { ctx, camera, theme } = paint;
  const [color, opacity] = withOpacity(given);
  const shaded = (/** @type {boolean} */ dull) =>
    mix(color, theme.background, dull ? SHADE.dull : SHADE.vivid);
  const ground = channels(theme.background);
  const blendsIn = channels(color).every((value, i) => Math.abs(value - ground[i]) < MIN_CONTRAST);
  const edge = blendsIn ? theme.solidEdge : shaded(!body.fixed && body.girth * camera.scale >= MIN_EDGED_PX);
  const before = ctx.globalAlpha;
  if (opacity < 1) ctx.globalAlpha *= opacity;
  ctx.beginPath();
  addBody(paint, body, true, parts);
  ctx.fillStyle = shaded(body.fixed);
  // Filling last hides the edges inside a compound.
  if (parts.length > 1) stroke(ctx, edge, 2);
  ctx.fill();
  if (parts.length === 1) stroke(ctx, edge, 1);
  if (opacity < 1) ctx.globalAlpha = before;
}

/** @param {Paint} paint @param {RigidBody} body */
function drawSingly(paint, body) {
  const { ctx, theme } = paint;
  for (const parts of body.colorRuns) drawParts(paint, body, parts, parts[0].color ?? paint.colorOf(body));
  if (!body.hasDisc) return;
  ctx.beginPath();
  addTurnMarks(paint, body, addQuarters);
  ctx.fillStyle = `${theme.background}59`;
  ctx.fill();
}

/** @param {Paint} paint @param {RigidBody[]} bodies */
function drawCrowd(paint, bodies) {
  const { ctx, camera, theme } = paint;
  const pen = penFor(paint, bodies.length);
  /** By colour and shade, since a canvas is slow to change its colour. @type {Map<string, {fill: string, rest: RigidBody[]}[]>} */
  const groups = new Map();
  for (const body of bodies) {
    // A fill alone would not show what is long and thinner than a pixel.
    if (
      body.fixed ||
      body.colorRuns.length > 1 ||
      (body.girth * camera.scale < 1 && body.reach > 2 * body.girth)
    ) {
      drawSingly(paint, body);
      continue;
    }
    const color = body.parts[0].color ?? paint.colorOf(body);
    let shades = groups.get(color);
    if (!shades) groups.set(color, (shades = []));
    const shade = body.id % SHADES.length;
    const group = (shades[shade] ??= {
      fill: mix(withOpacity(color)[0], theme.background, SHADES[shade]),
      rest: [],
    });
    if (pen) pen.fillStyle = group.fill;
    if (!pen || !fillHull(paint, pen, body)) group.rest.push(body);
  }
  for (const { fill, rest } of [...groups.values()].flat()) {
    if (rest.length > 0) ctx.fillStyle = fill;
    // One small convex path fills quicker than its share of a long one.
    for (const body of rest) {
      ctx.beginPath();
      addBody(paint, body, false);
      ctx.fill();
    }
  }
  pen?.end(paint);
  ctx.beginPath();
  for (const body of bodies) if (body.hasDisc) addTurnMarks(paint, body, addSpoke);
  stroke(ctx, theme.background, 1 / paint.pixelRatio);
}

/** @returns {Painter} */
export const createPainter = () => ({
  bodies(paint) {
    const { camera, picture } = paint;
    const [[left, top], [right, bottom]] = [
      camera.toWorld([0, 0]),
      camera.toWorld([camera.width, camera.height]),
    ];
    const inView = objectsOf(picture, 'body').filter((/** @type {RigidBody} */ { slot, reach }) => {
      const x = picture.poses[3 * slot];
      const y = picture.poses[3 * slot + 1];
      return x + reach > left && x - reach < right && y + reach > bottom && y - reach < top;
    });
    if (inView.length > MOST_DRAWN_SINGLY) drawCrowd(paint, inView);
    else for (const body of inView) drawSingly(paint, body);
  },
});
