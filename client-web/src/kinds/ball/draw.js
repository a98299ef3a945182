import { fillDisc, penFor } from '../../canvas/pen.js';
import { stroke } from '../../canvas/primitives.js';
import { angleOf, isPosed, objectsOf } from '../../core/world.js';
import { addQuarters, MIN_TURN_MARK_PX } from '../shared/turn-mark.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { Pen } from '../../canvas/pen.js' */
/** @import { Body } from '../../core/types.js' */

/** On a smaller ball the glint would be a smudge. */
const MIN_GLINT_PX = 7;

/** @param {Paint} paint @param {Pen | undefined} pen @param {Body} ball */
function fillBall({ ctx, camera, screen, picture, colorOf }, pen, ball) {
  const target = pen ?? ctx;
  const [x, y] = [screen[2 * ball.first], screen[2 * ball.first + 1]];
  const radius = Math.max(1, ball.radius * camera.scale);
  target.fillStyle = colorOf(ball);
  fillDisc(target, x, y, radius);
  if (!isPosed(ball) || radius < MIN_TURN_MARK_PX) return;
  target.fillStyle = '#ffffff4d';
  if (pen) return pen.disc(x, y, radius, angleOf(picture, ball));
  ctx.beginPath();
  addQuarters(ctx, x, y, radius, angleOf(picture, ball));
  ctx.fill();
}

/** @param {Paint} paint @param {Body} ball */
function drawGlint({ ctx, camera, screen }, ball) {
  const radius = ball.radius * camera.scale;
  if (radius < MIN_GLINT_PX || isPosed(ball)) return;
  ctx.beginPath();
  ctx.arc(screen[2 * ball.first], screen[2 * ball.first + 1], radius * 0.66, 1.08 * Math.PI, 1.42 * Math.PI);
  stroke(ctx, '#ffffff80', radius * 0.16);
}

/** @param {Paint} paint */
export function drawBalls(paint) {
  const { camera, screen, picture } = paint;
  const inView = objectsOf(picture, 'ball').filter((/** @type {Body} */ { first, radius, erased }) => {
    const reach = radius * camera.scale + 1;
    const [x, y] = [screen[2 * first], screen[2 * first + 1]];
    return (
      erased.size === 0 && x > -reach && y > -reach && x < camera.width + reach && y < camera.height + reach
    );
  });
  const pen = penFor(paint, inView.length);
  for (const ball of inView) {
    fillBall(paint, pen, ball);
    if (!pen) drawGlint(paint, ball);
  }
  if (!pen) return;
  pen.end(paint);
  for (const ball of inView) drawGlint(paint, ball);
}
