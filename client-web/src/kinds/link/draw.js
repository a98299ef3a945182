import { mix } from '../../canvas/color.js';
import { strokeAlarm } from '../../canvas/load-colors.js';
import { stroke, traceLine } from '../../canvas/primitives.js';

/** @import { LoadStyle } from '../../canvas/load-colors.js' */
/** @import { Paint } from '../../canvas/paint.js' */
/** @import { Vec2 } from '../../core/types.js' */
/** @import { Link } from '../link.js' */

const SPRING_TURNS = 18;
/** Wide enough to tell a beam from a rod. */
const MIN_BEAM_PX = 5;

/**
 * @param {Paint} paint @param {Pick<Link, 'type' | 'length' | 'beamRadius'> & {color?: string}} link
 * @param {Vec2} from @param {Vec2} to In metres. @param {LoadStyle} [load] In place of its own colour.
 */
export function drawLink(paint, link, from, to, load) {
  const { ctx, camera, theme, colorOf } = paint;
  const [a, b] = [camera.toScreen(from), camera.toScreen(to)];
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const span = Math.hypot(dx, dy) || 1;
  const color = load?.color ?? colorOf({ kind: 'link', color: link.color });
  if (link.beamRadius) {
    const width = Math.max(MIN_BEAM_PX, 2 * link.beamRadius * camera.scale);
    traceLine(ctx, [a, b]);
    strokeAlarm(paint, load, width);
    stroke(ctx, color, width);
    stroke(ctx, mix(color, theme.background, load ? 0.15 : 0.55), width - 2.5);
    if (link.type !== 'spring') return;
  }
  if (link.type === 'spring') {
    const reach = Math.max(3, Math.min(9, 0.09 * camera.scale)) / span;
    const coil = Array.from({ length: SPRING_TURNS + 1 }, (_, turn) => {
      const along = 0.12 + (0.76 * turn) / SPRING_TURNS;
      const side = turn % SPRING_TURNS === 0 ? 0 : reach * (-1) ** turn;
      return [a[0] + dx * along - dy * side, a[1] + dy * along + dx * side];
    });
    traceLine(ctx, [a, ...coil, b]);
  } else {
    // A slack string hangs as a parabola of about its length.
    const slack = link.type === 'string' ? Math.max(0, link.length * camera.scale - span - 1) : 0;
    const sag = Math.sqrt((3 * span * slack) / 8 + (slack * slack) / 4);
    traceLine(ctx, [a]);
    ctx.quadraticCurveTo(a[0] + dx / 2, a[1] + dy / 2 + 2 * sag, ...b);
  }
  const width = (link.type === 'rod' ? 3 : 1.5) * (load?.swell ?? 1);
  strokeAlarm(paint, load, width);
  stroke(ctx, color, width);
}
