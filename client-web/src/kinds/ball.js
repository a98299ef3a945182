import { highlightDisc } from '../canvas/highlight.js';
import { ring } from '../canvas/icon-path.js';
import { readLastGrid } from '../codec/poses.js';
import { materialOption, ofArea } from '../core/materials.js';
import { positionIn } from '../core/world.js';
import { drawBalls } from './ball/draw.js';
import { decodeBody } from './shared/body.js';
import { BODIES } from './shared/families.js';
import { measureTurning } from './shared/measure.js';
import { previewDisc } from './shared/outlines.js';
import { discWithin, MIN_SIZE } from './shared/sizing.js';

/** @import { Body } from '../core/types.js' */
/** @import { Kind } from './kind.js' */

/** @type {Kind<Body>} */
export const ball = {
  name: 'ball',
  tag: 3,
  decode: (reader, space) => ({ ...decodeBody(reader, space), ...readLastGrid(reader, space) }),

  color: { dark: '#ff6b9d', light: '#ec3c7c' },
  createPainter: () => ({ bodies: drawBalls }),
  highlight: (paint, body, color) =>
    highlightDisc(paint, positionIn(paint.picture, body, 0), body.radius, color),

  preview: previewDisc,
  madeOf: (material, { radius }) => ofArea(material, Math.PI * radius ** 2),
  family: BODIES,
  tools: [
    {
      name: 'ball',
      label: 'Ball',
      key: 'b',
      hint: 'Press to drop a ball, or drag to size one.',
      icon: `${ring(12, 12, 7)}M8.3 11a4 4 0 0 1 2.7-2.7`,
      option: materialOption,
      usual: [0.2, 0],
      define: (from, to, bounds) => ({ ...discWithin(from, to, bounds, MIN_SIZE), rolls: true }),
    },
  ],

  inspector: { applies: (name, { rolls }) => rolls || name !== 'angular_velocity' },
  measure: measureTurning(({ rolls }) => rolls),
  body: { single: true, markers: () => [0] },
};
