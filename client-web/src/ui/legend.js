import { loadColor } from '../canvas/load-colors.js';
import { stressScale } from '../canvas/segments.js';
import { objectsOf } from '../core/world.js';
import { KINDS } from '../kinds/index.js';
import { el, fill } from './dom.js';
import { short } from './format.js';
import { part } from './widgets.js';

/** @import { Theme } from '../canvas/theme.js' */
/** @import { App } from '../tools/app.js' */

/** Stops of the force bar on each side of zero. Its colours are not linear in the force. */
const STOPS = 16;

/** @param {number} newtons */
function inNewtons(newtons) {
  const thousands = Math.max(0, Math.min(3, Math.floor(Math.log10(newtons) / 3)));
  return `${short(newtons / 1000 ** thousands, 2)} ${['', 'k', 'M', 'G'][thousands]}N`;
}

/** @param {string[]} titles @param {string[]} colors @param {string[]} values */
function scaleBar(titles, colors, values) {
  const spread = (/** @type {string[]} */ texts) =>
    el('div', {}, ...texts.map((text) => el('span', {}, text)));
  const bar = el('div', { class: 'bar' });
  bar.style.background = `linear-gradient(to right, ${colors})`;
  return el('div', { class: 'scale' }, spread(titles), bar, spread(values));
}

/** @param {Theme} theme @param {number} newtons */
function forceBar(theme, newtons) {
  const colors = Array.from({ length: 2 * STOPS + 1 }, (_, i) => loadColor(theme, i / STOPS - 1));
  return scaleBar(['Compression', 'Tension'], colors, [inNewtons(newtons), '0', inNewtons(newtons)]);
}

/** @param {Theme} theme */
function stretchBar(theme) {
  const { colors, taut } = stressScale({ theme });
  return scaleBar(['Stretch of soft things'], colors, ['0', `${Math.round((taut - 1) * 100)}%`]);
}

/** @param {Theme} theme */
function breakingKey(theme) {
  const halo = el('span', { class: 'halo' });
  halo.style.borderColor = theme.overload;
  return el('div', { class: 'key' }, halo, 'Near breaking');
}

/** Tells what the stress colours mean while they are on, for the sorts of thing that the world has. @param {App} app */
export function mountLegend(app) {
  const { renderer } = app;
  const legend = part('legend');
  let shown = '';
  app.on('frame', () => {
    const { picture } = app;
    const hidden = !picture || !renderer.display.stress;
    if (legend.hidden !== hidden) legend.hidden = hidden;
    if (hidden) return;
    const [theme, { newtons }] = [renderer.drawnTheme, renderer.loadScale];
    const hasForces = KINDS.some(({ name, joins }) => joins && objectsOf(picture, name).length > 0);
    const hasStretch = !hasForces || picture.bodies.some(({ count }) => count > 1);
    const mayBreak = [...picture.loads.values()].some(({ limit }) => limit < Infinity);
    const state = `${[theme.dark, newtons, hasForces, hasStretch, mayBreak]}`;
    if (state === shown) return;
    shown = state;
    fill(
      legend,
      hasForces && forceBar(theme, newtons),
      mayBreak && breakingKey(theme),
      hasStretch && stretchBar(theme),
    );
  });
}
