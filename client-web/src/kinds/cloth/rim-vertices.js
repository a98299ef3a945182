// The vertices on a cloth's torn edges. They lie between its points, so each is extrapolated from the side that it
// belongs to.
import { screenRect } from '../../canvas/camera.js';
import { withRoom } from '../../core/arrays.js';
import { clamp } from '../../core/geometry.js';
import { trustInOtherEnd } from '../shared/stub.js';
import { turned } from './weave.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { Weave } from './weave.js' */

/**
 * The way from a point to a neighbour. If their link is torn it is the way from `from` to `to`, which are still
 * joined, turned by `cos` and `sin`. With nothing to go by, those two are the point itself.
 * @typedef {object} Arm
 * @property {number} point
 * @property {number} other The neighbour.
 * @property {number} rest
 * @property {number} from
 * @property {number} to
 * @property {number} cos
 * @property {number} sin
 * @property {boolean} parallel It stretches as its model does.
 * @property {boolean} [open] As of the last frame, the neighbour has left the place where it was.
 */

/** A model that is about to rip would make a spike of an arm. */
const MOST_STRETCH = 1.5;

/** Shared by all cloths, which are drawn one after the other. */
let [sharedScreen, sharedArms] = [new Float32Array(0), new Float32Array(0)];

/** Vertices are numbered on from the cloth's points. Each is a weighted sum of points and arms. */
export class RimVertices {
  /** @type {Arm[]} */
  #arms = [];
  /** @type {Map<number, number>} */
  #armIndices = new Map();
  /** @type {Map<number, number>} */
  #stubEnds = new Map();
  /** For each term its vertex, its weight, its point, and twice an arm and how far to go along it. @type {number[]} */
  #terms = [];
  #weave;
  #count;

  /** @param {Weave} weave */
  constructor(weave) {
    this.#weave = weave;
    this.#count = weave.cloth.count;
  }

  /** Where this point's part of a torn link ends. @param {number} point @param {number} way */
  stubEnd(point, way) {
    let vertex = this.#stubEnds.get(4 * point + way);
    if (vertex === undefined) {
      const arm = this.arm(point, way);
      this.#stubEnds.set(4 * point + way, (vertex = this.#count++));
      this.#terms.push(vertex, 1, point, arm, this.#weave.kept(point, way), arm, 0);
    }
    return vertex;
  }

  /**
   * A place in a cell, as the mean of where two of its corners take it to be.
   * @param {number[]} points The cell's, clockwise from its top left. @param {number[]} corners Two of 0 to 3.
   * @param {readonly number[]} place From 0 to 1, rightwards and downwards.
   */
  inCell(points, corners, [u, v]) {
    const vertex = this.#count++;
    for (const corner of corners) {
      const [along, across] = [
        [u, v],
        [v, 1 - u],
        [1 - u, 1 - v],
        [1 - v, u],
      ][corner];
      const point = points[corner];
      const arms = [this.arm(point, corner), along, this.arm(point, turned(corner, 1)), across];
      this.#terms.push(vertex, 1 / corners.length, point, ...arms);
    }
    return vertex;
  }

  /** The cloth's points and then these vertices, in pixels. It lasts until the next call. @param {Paint} paint @param {number} first */
  project({ screen, camera, picture }, first) {
    const points = screen.subarray(2 * first, 2 * (first + this.#weave.cloth.count));
    const terms = this.#terms;
    if (terms.length === 0) return points;
    const out = (sharedScreen = withRoom(sharedScreen, 2 * this.#count));
    out.set(points);
    out.fill(0, points.length, 2 * this.#count);
    const arms = this.#projectArms(points, camera.scale);
    for (let i = 0; i < terms.length; i += 7) {
      for (let axis = 0; axis < 2; axis++) {
        const reach =
          arms[2 * terms[i + 3] + axis] * terms[i + 4] + arms[2 * terms[i + 5] + axis] * terms[i + 6];
        out[2 * terms[i] + axis] += terms[i + 1] * (points[2 * terms[i + 2] + axis] + reach);
      }
    }
    // Only the points collide, so a rim that lies on the floor would reach through it.
    const [left, top, width, height] = screenRect(camera, picture.space.bounds);
    for (let i = points.length; i < 2 * this.#count; i += 2) {
      out[i] = clamp(out[i], left, left + width);
      out[i + 1] = clamp(out[i + 1], top, top + height);
    }
    return out;
  }

  /** @param {Float32Array} points @param {number} scale */
  #projectArms(points, scale) {
    const { erased } = this.#weave.cloth;
    const out = (sharedArms = withRoom(sharedArms, 2 * this.#arms.length));
    this.#arms.forEach((arm, i) => {
      const { point, other, rest, from, to, cos, sin, parallel } = arm;
      const restPx = rest * scale;
      const dx = points[2 * to] - points[2 * from];
      const dy = points[2 * to + 1] - points[2 * from + 1];
      const model = Math.sqrt(dx * dx + dy * dy);
      const length = to === other ? model : parallel ? Math.min(model, MOST_STRETCH * restPx) : restPx;
      const x = model > 0 ? ((dx * cos - dy * sin) * length) / model : cos * length;
      const y = model > 0 ? ((dx * sin + dy * cos) * length) / model : sin * length;
      const offX = points[2 * other] - points[2 * point] - x;
      const offY = points[2 * other + 1] - points[2 * point + 1] - y;
      const trust = erased.has(other) ? 0 : trustInOtherEnd(offX, offY, restPx);
      arm.open = trust === 0;
      out[2 * i] = x + trust * offX;
      out[2 * i + 1] = y + trust * offY;
    });
    return out;
  }

  /** Whether the two sides of an arm's link were apart when they were last projected. @param {number} arm */
  isOpen(arm) {
    return this.#arms[arm].open;
  }

  /** Gives its index. @param {number} point @param {number} way */
  arm(point, way) {
    let index = this.#armIndices.get(4 * point + way);
    if (index === undefined) {
      this.#armIndices.set(4 * point + way, (index = this.#arms.length));
      this.#arms.push(findArm(this.#weave, point, way));
    }
    return index;
  }
}

/** The best model is the link itself, then the one in line behind it, then one beside it, then any that holds. @param {Weave} weave @param {number} point @param {number} way @returns {Arm} */
function findArm(weave, point, way) {
  const { steps, lengths, cloth } = weave;
  const other = point + steps[way];
  const beside = [turned(way, 1), turned(way, 3)]
    .filter((side) => weave.joins(point, side))
    .map((side) => point + steps[side]);
  const behind = weave.joins(point, turned(way, 2)) ? [point - steps[way]] : [];
  const from = [point, ...behind, ...beside].find((start) => weave.joins(start, way));
  const rest = lengths[way];
  if (from !== undefined)
    return { point, other, rest, from, to: from + steps[way], cos: 1, sin: 0, parallel: true };

  const to = beside[0] ?? weave.acrossFrom(point)[0] ?? point;
  const across = ((to % cloth.columns) - (point % cloth.columns)) * lengths[0];
  const down = (Math.floor(to / cloth.columns) - Math.floor(point / cloth.columns)) * lengths[1];
  const turn = (way * Math.PI) / 2 - Math.atan2(down, across);
  return { point, other, rest, from: point, to, cos: Math.cos(turn), sin: Math.sin(turn), parallel: false };
}
