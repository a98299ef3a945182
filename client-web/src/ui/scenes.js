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

/** The order in which a newcomer should meet them. Each has a picture in gallery/. */
export const FEATURED = [
  'playground',
  'cloth',
  'jelly',
  'dam',
  'boats',
  'wheel',
  'flag',
  'hammock',
  'web',
  'pendulums',
  'projectile',
  'volcano',
  'burst',
  'vortex',
  'formulas',
  'stress',
  'empty',
];

/** A built-in scene's name is a plain word, and any other is as its maker typed it. @param {string} name */
export const sceneTitle = (name) => (FEATURED.includes(name) ? words(name) : name);

/** @param {App} app */
export async function listScenes({ session }) {
  const rank = (/** @type {Scene} */ { name }) => FEATURED.indexOf(name) + 1 || FEATURED.length + 1;
  /** @type {{scenes: (Scene | ReplacedWorld)[]}} */
  const { scenes } = await session.call('scene.list');
  return {
    scenes: scenes.filter((each) => !each.automatic).sort((a, b) => rank(a) - rank(b)),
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

  function show() {
    const current = session.status?.scene ?? '';
    const options = scenes.map(({ name }) => el('option', { value: name }, sceneTitle(name)));
    if (!scenes.some(({ name }) => name === current))
      options.unshift(el('option', { value: current, disabled: true }, current || 'Own scene'));
    // Rebuilding an open list would close it.
    const now = JSON.stringify(options.map(({ value }) => value));
    if (now !== listed) fill(picker, ...options);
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
  return picker;
}
