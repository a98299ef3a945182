import { mix } from '../../canvas/color.js';
import { stroke } from '../../canvas/primitives.js';
import { angleOf, objectsOf, positionOf } from '../../core/world.js';
import { addQuarters, MIN_TURN_MARK_PX } from '../shared/turn-mark.js';
import { addParts } from './form.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { RigidBody } from '../body.js' */
/** @import { Painter } from '../kind.js' */

/** More bodies in view than this are a crowd, which is filled in batches and has no edges. */
const MOST_DRAWN_SINGLY = 400;
/** A rasteriser's time grows faster than its path, so a batch stays small. */
const BATCH = 16;
/** Shades tell a crowd's bodies apart, as their edges would. Each is a share of the background. */
const SHADES = [0, 0.42, 0.14, 0.56, 0.28];
const FILL_SHADE = { free: 0.16, fixed: 0.72 };

/** Adds a body's outline to the path. @param {Paint} paint @param {RigidBody} body */
export function addBody({ ctx, camera, picture: { poses } }, { parts, centre, slot }) {
  addParts(ctx, camera, parts, centre, poses[3 * slot], poses[3 * slot + 1], poses[3 * slot + 2]);
}

/** A disc's outline does not show that it turns. @param {Paint} paint @param {RigidBody} body */
function addTurnMarks({ ctx, camera, picture }, body) {
  for (const { rings, radius } of body.parts) {
    if (rings[0].length > 1 || radius * camera.scale < MIN_TURN_MARK_PX) continue;
    const at = positionOf(picture, { id: body.id, point: 0, offset: rings[0][0] });
    if (at) addQuarters(ctx, ...camera.toScreen(at), radius * camera.scale, angleOf(picture, body));
  }
}

/** @param {Paint} paint @param {RigidBody[]} bodies */
function fillTurnMarks(paint, bodies) {
  if (!bodies.some(({ hasDisc }) => hasDisc)) return;
  paint.ctx.beginPath();
  for (const body of bodies) addTurnMarks(paint, body);
  paint.ctx.fillStyle = `${paint.theme.background}59`;
  paint.ctx.fill();
}

/** @param {Paint} paint @param {RigidBody} body */
function drawSingly(paint, body) {
  const { ctx, theme } = paint;
  const color = paint.colorOf(body);
  ctx.beginPath();
  addBody(paint, body);
  ctx.fillStyle = mix(color, theme.background, body.fixed ? FILL_SHADE.fixed : FILL_SHADE.free);
  // Filling last hides the edges inside a compound.
  if (body.parts.length > 1) stroke(ctx, color, 2.5);
  ctx.fill();
  if (body.parts.length === 1) stroke(ctx, color, 1.25);
  fillTurnMarks(paint, [body]);
}

/** @param {Paint} paint @param {RigidBody[]} bodies */
function drawCrowd(paint, bodies) {
  const { ctx, camera, theme } = paint;
  /** By colour and shade. @type {Map<string, RigidBody[][]>} */
  const groups = new Map();
  const singles = [];
  for (const body of bodies) {
    // A fill alone would not show what is long and thinner than a pixel.
    if (body.fixed || (body.girth * camera.scale < 1 && body.reach > 2 * body.girth)) {
      singles.push(body);
      continue;
    }
    const color = paint.colorOf(body);
    if (!groups.has(color))
      groups.set(
        color,
        SHADES.map(() => []),
      );
    groups.get(color)?.[body.id % SHADES.length].push(body);
  }
  for (const body of singles) drawSingly(paint, body);
  for (const [color, shades] of groups) {
    shades.forEach((group, shade) => {
      if (group.length === 0) return;
      ctx.fillStyle = mix(color, theme.background, SHADES[shade]);
      for (let first = 0; first < group.length; first += BATCH) {
        ctx.beginPath();
        for (const body of group.slice(first, first + BATCH)) addBody(paint, body);
        ctx.fill();
      }
    });
  }
  const marked = bodies.filter(({ hasDisc, reach }) => hasDisc && reach * camera.scale >= MIN_TURN_MARK_PX);
  for (let first = 0; first < marked.length; first += BATCH)
    fillTurnMarks(paint, marked.slice(first, first + BATCH));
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
