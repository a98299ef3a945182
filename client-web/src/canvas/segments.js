import { gradient } from './color.js';
import { traceThrough } from './trace.js';

/** @import { Segments } from '../core/topology.js' */
/** @import { Paint } from './paint.js' */

/**
 * Colours for stretch from `slack` to `taut` times the rest length. `swell` widens the tautest by that share.
 * @typedef {{colors: string[], slack: number, taut: number, swell: number}} ColorScale
 */

const SHADES = 9;

/** @param {string} color @returns {ColorScale} */
export function plainScale(color) {
  return { colors: [color], slack: 1, taut: 2, swell: 0 };
}

/** Width tells stress too, for those who cannot see the hues. @param {Pick<Paint, 'theme'>} paint @returns {ColorScale} */
export function stressScale({ theme }) {
  return { colors: gradient(theme.stress, SHADES), slack: 1.01, taut: 1.25, swell: 1 };
}

/** Reddens where it nears tearing. @param {string} color @returns {ColorScale} */
export function warningScale(color) {
  return { colors: gradient([color, '#ff3344'], SHADES), slack: 1.1, taut: 1.3, swell: 0 };
}

/** The index of a link's colour. @param {ColorScale} scale @param {number} stretch */
export function shadeOf({ colors, slack, taut }, stretch) {
  const top = colors.length - 1;
  return Math.max(0, Math.min(top, Math.round(((stretch - slack) * top) / (taut - slack))));
}

/** @param {ColorScale} scale @param {number} shade @param {number} width */
export const widthOf = ({ swell }, shade, width) => width * (1 + (swell * shade) / SHADES);

/**
 * Strokes one path a colour, since a stroke a link would cost ten times as much.
 * @param {Paint} paint @param {number} first The body's first point.
 * @param {Segments} segments @param {ColorScale} scale @param {number} width
 */
export function drawSegments({ ctx, camera, screen }, first, { ends, rest }, scale, width) {
  const top = scale.colors.length - 1;
  /** @type {Path2D[]} */
  const paths = [];
  /** The points of the latest links, as far as they follow each other and have one shade. @type {number[]} */
  const chain = [];
  let [length, chainShade] = [0, 0];
  const traceChain = () => {
    if (length === 0) return;
    const path = (paths[chainShade] ??= new Path2D());
    path.moveTo(screen[2 * chain[0]], screen[2 * chain[0] + 1]);
    traceThrough(path, screen, chain, 0, length - 1);
    length = 0;
  };
  for (let link = 0; link < rest.length; link++) {
    const a = first + ends[2 * link];
    const b = first + ends[2 * link + 1];
    let shade = 0;
    if (top > 0 && rest[link] > 0) {
      const dx = screen[2 * b] - screen[2 * a];
      const dy = screen[2 * b + 1] - screen[2 * a + 1];
      shade = shadeOf(scale, Math.sqrt(dx * dx + dy * dy) / (rest[link] * camera.scale));
    }
    if (length > 0 && (shade !== chainShade || chain[length - 1] !== a)) traceChain();
    if (length === 0) chain[length++] = a;
    chain[length++] = b;
    chainShade = shade;
  }
  traceChain();
  paths.forEach((path, shade) => {
    ctx.strokeStyle = scale.colors[shade];
    ctx.lineWidth = widthOf(scale, shade, width);
    ctx.stroke(path);
  });
}
