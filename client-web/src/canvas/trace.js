// Lines through many points. A path's time goes by its corners, so straight stretches get none.

/** In CSS pixels. A line that misses a point by less looks the same. */
const STRAIGHT_PX = 0.05;

/**
 * Goes on from one entry of a list of points to another, in either order. It halves the stretch until that is straight.
 * @param {CanvasPath} path @param {Float32Array} screen @param {ArrayLike<number>} points
 * @param {number} from @param {number} to
 */
export function traceThrough(path, screen, points, from, to) {
  const [x, y] = [screen[2 * points[to]], screen[2 * points[to] + 1]];
  const [dx, dy] = [screen[2 * points[from]] - x, screen[2 * points[from] + 1] - y];
  const length = Math.sqrt(dx * dx + dy * dy);
  for (let i = Math.min(from, to) + 1, end = Math.max(from, to); i < end; i++) {
    const [offX, offY] = [screen[2 * points[i]] - x, screen[2 * points[i] + 1] - y];
    // A fold may lie on the line, but past its ends.
    const between = offX * (dx - offX) + offY * (dy - offY) > 0;
    if (between && Math.abs(offX * dy - offY * dx) < STRAIGHT_PX * length) continue;
    traceThrough(path, screen, points, from, (from + to) >> 1);
    return traceThrough(path, screen, points, (from + to) >> 1, to);
  }
  path.lineTo(x, y);
}
