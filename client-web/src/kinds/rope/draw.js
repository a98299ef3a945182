import { screenRect } from '../../canvas/camera.js';
import { mix } from '../../canvas/color.js';
import { shadeOf, widthOf } from '../../canvas/segments.js';
import { between, clamp, distance, inside, minus, plus, times } from '../../core/geometry.js';
import { cutAlong, untilTorn } from '../../core/topology.js';
import { colorScaleOf, thicknessOf } from '../shared/body.js';
import { trustInOtherEnd } from '../shared/stub.js';

/** @import { Paint } from '../../canvas/paint.js' */
/** @import { Body, Vec2 } from '../../core/types.js' */

/** From afar a rope is drawn wider than it is, or it would look like a thread. */
const CORD = { metres: 0.07, leastPx: 2.5, mostPx: 4.5 };
/** Its darker edge, as a share of its width on each side. */
const EDGE_SHARE = 0.16;
const EDGE_DARKNESS = 0.35;
/** A shorter link is as smooth without a curve. */
const MIN_CURVED_PX = 3;
/** From this width on, its twisted strands are drawn, this many widths apart. */
const MIN_TWISTED_PX = 6;
const TWIST_WIDTHS = 0.9;
/** Between the two ends of a fresh cut. */
const CUT_GAP_PX = 3;

/** The least that a rope is wide at this zoom. @param {Paint} paint */
export const cordPx = ({ camera }) => clamp(CORD.metres * camera.scale, CORD.leastPx, CORD.mostPx);

/** The link that leads on from each point, and the first and last point of each piece. */
const piecesOf = untilTorn(({ count, links, intact, erased }) => {
  const linkAfter = new Int32Array(count);
  for (let link = 0; link < intact.length; link++) linkAfter[links[2 * link]] = link;
  /** @type {[first: number, last: number][]} */
  const pieces = [];
  for (let first = 0, point = 0; point < count; point++) {
    if (point + 1 < count && intact[linkAfter[point]]) continue;
    if (!erased.has(point)) pieces.push([first, point]);
    first = point + 1;
  }
  return { linkAfter, pieces };
});

/** The strokes of a rope's pieces: a cubic spline through its points, with one path for each stress colour. */
class Cord {
  /** @type {Path2D[]} */
  paths = [];
  strands = new Path2D();
  /** The point at which each path ends. @type {number[]} */
  #ends = [];

  /** @param {Paint} paint @param {Body} rope */
  constructor(paint, rope) {
    this.paint = paint;
    this.rope = rope;
    this.linkAfter = piecesOf(rope).linkAfter;
    this.scale = colorScaleOf(paint, rope);
    this.width = thicknessOf(paint, rope, cordPx(paint));
    this.twisted = this.width >= MIN_TWISTED_PX && !paint.display.stress;
    this.pins = new Set(rope.pins);
  }

  /** In pixels. @param {number} point @returns {Vec2} */
  #at(point) {
    const i = 2 * (this.rope.first + point);
    return [this.paint.screen[i], this.paint.screen[i + 1]];
  }

  /** @param {number} first @param {number} last */
  addPiece(first, last) {
    const { paint, rope, scale } = this;
    /** As in Catmull-Rom, but a third of this link long, which cannot overshoot. A pin makes a corner. */
    const handle = (/** @type {number} */ point, /** @type {Vec2} */ chord, /** @type {number} */ length) => {
      if (point === first || point === last || this.pins.has(point)) return times(chord, 1 / 3);
      const across = minus(this.#at(point + 1), this.#at(point - 1));
      return times(across, length / 3 / Math.max(length, Math.hypot(...across)));
    };
    if (first > 0) this.#addStub(first, -1, first < last);
    for (let point = first; point < last; point++) {
      const [a, b] = [this.#at(point), this.#at(point + 1)];
      const length = distance(a, b);
      const restPx = rope.rest[this.linkAfter[point]] * paint.camera.scale;
      const path = this.#pathFrom(point, restPx > 0 ? shadeOf(scale, length / restPx) : 0, point + 1);
      if (length < MIN_CURVED_PX) {
        path.lineTo(...b);
        continue;
      }
      const chord = minus(b, a);
      const [c, d] = [plus(a, handle(point, chord, length)), minus(b, handle(point + 1, chord, length))];
      path.bezierCurveTo(...c, ...d, ...b);
      this.#addStrands([a, c, d, b], restPx);
    }
    if (last + 1 < rope.count) this.#addStub(last, 1, first < last);
  }

  /** A colour's path, at this point. @param {number} point @param {number} shade @param {number} next Where it will end. */
  #pathFrom(point, shade, next) {
    const path = (this.paths[shade] ??= new Path2D());
    if (this.#ends[shade] !== point) path.moveTo(...this.#at(point));
    this.#ends[shade] = next;
    return path;
  }

  /** This point's part of a torn link goes on in line with its piece. @param {number} point @param {number} step To the link's other end. @param {boolean} joined It has a neighbour left. */
  #addStub(point, step, joined) {
    const { paint, rope } = this;
    const link = this.linkAfter[Math.min(point, point + step)];
    const along = cutAlong(rope, link) ?? 0.5;
    const restPx = rope.rest[link] * paint.camera.scale;
    const at = this.#at(point);
    const toOther = minus(this.#at(point + step), at);
    const model = joined ? minus(at, this.#at(point - step)) : toOther;
    const guess = times(model, joined ? 1 : restPx / (Math.hypot(...model) || 1));
    const arm = between(guess, toOther, trustInOtherEnd(...minus(toOther, guess), restPx));
    const kept = step > 0 ? along : 1 - along;
    // The round end must stop short of the cut, or the two would hide it.
    const share = Math.max(0, kept - (this.width + CUT_GAP_PX) / 2 / Math.hypot(...arm));
    const [left, top, width, height] = screenRect(paint.camera, paint.picture.space.bounds);
    const end = inside(plus(at, times(arm, share)), [left, top, left + width, top + height]);
    this.#pathFrom(point, 0, -1).lineTo(...end);
    this.#addStrands([at, between(at, end, 1 / 3), between(at, end, 2 / 3), end], share * restPx);
  }

  /** Slanting marks that stay with the material. @param {Vec2[]} curve A cubic Bézier curve. @param {number} restPx */
  #addStrands([a, b, c, d], restPx) {
    const { width, strands, paint } = this;
    if (!this.twisted) return;
    const count = Math.round(restPx / (TWIST_WIDTHS * width));
    for (let strand = 0; strand < count; strand++) {
      const t = (strand + 0.5) / count;
      const middle = between(b, c, t);
      const [from, to] = [between(between(a, b, t), middle, t), between(middle, between(c, d, t), t)];
      const [x, y] = between(from, to, t);
      if (x < -width || y < -width || x > paint.camera.width + width || y > paint.camera.height + width)
        continue;
      const [dx, dy] = times(minus(to, from), (width * (0.5 - EDGE_SHARE)) / (distance(from, to) || 1));
      strands.moveTo(x - dx + dy, y - dy - dx);
      strands.lineTo(x + dx - dy, y + dy + dx);
    }
  }
}

/** @param {Paint} paint @param {Body} rope */
export function drawRope(paint, rope) {
  const { ctx } = paint;
  const cord = new Cord(paint, rope);
  for (const [first, last] of piecesOf(rope).pieces) cord.addPiece(first, last);
  const { paths, strands, scale, width } = cord;
  /** @param {Path2D} path @param {string} color @param {number} px */
  const stroke = (path, color, px) => {
    ctx.strokeStyle = color;
    ctx.lineWidth = px;
    ctx.stroke(path);
  };
  const edgeOf = (/** @type {number} */ shade) => mix(scale.colors[shade], '#000', EDGE_DARKNESS);
  paths.forEach((path, shade) => stroke(path, edgeOf(shade), widthOf(scale, shade, width)));
  paths.forEach((path, shade) =>
    stroke(path, scale.colors[shade], widthOf(scale, shade, width) * (1 - 2 * EDGE_SHARE)),
  );
  if (cord.twisted) stroke(strands, edgeOf(0), width * EDGE_SHARE * 0.75);
}
