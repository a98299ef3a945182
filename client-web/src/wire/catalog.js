import { isBody, isPosed } from '../core/world.js';
import { KIND_BY_TAG, kindOf } from '../kinds/index.js';

/** @import { Reader } from '../codec/reader.js' */
/** @import { Body, PointRef, Posed, Space, WorldObject } from '../core/types.js' */

/**
 * Gives nothing for a kind that a later version added.
 * @param {number} id @param {Reader} reader @param {Space} space @returns {WorldObject | undefined}
 */
function readDescription(id, reader, space) {
  const kind = KIND_BY_TAG.get(reader.u8());
  return kind && { id, color: reader.text(), kind: kind.name, ...kind.decode(reader, space, id) };
}

/** @param {WorldObject} object */
const joinedBy = (object) => kindOf(object).joins?.(object);

/** @param {Iterable<number>} points @param {number[]} toggles */
function toggled(points, toggles) {
  const result = new Set(points);
  for (const point of toggles) if (!result.delete(point)) result.add(point);
  return result;
}

/** @type {WeakMap<Uint8Array, number>} */
const intactCounts = new WeakMap();

/** @param {Uint8Array} intact */
function countIntact(intact) {
  if (intact.length === 0) return 0;
  const count = intactCounts.get(intact) ?? intact.reduce((sum, whole) => sum + whole, 0);
  intactCounts.set(intact, count);
  return count;
}

/** The objects of a world. Earlier snapshots keep what they were given, so a change makes copies. */
export class Catalog {
  /** @type {Map<number, WorldObject>} */
  objects = new Map();
  /** @type {Body[]} */
  bodies = [];
  /** @type {Posed[]} */
  posed = [];
  /** How many of those are balls. */
  turnCount = 0;
  /** The ids of the objects that have readings. @type {number[]} */
  gauged = [];
  pointCount = 0;
  linkCount = 0;
  /** Each link that gave way in this frame, with its index if it is a body's. @type {{ends: PointRef[], link?: number}[]} */
  torn = [];
  /** @type {Map<number, WorldObject> | null} */
  #draft = null;

  get #editable() {
    return (this.#draft ??= new Map(this.objects));
  }

  /** @param {Reader} reader */
  readRemoved(reader) {
    while (!reader.done) this.#editable.delete(reader.varint());
  }

  /** @param {Reader} reader @param {Space} space */
  readDescribed(reader, space) {
    while (!reader.done) {
      const id = reader.varint();
      const object = readDescription(id, reader.part(), space);
      if (object) this.#editable.set(id, object);
      else this.#editable.delete(id);
      const before = this.objects.get(id);
      const ends = before && joinedBy(before);
      if (ends && object?.kind === before.kind && !joinedBy(object)) this.torn.push({ ends });
    }
  }

  /** @param {number} id */
  #markedBody(id) {
    const body = this.#editable.get(id);
    if (!isBody(body)) throw new RangeError(`the frame marks ${id}, which is no body`);
    return body;
  }

  /** @param {Reader} reader */
  readMarks(reader) {
    while (!reader.done) {
      const id = reader.varint();
      const body = this.#markedBody(id);
      const [pins, links] = [reader.indices(), reader.indices()];
      const changed = { ...body };
      if (pins.length > 0) changed.pins = Uint32Array.from(toggled(body.pins, pins)).sort();
      if (links.length > 0) changed.intact = body.intact.slice();
      for (const link of links) changed.intact[link] ^= 1;
      this.#editable.set(id, changed);

      // A body that was just described brings its old tears along.
      if (body !== this.objects.get(id)) continue;
      for (const link of links.filter((index) => body.intact[index])) {
        this.torn.push({ ends: [0, 1].map((end) => ({ id, point: body.links[2 * link + end] })), link });
      }
    }
  }

  /** It follows `readMarks`, to which the links of erased points looked torn. @param {Reader} reader */
  readErased(reader) {
    while (!reader.done) {
      const body = this.#markedBody(reader.varint());
      const erased = toggled(body.erased, reader.indices());
      // What is derived from a body's topology is cached by `intact`.
      const changed = { ...body, erased, intact: body.intact.slice() };
      this.#editable.set(body.id, changed);
      this.torn = this.torn.filter(
        ({ ends }) => !ends.some(({ id, point }) => id === body.id && erased.has(point)),
      );
    }
  }

  /** @param {Reader} reader */
  readPieces(reader) {
    while (!reader.done) {
      const body = this.#markedBody(reader.varint());
      const changed = { ...body, pieces: reader.list(() => reader.varints()) };
      if (changed.pieces.some((piece) => piece.some((point) => point >= body.count)))
        throw new RangeError(`the frame gives ${body.id} a piece with a point that it lacks`);
      this.#editable.set(body.id, changed);
    }
  }

  /** @param {Reader} reader */
  readCuts(reader) {
    while (!reader.done) {
      const body = this.#markedBody(reader.varint());
      const changed = { ...body, cuts: body.cuts.slice(), intact: body.intact.slice() };
      for (const link of reader.indices()) changed.cuts[link] = reader.u8();
      this.#editable.set(body.id, changed);
    }
  }

  /** Takes on the changes that were read. */
  commit() {
    if (!this.#draft) return;
    const sorted = [...this.#draft.values()].sort((a, b) => a.id - b.id);
    this.#draft = null;
    this.objects = new Map();
    this.bodies = [];
    this.posed = [];
    this.gauged = [];
    this.pointCount = this.linkCount = this.turnCount = 0;
    for (const object of sorted) this.#append(object);
  }

  /** @param {WorldObject} object */
  #append(object) {
    if (isPosed(object) && object.slot !== this.posed.length)
      object = /** @type {Posed} */ ({ ...object, slot: this.posed.length });
    if (isBody(object)) {
      const body = object.first === this.pointCount ? object : { ...object, first: this.pointCount };
      this.bodies.push(body);
      this.pointCount += body.count;
      this.linkCount += countIntact(body.intact);
      object = body;
    } else if (joinedBy(object) && !kindOf(object).constrains) {
      this.linkCount++;
    }
    if (isPosed(object)) this.posed.push(object);
    if (isPosed(object) && isBody(object)) this.turnCount++;
    if (kindOf(object).hasReadings?.(object)) this.gauged.push(object.id);
    this.objects.set(object.id, object);
  }
}
