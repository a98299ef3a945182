import { newContext } from './context.js';

/** Mixing makes new colours without end, so the cache is emptied at this size. It holds a colour for every object. */
const MAX_REMEMBERED = 32_768;
/** @type {Map<string, {rgb: number[], rgba: number[]}>} */
const parsed = new Map();
/** @type {CanvasRenderingContext2D | null} */
let probe = null;

/** Reads any CSS colour by painting with it, over grey and over nothing. @param {string} color */
function parse(color) {
  let known = parsed.get(color);
  if (known) return known;
  probe ??= newContext({ willReadFrequently: true });
  probe.clearRect(0, 0, 2, 1);
  probe.fillStyle = 'gray';
  probe.fillRect(0, 0, 1, 1);
  probe.fillStyle = color;
  probe.fillRect(0, 0, 2, 1);
  const bytes = [...probe.getImageData(0, 0, 2, 1).data];
  known = { rgb: bytes.slice(0, 3), rgba: bytes.slice(4) };
  if (parsed.size >= MAX_REMEMBERED) parsed.clear();
  parsed.set(color, known);
  return known;
}

/** Red, green and blue. A translucent colour is taken as it looks over grey. @param {string} color */
export const channels = (color) => parse(color).rgb;

/** @param {string} color */
export const channelsWithAlpha = (color) => parse(color).rgba;

/** @param {string} from @param {string} to @param {number} share 0 gives `from`, 1 gives `to`. */
export function mix(from, to, share) {
  const end = channels(to);
  return `rgb(${channels(from).map((value, i) => Math.round(value + (end[i] - value) * share))})`;
}

/** Evenly spaced colours along a gradient. @param {readonly string[]} stops @param {number} count */
export function gradient(stops, count) {
  return Array.from({ length: count }, (_, i) => {
    const place = (i / (count - 1)) * (stops.length - 1);
    const stop = Math.min(Math.floor(place), stops.length - 2);
    return mix(stops[stop], stops[stop + 1], place - stop);
  });
}

/** As a colour picker wants it. @param {string} color */
export function toHex(color) {
  return `#${channels(color)
    .map((value) => value.toString(16).padStart(2, '0'))
    .join('')}`;
}
