import { Tracks } from '../codec/tracks.js';
import { withRoom } from '../core/arrays.js';
import { isBody } from '../core/world.js';

/** @import { Reader } from '../codec/reader.js' */
/** @import { Snapshot } from '../core/types.js' */
/** @import { Catalog } from './catalog.js' */

const SECTION = { poses: 13, turns: 14, readings: 15 };

/** A reading is sent as the upper 24 bits of a float. */
const readingBits = new Int32Array(1);
const readingFloat = new Float32Array(readingBits.buffer);

/** @param {Tracks} tracks @param {Reader | undefined} section @param {boolean} keyframe @param {number} count */
function readItems(tracks, section, keyframe, count) {
  if (section) tracks.read(section, keyframe);
  else tracks.count = 0;
  if (tracks.count !== count) throw new RangeError('the frame has other items than it should');
}

/** The sections that have an item for each of some objects: poses, balls' turns, and readings. */
export class PoseDecoder {
  #poses = new Tracks(3);
  #turns = new Tracks(1);
  #readings = new Tracks(4);

  /** @param {Reader[]} sections @param {boolean} keyframe @param {Catalog} catalog */
  read(sections, keyframe, { posed, turnCount, gauged }) {
    readItems(this.#poses, sections[SECTION.poses], keyframe, posed.length - turnCount);
    readItems(this.#turns, sections[SECTION.turns], keyframe, turnCount);
    readItems(this.#readings, sections[SECTION.readings], keyframe, gauged.length);
  }

  /** @param {Snapshot} out @param {Catalog} catalog */
  fill(out, { posed, gauged }) {
    out.posed = posed;
    const poses = (out.poses = withRoom(out.poses, 3 * posed.length));
    const previous = (out.previousPoses = withRoom(out.previousPoses, 3 * posed.length));
    /** @param {number} at @param {Tracks['channels'][0]} channel @param {number} item @param {number} step */
    const put = (at, { values, changes }, item, step, origin = 0) => {
      poses[at] = origin + values[item] * step;
      previous[at] = poses[at] - changes[item] * step;
    };
    const [x, y, angle] = this.#poses.channels;
    const [left, bottom] = out.space.bounds;
    let [pose, turn] = [0, 0];
    for (const object of posed) {
      const { grid, slot } = object;
      if (isBody(object)) {
        poses.fill(0, 3 * slot, 3 * slot + 2);
        put(3 * slot + 2, this.#turns.channels[0], turn++, grid.radians);
        continue;
      }
      put(3 * slot, x, pose, grid.step, left);
      put(3 * slot + 1, y, pose, grid.step, bottom);
      put(3 * slot + 2, angle, pose++, grid.radians);
    }

    out.readings = new Map(
      gauged.map((id, item) => [
        id,
        this.#readings.channels.map(({ values }) => {
          readingBits[0] = values[item] << 8;
          return readingFloat[0];
        }),
      ]),
    );
  }
}
