import { reservePoints, resize, shiftBack, withRoom } from '../core/arrays.js';
import { MOTIONS } from '../kinds/index.js';
import { emptySnapshot } from '../wire/snapshot.js';

/** @import { Fields, Snapshot } from '../core/types.js' */
/** @import { Picture } from './types.js' */

const MOVING = ['positions', 'previous', 'poses', 'previousPoses', ...MOTIONS.map(({ list }) => list)];
/** What a picture takes from its snapshot as it is. */
const SHARED = Object.keys(emptySnapshot()).filter((key) => !MOVING.includes(key));

/**
 * Linear interpolation: makes `out` the snapshot as it was part of the way through its motion.
 * @param {Snapshot} snapshot
 * @param {number} progress From 0 to 1.
 * @param {Picture} out
 */
export function interpolate(snapshot, progress, out) {
  const back = 1 - progress;
  for (const key of SHARED) /** @type {Fields} */ (out)[key] = /** @type {Fields} */ (snapshot)[key];
  reservePoints(out, snapshot.pointCount);
  shiftBack(
    snapshot.positions,
    snapshot.previous,
    2 * snapshot.pointCount,
    back,
    out.positions,
    out.previous,
  );
  // Angles are not wrapped, so even a turn of more than half a circle in one frame goes the right way round.
  const poseLength = 3 * snapshot.posed.length;
  out.poses = withRoom(out.poses, poseLength);
  out.previousPoses = withRoom(out.previousPoses, poseLength);
  shiftBack(snapshot.poses, snapshot.previousPoses, poseLength, back, out.poses, out.previousPoses);

  for (const motion of MOTIONS) {
    /** @type {object[][]} */
    const [states, shown] = [snapshot[motion.list], out[motion.list]];
    resize(shown, states.length, motion.emptyState);
    states.forEach((state, i) => motion.interpolate(state, back, shown[i]));
  }
}
