import { DEGREE } from '../core/geometry.js';
import { angleOf, centreOf, positionOf } from '../core/world.js';
import { MOTIONS } from '../kinds/index.js';

/** @import { Snapshot } from '../core/types.js' */
/** @import { MotionLists } from '../kinds/index.js' */

/** @returns {Snapshot} */
export function emptySnapshot() {
  return {
    tick: -1,
    epoch: -1,
    time: 0,
    keyframe: false,
    paused: false,
    resting: false,
    moved: false,
    stepMs: 0,
    space: { bounds: [0, 0, 1, 1], step: 1, up: 'y', ground: true },
    objects: new Map(),
    bodies: [],
    pointCount: 0,
    linkCount: 0,
    particleCount: 0,
    positions: new Float64Array(0),
    previous: new Float64Array(0),
    posed: [],
    poses: new Float64Array(0),
    previousPoses: new Float64Array(0),
    readings: new Map(),
    loads: new Map(),
    .../** @type {MotionLists} */ (
      Object.fromEntries(MOTIONS.map(({ list }) => [list, /** @type {object[]} */ ([])]))
    ),
    cursors: [],
    grabs: [],
    tears: [],
  };
}

/** How many points are not erased. @param {Snapshot} snapshot */
export const countPoints = ({ bodies, pointCount }) =>
  bodies.reduce((left, { erased }) => left - erased.size, pointCount);

/** The centre and the angle, in degrees, of all that has a pose. @param {Snapshot} snapshot */
export const listPoses = (snapshot) =>
  snapshot.posed.map((object) => {
    const [x, y] = positionOf(snapshot, { id: object.id, point: 0 }) ?? centreOf(snapshot, object);
    return { id: object.id, x, y, angle: angleOf(snapshot, object) / DEGREE };
  });

/** Every point that is not erased, objects in id order. @param {Snapshot} snapshot */
export function listPoints({ bodies, pointCount, positions }) {
  const points = Array.from({ length: pointCount }, (_, i) => ({
    x: positions[2 * i],
    y: positions[2 * i + 1],
    pinned: false,
  }));
  for (const { first, pins } of bodies) for (const pin of pins) points[first + pin].pinned = true;
  return bodies.flatMap(({ first, count, erased }) =>
    points.slice(first, first + count).filter((_, i) => !erased.has(i)),
  );
}
