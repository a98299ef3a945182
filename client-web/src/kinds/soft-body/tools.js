import { between, distance } from '../../core/geometry.js';
import { largestLoop } from '../../core/outline.js';
import { drawsOutline } from '../shared/outline-tool.js';
import { centreAndSize, discWithin, rectWithin } from '../shared/sizing.js';

/** @import { Vec2 } from '../../core/types.js' */
/** @import { Kind } from '../kind.js' */

/** A smaller blob is hard to see and to grab. */
const MIN_RADIUS = 0.15;
/** A stroke becomes so many points, none of them nearer to the next than this. */
const [DRAWN_POINTS, LEAST_GAP_PX] = [48, 7];
/** Each of them is a mean of this many places along the stroke, which takes out a hand's tremor. */
const PLACES_A_POINT = 4;

/** Evenly spaced, so that the server takes its bends for curves and not for corners. @param {Vec2[]} path @param {number} scale */
function rounded(path, scale) {
  const loop = [...largestLoop(path.filter((at, i) => i === 0 || distance(at, path[i - 1]) > 0))];
  loop.push(loop[0]);
  const lengths = loop.slice(1).map((at, i) => distance(loop[i], at));
  const perimeter = lengths.reduce((sum, length) => sum + length, 0);
  const count = Math.max(3, Math.min(DRAWN_POINTS, Math.floor((perimeter * scale) / LEAST_GAP_PX)));
  const points = Array.from({ length: count }, () => /** @type {Vec2} */ ([0, 0]));
  for (let i = 0, edge = 0, passed = 0; i < count * PLACES_A_POINT; i++) {
    const along = (perimeter * i) / (count * PLACES_A_POINT);
    while (edge < lengths.length - 1 && passed + lengths[edge] <= along) passed += lengths[edge++];
    const [x, y] = between(loop[edge], loop[edge + 1], (along - passed) / lengths[edge] || 0);
    const point = points[Math.floor(i / PLACES_A_POINT)];
    point[0] += x / PLACES_A_POINT;
    point[1] += y / PLACES_A_POINT;
  }
  return largestLoop(points);
}

/** @type {Kind<any>['tools']} */
export const SOFT_BODY_TOOLS = [
  {
    name: 'blob',
    label: 'Blob',
    hint: 'Drag out a soft blob from its middle.',
    icon: 'M12 5c5 0 9 5.5 9 10 0 4-4 4.5-9 4.5S3 19 3 15c0-4.5 4-10 9-10z',
    usual: [0.5, 0],
    define: (from, to, bounds) => ({ shape: 'blob', ...discWithin(from, to, bounds, MIN_RADIUS) }),
  },
  {
    name: 'soft-box',
    label: 'Soft box',
    hint: 'Drag out a soft box, corner to corner.',
    icon: 'M6 5.5q6 2 12 0 3.5 7 1 13.5H5Q2.5 12.5 6 5.5z',
    usual: [1, 1],
    centred: true,
    define: (from, to, bounds) => ({ shape: 'box', ...centreAndSize(rectWithin(from, to, bounds)) }),
  },
  {
    name: 'soft-shape',
    label: 'Soft shape',
    hint: 'Draw the outline of a jelly, or press its corners and then the first again.',
    icon: 'M8 4c3.5 0 2.5 5 5.5 5S21 7 21 13s-5 7-9 7-9-2-9-8c0-4.5 2-8 5-8z',
    ...drawsOutline('soft_body', rounded),
  },
];
