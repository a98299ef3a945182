// Scenes of many bodies, as data from which every engine builds the same world. Angles are in radians.
//
// A scene has a `bin` of [width, height] from the origin, one `friction`, `bodies` of {shape, x, y, angle, width,
// height}, `hinges` of {a, b, x, y, low, high} and `drums` of {x, y, spin, slats}. A `ball` is a disc that does
// not turn, and a capsule lies along its width. A `5-gon` is regular, and fits a circle of its width. An engine
// gives {times, samples}: each tick's milliseconds, and
// each body's [x, y, angle, speed] after every so many ticks.
import { msOf } from './peers/scenes.mjs';

export const FIRST_TICKS = 300;
export const SAMPLE_TICKS = 60;
export const DENSITY = 5;

/** A Lehmer generator, so that every run has the same scene. */
function randomBetween() {
  let state = 20_240_607;
  return (low, high) => {
    state = (state * 48_271) % 2_147_483_647;
    return low + ((high - low) * state) / 2_147_483_647;
  };
}

const range = (length) => Array.from({ length }, (_, i) => i);
const body = (shape, x, y, width, height = width, angle = 0) => ({ shape, x, y, angle, width, height });
const scene = (fields) => ({ ticks: FIRST_TICKS, friction: 0.6, hinges: [], drums: [], ...fields });

export function pyramid() {
  const rows = 100;
  const bodies = range(rows).flatMap((row) =>
    range(rows - row).map((i) => body('box', 10.5 + row / 2 + i, 0.5 + row, 1)),
  );
  return scene({ bin: [120, 120], bodies });
}

function poured(make) {
  const random = randomBetween();
  const bodies = range(4000).map((i) => {
    const x = 0.6 + 0.5 * (i % 58) + random(-0.02, 0.02);
    return make(x, 0.5 + 0.5 * Math.floor(i / 58), random(0.2, 0.45), random);
  });
  return scene({ bin: [30, 40], bodies });
}

export const pour = () =>
  poured((x, y, width, random) =>
    random(0, 1) < 0.5 ? body('disc', x, y, width) : body('box', x, y, width, random(0.2, 0.45)),
  );

export const polygons = () =>
  poured((x, y, width, random) => {
    const corners = Math.floor(random(1, 9));
    const shape = ['disc', 'capsule'][corners - 1] ?? `${corners}-gon`;
    return body(shape, x, y, width, shape === 'capsule' ? width / 2 : width, random(-Math.PI, Math.PI));
  });

/** Those of a regular polygon. Other shapes have none. */
export const cornersOf = ({ shape, width }) =>
  range(parseInt(shape) || 0).map((i, _, { length }) =>
    [Math.cos, Math.sin].map((wave) => (width / 2) * wave((2 * Math.PI * i) / length)),
  );

export function drum() {
  const [radius, sides, thickness, centre] = [11, 16, 0.5, 13];
  const slat = (turn, distance, width, height) =>
    body('box', distance * Math.cos(turn), distance * Math.sin(turn), width, height, turn);
  const side = 2 * (radius + thickness) * Math.tan(Math.PI / sides);
  const slats = [
    ...range(sides).map((i) => slat((2 * Math.PI * i) / sides, radius + thickness / 2, thickness, side)),
    ...range(4).map((i) => slat((Math.PI * i) / 2, radius - 0.75, 1.5, thickness)),
  ];
  const bodies = range(60 * 60)
    .map((i) => [0.35 * ((i % 60) - 29.5), 0.35 * (Math.floor(i / 60) - 29.5)])
    .filter(([x, y]) => Math.hypot(x, y) < radius - 2)
    .slice(0, 2000)
    .map(([x, y]) => body('box', centre + x, centre + y, 0.3));
  return scene({ bin: [26, 26], bodies, drums: [{ x: centre, y: centre, spin: 0.5, slats }] });
}

// Seen from the front with its arms out, about its hips: each bone's parent, the hinge to that, its two ends, its
// radius and the hinge's limits.
const BONES = [
  [-1, null, [-0.06, 0], [0.06, 0], 0.1],
  [0, [0, 0.1], [0, 0.2], [0, 0.45], 0.13, -0.5, 0.5],
  [1, [0, 0.58], [0, 0.69], [0, 0.73], 0.1, -0.7, 0.7],
  ...[-1, 1].flatMap((side, i) => [
    [1, [0.14 * side, 0.47], [0.19 * side, 0.47], [0.42 * side, 0.47], 0.05, -1.4, 1.4],
    [3 + 4 * i, [0.44 * side, 0.47], [0.46 * side, 0.47], [0.72 * side, 0.47], 0.04, i - 1, i],
    [0, [0.09 * side, -0.08], [0.09 * side, -0.14], [0.09 * side, -0.46], 0.07, -0.8, 0.8],
    [
      5 + 4 * i,
      [0.09 * side, -0.49],
      [0.09 * side, -0.52],
      [0.09 * side, -0.88],
      0.055,
      -1.5 * i,
      1.5 - 1.5 * i,
    ],
  ]),
];

export function ragdolls() {
  const random = randomBetween();
  const bodies = [];
  const hinges = [];
  for (const i of range(200)) {
    const turn = random(-Math.PI, Math.PI);
    const place = ([x, y]) => ({
      x: 1.1 + 2.1 * (i % 20) + x * Math.cos(turn) - y * Math.sin(turn),
      y: 1.5 + 2.1 * Math.floor(i / 20) + x * Math.sin(turn) + y * Math.cos(turn),
    });
    const first = bodies.length;
    for (const [parent, hinge, from, to, radius, low, high] of BONES) {
      if (hinge) hinges.push({ a: bodies.length, b: first + parent, ...place(hinge), low, high });
      const { x, y } = place([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
      const [across, up] = [to[0] - from[0], to[1] - from[1]];
      bodies.push(
        body('capsule', x, y, Math.hypot(across, up) + 2 * radius, 2 * radius, turn + Math.atan2(up, across)),
      );
    }
  }
  return scene({ bin: [42.1, 25], bodies, hinges });
}

function looseBalls(least, most) {
  const random = randomBetween();
  const spacing = most + 0.005;
  const columns = Math.floor(9.9 / spacing);
  const bodies = range(10_000).map((i) => {
    const [x, y] = [i % columns, Math.floor(i / columns)].map(
      (n) => spacing * (n + 0.6) + random(-0.002, 0.002),
    );
    return body('ball', x, y, random(least, most));
  });
  return scene({ bin: [10, 25], bodies, friction: 0, ticks: 900 });
}

export const balls = () => looseBalls(0.1, 0.1);
export const mixedBalls = () => looseBalls(0.06, 0.14);

/** What bodies_bench.cpp reads. */
export function sceneText({ ticks, bin, friction, bodies, hinges, drums }) {
  const list = (items, words) => [items.length, ...items.map((item) => words(item).join(' '))].join('\n');
  const place = ({ x, y, angle, width, height }) => [x, y, angle, width, height];
  return [
    [ticks, SAMPLE_TICKS, ...bin, friction].join(' '),
    list(bodies, (each) => [each.shape, ...place(each)]),
    list(hinges, ({ a, b, x, y, low, high }) => [a, b, x, y, low, high]),
    list(drums, ({ x, y, spin, slats }) => [x, y, spin, list(slats, place)]),
  ].join('\n');
}

/** A floor and two walls round the bin, as [x, y, half of the side] of squares. */
export function binWalls({ bin: [width, height] }) {
  const half = Math.max(width, height);
  return [
    [width / 2, -half, half],
    [-half, height / 2, half],
    [width + half, height / 2, half],
  ];
}

/** Where a place in the world is in the frame of a body as it starts. */
export function inFrame(start, { x, y }) {
  const [cos, sin] = [Math.cos(start.angle), Math.sin(start.angle)];
  return [(x - start.x) * cos + (y - start.y) * sin, (y - start.y) * cos - (x - start.x) * sin];
}

/** Runs a peer through a scene. `poses` gives a sample. */
export function timeScene({ ticks }, tick, poses) {
  const samples = [];
  const times = range(ticks).map((i) => {
    const ms = msOf(tick);
    if ((i + 1) % SAMPLE_TICKS === 0) samples.push(poses());
    return ms;
  });
  return { times, samples };
}
