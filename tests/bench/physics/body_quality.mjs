// How well an engine kept the bodies of a scene apart and together, from its samples alone.
import { cornersOf, inFrame } from './body_scenes.mjs';

const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1];

function inWorld([x, y, angle], [along, across]) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x + along * cos - across * sin, y + along * sin + across * cos];
}

/** Every shape is a point, a segment or a polygon, grown by a radius. */
function outline({ shape, width, height }, pose) {
  const ring = cornersOf({ shape, width }).map((corner) => inWorld(pose, corner));
  if (ring.length > 0) {
    const axes = ring.map((_, i) => inWorld([0, 0, pose[2] + (Math.PI * (2 * i + 1)) / ring.length], [1, 0]));
    return { corners: ring, axes, radius: 0, x: pose[0], y: pose[1], reach: width / 2 };
  }
  const radius = shape === 'box' ? 0 : height / 2;
  const [x, y] = [width / 2 - radius, height / 2 - radius];
  const count = { box: 4, capsule: 2 }[shape] ?? 1;
  const corners = [
    [x, y],
    [-x, y],
    [-x, -y],
    [x, -y],
  ]
    .slice(0, count)
    .map((corner) => inWorld(pose, corner));
  const axes = count === 1 ? [] : [0, Math.PI / 2].map((turn) => inWorld([0, 0, pose[2] + turn], [1, 0]));
  return { corners, axes, radius, x: pose[0], y: pose[1], reach: Math.hypot(x, y) + radius };
}

function distanceToEdges(point, corners) {
  const distances = corners.map((from, i) => {
    const edge = minus(corners[(i + 1) % corners.length], from);
    const offset = minus(point, from);
    const share = Math.min(1, Math.max(0, dot(offset, edge) / (dot(edge, edge) || 1)));
    return Math.hypot(offset[0] - share * edge[0], offset[1] - share * edge[1]);
  });
  return Math.min(...distances);
}

/** By separating axes where the cores cut each other, and else by their distance. */
function depth(a, b) {
  const gaps = [...a.axes, ...b.axes].map((axis) => {
    const [first, second] = [a, b].map(({ corners }) => corners.map((corner) => dot(corner, axis)));
    return Math.max(Math.min(...first) - Math.max(...second), Math.min(...second) - Math.max(...first));
  });
  if (gaps.length > 0 && Math.max(...gaps) < 0) return a.radius + b.radius - Math.max(...gaps);
  const distances = (from, to) => from.corners.map((corner) => distanceToEdges(corner, to.corners));
  return a.radius + b.radius - Math.min(...distances(a, b), ...distances(b, a));
}

/** Of each two bodies that overlap and have no hinge: the depth in metres, and the smaller one's least size. */
export function overlaps({ bodies, hinges }, poses) {
  // Less is the rounding of bodies that lie flush.
  const least = 1e-5;
  const hinged = new Set(hinges.flatMap(({ a, b }) => [`${a} ${b}`, `${b} ${a}`]));
  const shapes = bodies.map((each, i) => ({
    i,
    size: Math.min(each.width, each.height),
    ...outline(each, poses[i]),
  }));
  shapes.sort((a, b) => a.x - a.reach - (b.x - b.reach));
  const found = [];
  shapes.forEach((a, first) => {
    for (let k = first + 1; k < shapes.length && shapes[k].x - shapes[k].reach < a.x + a.reach; k++) {
      const b = shapes[k];
      if (Math.abs(a.y - b.y) > a.reach + b.reach || hinged.has(`${a.i} ${b.i}`)) continue;
      const metres = depth(a, b);
      if (metres > least) found.push({ metres, size: Math.min(a.size, b.size) });
    }
  });
  return found;
}

/** Of each hinge: how far apart its two sides are in metres, and how far past its limits in degrees. */
export function hingeErrors({ bodies, hinges }, poses) {
  return hinges.map((hinge) => {
    const [a, b] = [hinge.a, hinge.b].map((i) => inWorld(poses[i], inFrame(bodies[i], hinge)));
    const turn = poses[hinge.a][2] - bodies[hinge.a].angle - (poses[hinge.b][2] - bodies[hinge.b].angle);
    const angle = Math.atan2(Math.sin(turn), Math.cos(turn));
    return {
      metres: Math.hypot(...minus(a, b)),
      degrees: (Math.max(0, hinge.low - angle, angle - hinge.high) * 180) / Math.PI,
    };
  });
}

/** How many bodies are outside the bin, or outside the drum if there is one. */
export function escaped({ bin, drums: [drum] }, poses) {
  const isOutside = ([x, y]) =>
    drum
      ? Math.hypot(x - drum.x, y - drum.y) > Math.hypot(drum.slats[0].x, drum.slats[0].y)
      : x < 0 || x > bin[0] || y < 0;
  return poses.filter(isOutside).length;
}
