// The stress colours of links and joints.
import { gradient } from './color.js';
import { stroke } from './primitives.js';

/** @import { Paint } from './paint.js' */
/** @import { Theme } from './theme.js' */

/** Shades on each side of zero. */
const SHADES = 12;
/** From this share of its breaking force on, something is marked as about to break. */
const NEAR_BREAKING = 0.7;
/** How much wider the most loaded is, so that the size of a force needs no colour vision. */
const SWELL = 0.8;
const [HALO_PX, HALO_GAP_PX] = [2, 1.25];

/** @type {WeakMap<Theme, string[]>} */
const palettes = new WeakMap();

/** The square root lifts the small forces, of which a truss has most. @param {number} share Of the full scale, signed. */
const strengthOf = (share) => Math.sqrt(Math.min(1, Math.abs(share)));

/** @param {Theme} theme @param {number} share Of the full scale: -1 in compression to 1 in tension. */
export function loadColor(theme, share) {
  if (!palettes.has(theme)) palettes.set(theme, gradient(theme.load, 2 * SHADES + 1));
  const palette = /** @type {string[]} */ (palettes.get(theme));
  return palette[SHADES + Math.sign(share) * Math.round(strengthOf(share) * SHADES)];
}

/**
 * @typedef {object} LoadStyle
 * @property {string} color
 * @property {number} swell A factor on its width.
 * @property {number} alarm The opacity of the halo that tells that it is about to break; 0 for none.
 */

/** Nothing while the stress colours are off. @param {Paint} paint @param {number} id @returns {LoadStyle | undefined} */
export function loadStyleOf({ display, picture, theme, fullLoad }, id) {
  if (!display.stress) return undefined;
  const { force = 0, limit = Infinity } = picture.loads.get(id) ?? {};
  const used = Math.abs(force) / limit;
  return {
    color: loadColor(theme, force / fullLoad),
    swell: 1 + SWELL * strengthOf(force / fullLoad),
    alarm: used < NEAR_BREAKING ? 0 : Math.min(1, used) ** 2,
  };
}

/** Strokes the halo, if there is one, round the current path. @param {Paint} paint @param {LoadStyle | undefined} style @param {number} width Of what it surrounds. */
export function strokeAlarm({ ctx, theme }, style, width) {
  if (!style?.alarm) return;
  ctx.globalAlpha = style.alarm;
  stroke(ctx, theme.overload, width + 2 * (HALO_GAP_PX + HALO_PX));
  ctx.globalAlpha = 1;
  stroke(ctx, theme.background, width + 2 * HALO_GAP_PX);
}
