/** @import { Paint } from '../../canvas/paint.js' */
/** @import { Pool } from './motion.js' */

/** A drop is drawn along its way in one tick, up to so many spacings, so that those of a jet join up. */
const LONGEST = 3;
/** In spacings, for each whole spacing of that length. A longer drop is thinner, and so keeps about its area. */
const WIDTHS = [1.05, 0.8, 0.65, 0.55];
const LEAST_PX = 1.5;
/** As the water is near its top. */
const ALPHA = { dark: 0.72, light: 0.5 };

/** @param {Paint} paint @param {Pool} pool @param {string} color */
export function drawDrops(
  { ctx, camera, theme },
  { drops: { count, positions, previous }, spacing, ticks },
  color,
) {
  const paths = WIDTHS.map(() => new Path2D());
  for (let i = 0; i < 2 * count; i += 2) {
    const [x, y] = [positions[i], positions[i + 1]];
    const [dx, dy] = [x - previous[i], y - previous[i + 1]];
    const way = Math.hypot(dx, dy) / spacing;
    const share = Math.min(1 / (ticks || 1), LONGEST / way);
    const path = paths[Math.round(way * share)];
    // Some browsers give a line of no length no round ends.
    path.moveTo(camera.x(x - (dx * share) / 2) - 0.01, camera.y(y - (dy * share) / 2));
    path.lineTo(camera.x(x + (dx * share) / 2), camera.y(y + (dy * share) / 2));
  }
  ctx.globalAlpha = ALPHA[theme.dark ? 'dark' : 'light'];
  ctx.strokeStyle = color;
  paths.forEach((path, i) => {
    ctx.lineWidth = Math.max(LEAST_PX, WIDTHS[i] * spacing * camera.scale);
    ctx.stroke(path);
  });
}
