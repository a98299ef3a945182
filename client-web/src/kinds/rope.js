import { everyNth } from '../core/arrays.js';
import { distanceToSegment } from '../core/geometry.js';
import { intactSegments } from '../core/topology.js';
import { positionIn } from '../core/world.js';
import { drawRope } from './rope/draw.js';
import { previewPins, previewRope, ropeTool } from './rope/tool.js';
import { decodeBody, highlightBody } from './shared/body.js';
import { MEASURE_POINTS } from './shared/measure.js';

/** @import { Body } from '../core/types.js' */
/** @import { Kind } from './kind.js' */

/** Trails and arrows on every point would hide it. */
const MARKER_GAPS = 5;

/** @type {Kind<Body>} */
export const rope = {
  name: 'rope',
  tag: 0,
  decode: decodeBody,

  color: { dark: '#ffa94d', light: '#e8760c' },
  layer: 'bodies',
  draw: drawRope,
  highlight: highlightBody,

  preview: previewRope,
  previewPins,
  iconColor: { light: '#d96a00' },
  tools: [ropeTool],

  inspector: {
    labels: { k: 'Spring rate', length: 'Rest length', path: 'Laid along' },
    unit: (name) => (name === 'path' ? '' : undefined),
    items: { path: 'place' },
  },
  measure: MEASURE_POINTS,
  body: {
    dotted: true,
    markers: ({ count }) => everyNth(count, Math.ceil(count / MARKER_GAPS)),
    covers(picture, body, at, _away, slack) {
      const { ends } = intactSegments(body);
      const end = (/** @type {number} */ i) => positionIn(picture, body, ends[i]);
      return ends.some(
        (_, i) => i % 2 === 0 && distanceToSegment(at, end(i), end(i + 1)) <= body.radius + slack,
      );
    },
  },
};
