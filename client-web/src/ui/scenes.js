// The room's scenes and saves, and the header's list of them.
import { el, fill, select } from './dom.js';
import { words } from './format.js';
import { notify } from './notices.js';

/** @import { App } from '../tools/app.js' */

/** @typedef {{name: string, description?: string, saved?: boolean, automatic?: undefined}} Scene */
/**
 * @typedef {object} ReplacedWorld
 * @property {string} name
 * @property {true} automatic
 * @property {string} cause
 * @property {string} by
 * @property {number} time
 * @property {string} scene
 * @property {number} objects
 * @property {boolean} holds_work
 */

/** The built-in scenes, in the order in which a newcomer should meet them. Each has a picture in gallery/. */
const GROUPS = {
  Play: [
    'playground',
    'cloth',
    'jelly',
    'dam',
    'boats',
    'wheel',
    'flag',
    'hammock',
    'web',
    'volcano',
    'burst',
    'vortex',
    'formulas',
    'stress',
    'empty',
  ],
  Toys: ['car', 'trebuchet', 'ragdoll', 'marble-run'],
  Labs: [
    'projectile',
    'incline',
    'rolling-race',
    'atwood',
    'seesaw',
    'truss',
    'collisions',
    'ballistic-pendulum',
    'pendulums',
    'driven-spring',
    'standing-waves',
    'orbits',
    'terminal-velocity',
    'buoyancy',
    'ideal-gas',
  ],
};
export const FEATURED = Object.values(GROUPS).flat();
export const GROUP_TITLES = Object.keys(GROUPS);
export const SAVES_TITLE = 'Saved in this room';

/** A built-in scene's name is plain words, and any other is as its maker typed it. @param {string} name */
export const sceneTitle = (name) => (FEATURED.includes(name) ? words(name) : name);

/** The title that it is listed under. A built-in scene that no group names goes with the first. @param {Scene} scene */
export const groupOf = ({ name, saved }) =>
  saved
    ? SAVES_TITLE
    : (Object.entries(GROUPS).find(([, names]) => names.includes(name))?.[0] ?? GROUP_TITLES[0]);

/** @param {App} app */
export async function listScenes({ session }) {
  const rank = (/** @type {Scene} */ { name, saved }) =>
    (!saved && FEATURED.indexOf(name) + 1) || FEATURED.length + 1;
  /** @type {{scenes: (Scene | ReplacedWorld)[]}} */
  const { scenes } = await session.call('scene.list');
  const named = scenes.filter((each) => !each.automatic);
  // A save that is older than a built-in scene may have its name, and is then the one that loads.
  const saves = new Set(named.filter(({ saved }) => saved).map(({ name }) => name));
  return {
    scenes: named.filter(({ name, saved }) => saved || !saves.has(name)).sort((a, b) => rank(a) - rank(b)),
    replaced: scenes.filter((each) => each.automatic === true),
  };
}

/** @param {App} app @param {string} name */
export async function loadScene(app, name) {
  const result = await app.command('scene.load', { name });
  if (result?.warnings.length) notify(result.warnings.join('\n'));
}

/** @param {App} app */
export function scenePicker(app) {
  const { session } = app;
  /** @type {Scene[]} */
  let scenes = [];
  let listed = '';
  const picker = select([], '', (name) => loadScene(app, name).then(show));
  picker.setAttribute('aria-label', 'Scene');
  picker.className = 'scene-picker';

  /** @param {string} label */
  function optionGroup(label) {
    const options = scenes
      .filter((scene) => groupOf(scene) === label)
      .map(({ name }) => el('option', { value: name }, sceneTitle(name)));
    return options.length > 0 && el('optgroup', { label }, ...options);
  }
  function show() {
    const current = session.status?.scene ?? '';
    const unlisted = !scenes.some(({ name }) => name === current);
    // Rebuilding an open list would close it.
    const now = JSON.stringify([scenes, unlisted && current]);
    if (now !== listed) {
      const own = unlisted && el('option', { value: current, disabled: true }, current || 'Own scene');
      fill(picker, own, ...[...GROUP_TITLES, SAVES_TITLE].map(optionGroup));
    }
    listed = now;
    picker.value = current;
    picker.disabled = !app.canEdit;
  }
  const refresh = async () => {
    scenes = (await listScenes(app).catch(() => ({ scenes }))).scenes;
    show();
  };
  session.on('scenes.changed', refresh);
  session.on('status', (changed) => ('you' in changed ? refresh() : 'scene' in changed && show()));
  app.on('rights', show);
  return picker;
}
