import { highlightBounds } from '../canvas/highlight.js';
import { traceLine } from '../canvas/primitives.js';
import { cornersOf, inside, plus } from '../core/geometry.js';
import { RANK } from './kind.js';
import { SCENERY } from './shared/families.js';
import { inMetres } from './shared/outlines.js';
import { volcanoMotion } from './volcano/motion.js';
import { VolcanoPainter } from './volcano/painter.js';

/** @import { Vec2, WorldObject } from '../core/types.js' */
/** @import { Kind } from './kind.js' */

/**
 * `heights` are the ground's y at even steps from `left` to `right`; it is solid down to `at[1]`.
 * @typedef {WorldObject & { at: Vec2, power: number, left: number, right: number, heights: Float32Array }} Volcano
 */

/** @param {Volcano} volcano @param {Vec2} place */
function contains({ at, left, right, heights }, [x, y]) {
  return y >= at[1] && y <= heights[Math.round(((x - left) / (right - left)) * (heights.length - 1))];
}

/** @param {Volcano} volcano */
const boundsOf = ({ at, left, right, heights }) => [left, at[1], right, Math.max(...heights)];

/** @type {Kind<Volcano>} */
export const volcano = {
  name: 'volcano',
  tag: 9,
  decode: (reader) => ({
    at: reader.vec2(),
    power: reader.f64(),
    left: reader.f64(),
    right: reader.f64(),
    heights: reader.f32s(reader.varint()),
  }),
  motion: volcanoMotion,

  color: { dark: '#ff7a3d', light: '#e2531a' },
  createPainter: () => new VolcanoPainter(),
  hasNightSky: true,
  highlight: (paint, object, color) => highlightBounds(paint, boundsOf(object), color),

  landmarks: (_, object) => cornersOf(boundsOf(object)),
  pick: ({ at }, object) => contains(object, at) && { rank: RANK.terrain, order: object.id },
  preview({ ctx, camera }, { at }, { outline = [] }) {
    traceLine(
      ctx,
      outline.map((/** @type {Vec2} */ offset) => camera.toScreen(plus(at, offset))),
    );
    return `x = ${inMetres(at[0])}`;
  },
  family: SCENERY,
  tools: [
    {
      name: 'volcano',
      label: 'Volcano',
      hint: 'Press to raise a volcano from the floor.',
      icon: 'M3 20l6.5-9.5 2.5 1 2.5-1L21 20zM12 7V3M8.5 7L7 4.5M15.5 7L17 4.5',
      usual: [0, 0],
      inspect: true,
      define: (_, to, bounds) => ({ at: [inside(to, bounds)[0], bounds[1]] }),
    },
  ],
};
