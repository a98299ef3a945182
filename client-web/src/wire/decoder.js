import { readOffset } from '../codec/poses.js';
import { Reader } from '../codec/reader.js';
import { Tracks } from '../codec/tracks.js';
import { reservePoints } from '../core/arrays.js';
import { between } from '../core/geometry.js';
import { cutAlong } from '../core/topology.js';
import { isBody, positionOf } from '../core/world.js';
import { MOTIONS } from '../kinds/index.js';
import { Catalog } from './catalog.js';
import { LoadDecoder } from './loads.js';
import { PoseDecoder } from './poses.js';
import { emptySnapshot } from './snapshot.js';

/** @import { Cursor, Grab, Snapshot, Space } from '../core/types.js' */

export const STREAM_VERSION = 1;

const [KEYFRAME, MOVED, PAUSED, RESTING] = [1, 2, 4, 8];
/** The header's two times are whole numbers of these parts of a millisecond. */
const [TIME_UNITS_PER_MS, STEP_UNITS_PER_MS] = [10, 100];
/** The others belong to `PoseDecoder`, and to the kinds that have a `motion`. */
const SECTION = {
  space: 1,
  removed: 2,
  described: 3,
  marks: 4,
  points: 5,
  cursors: 9,
  grabs: 10,
  erased: 11,
  pieces: 12,
  cuts: 16,
  loads: 17,
};

/** @param {Reader} reader @returns {Space} */
const readSpace = (reader) => ({
  bounds: reader.rect(),
  step: reader.f64(),
  up: reader.flag() ? 'z' : 'y',
  ground: reader.flag(),
});

/** @param {Reader} r @returns {Cursor} */
const readCursor = (r) => ({ person: r.varint(), x: r.f32(), y: r.f32() });
/** @param {Reader} r @returns {Grab} */
const readGrab = (r) => ({ grab: r.varint(), person: r.varint(), id: r.varint(), point: r.varint() });

/** @param {Reader} reader */
function readGrabs(reader) {
  const grabs = reader.list(readGrab);
  return reader.done ? grabs : grabs.map((grab) => ({ ...grab, ...readOffset(reader) }));
}

/** All that has been told since a keyframe. */
class StreamState {
  catalog = new Catalog();
  points = new Tracks(2);
  poses = new PoseDecoder();
  loads = new LoadDecoder();
  motions = MOTIONS.map(({ section, list, createDecoder }) => ({ section, list, decoder: createDecoder() }));
  /** @type {Cursor[]} */
  cursors = [];
  /** @type {Grab[]} */
  grabs = [];
  tick = 0;

  /** @param {Space} space */
  constructor(space) {
    this.space = space;
  }

  /** @param {Reader[]} sections */
  readObjects(sections) {
    const { catalog } = this;
    catalog.torn.length = 0;
    if (sections[SECTION.removed]) catalog.readRemoved(sections[SECTION.removed]);
    if (sections[SECTION.described]) catalog.readDescribed(sections[SECTION.described], this.space);
    if (sections[SECTION.marks]) catalog.readMarks(sections[SECTION.marks]);
    if (sections[SECTION.erased]) catalog.readErased(sections[SECTION.erased]);
    if (sections[SECTION.pieces]) catalog.readPieces(sections[SECTION.pieces]);
    if (sections[SECTION.cuts]) catalog.readCuts(sections[SECTION.cuts]);
    catalog.commit();
    if (sections[SECTION.loads]) this.loads.read(sections[SECTION.loads]);
    if (sections[SECTION.cursors]) this.cursors = sections[SECTION.cursors].list(readCursor);
    if (sections[SECTION.grabs]) this.grabs = readGrabs(sections[SECTION.grabs]);
  }

  /** @param {Reader[]} sections @param {boolean} keyframe @param {number} ticks Since the frame before. */
  readMotion(sections, keyframe, ticks) {
    const frame = { keyframe, ticks, objects: this.catalog.objects };
    this.points.read(sections[SECTION.points], keyframe);
    if (this.points.count !== this.catalog.pointCount)
      throw new RangeError('the frame has other points than it should');
    this.poses.read(sections, keyframe, this.catalog);
    for (const { section, decoder } of this.motions) decoder.read(sections[section], frame);
  }

  /** @param {Snapshot} out */
  fill(out) {
    const { catalog, space } = this;
    out.space = space;
    out.objects = catalog.objects;
    out.bodies = catalog.bodies;
    out.pointCount = catalog.pointCount;
    out.linkCount = catalog.linkCount;
    out.cursors = this.cursors;
    out.grabs = this.grabs;
    out.loads = this.loads.loads;
    reservePoints(out, catalog.pointCount);
    for (const { first, count, step } of catalog.bodies)
      this.points.place(out, first, count, space.bounds, step);
    this.poses.fill(out, catalog);
    out.particleCount = 0;
    for (const { list, decoder } of this.motions) out.particleCount += decoder.fill(out[list], out);

    out.tears = [];
    for (const { ends, link } of catalog.torn) {
      const [a, b] = ends.map((end) => positionOf(out, end));
      const owner = catalog.objects.get(ends[0].id);
      const along = link !== undefined && isBody(owner) ? cutAlong(owner, link) : undefined;
      if (a && b) out.tears.push(...between(a, b, along ?? 0.5));
    }
  }
}

/** Turns a socket's binary messages, all of them and in order, into snapshots. See protocol/stream.md. */
export class Decoder {
  /** @type {StreamState | null} */
  #state = null;

  /**
   * Throws if the message is damaged, and then needs a keyframe.
   * @param {ArrayBuffer | ArrayBufferView} message
   * @param {Snapshot} out One that is no longer needed, whose arrays are then used again.
   */
  decode(message, out = emptySnapshot()) {
    const reader = new Reader(
      ArrayBuffer.isView(message)
        ? new DataView(message.buffer, message.byteOffset, message.byteLength)
        : new DataView(message),
    );
    let state = this.#state;
    this.#state = null;
    readHeader(reader, out);
    /** @type {Reader[]} */
    const sections = [];
    while (!reader.done) sections[reader.u8()] = reader.part();

    if (out.keyframe) state = new StreamState(readSpace(sections[SECTION.space]));
    if (!state) throw new RangeError('the stream must start with a keyframe');
    state.readObjects(sections);
    if (out.moved) state.readMotion(sections, out.keyframe, (out.tick - state.tick) >>> 0);
    state.tick = out.tick;
    state.fill(out);
    this.#state = state;
    return out;
  }
}

/** @param {Reader} reader @param {Snapshot} out */
function readHeader(reader, out) {
  out.tick = reader.u32();
  out.epoch = reader.u32();
  const flags = reader.u8();
  out.keyframe = (flags & KEYFRAME) !== 0;
  out.moved = (flags & MOVED) !== 0;
  out.paused = (flags & PAUSED) !== 0;
  out.resting = (flags & RESTING) !== 0;
  out.time = reader.varint() / TIME_UNITS_PER_MS;
  out.stepMs = reader.varint() / STEP_UNITS_PER_MS;
}
