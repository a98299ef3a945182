import { el, fill, select } from './dom.js';
import { words } from './format.js';
import { icon } from './icons.js';
import { notify } from './notices.js';
import { form, iconButton, openDialog, showFailure } from './widgets.js';

/** @import { Workbench } from '../tools/workbench.js' */
/** @typedef {{name: string, description?: string, saved?: boolean}} Scene */

/** The order in which a newcomer should meet them. Each has a picture in gallery/. */
const FEATURED = [
  'playground',
  'cloth',
  'pendulums',
  'projectile',
  'volcano',
  'burst',
  'vortex',
  'formulas',
  'stress',
  'empty',
];

/** @param {Workbench} bench @returns {Promise<Scene[]>} */
async function listScenes({ session }) {
  const rank = (/** @type {Scene} */ { name }) => FEATURED.indexOf(name) + 1 || FEATURED.length + 1;
  const { scenes } = await session.call('scene.list');
  return scenes.sort((/** @type {Scene} */ a, /** @type {Scene} */ b) => rank(a) - rank(b));
}

/** @param {Workbench} bench @param {string} name */
async function load(bench, name) {
  const result = await bench.command('scene.load', { name });
  if (result?.warnings.length) notify(result.warnings.join('\n'));
}

/** @param {Workbench} bench */
export function scenePicker(bench) {
  const { session } = bench;
  /** @type {Scene[]} */
  let scenes = [];
  let listed = '';
  const picker = select([], '', (name) => load(bench, name).then(show));
  picker.setAttribute('aria-label', 'Scene');
  picker.className = 'scene-picker';

  function show() {
    const current = session.status?.scene ?? '';
    const options = scenes.map(({ name, saved }) =>
      el('option', { value: name }, saved ? name : words(name)),
    );
    if (!scenes.some(({ name }) => name === current))
      options.unshift(el('option', { value: current, disabled: true }, current || 'Own scene'));
    // Rebuilding an open list would close it.
    const now = JSON.stringify(options.map(({ value }) => value));
    if (now !== listed) fill(picker, ...options);
    listed = now;
    picker.value = current;
    picker.disabled = !bench.canEdit;
  }
  const refresh = async () => {
    scenes = await listScenes(bench).catch(() => scenes);
    show();
  };
  for (const type of ['focus', 'pointerenter']) picker.addEventListener(type, refresh);
  session.on('status', (changed) => ('scene' in changed || 'you' in changed) && refresh());
  return picker;
}

/** @param {Workbench} bench */
export function openGallery(bench) {
  const { session, canEdit } = bench;
  const cards = el('div', { class: 'cards' });
  const saves = el('ul', { class: 'list' });
  const error = el('p', { class: 'error', role: 'alert' });
  const name = el('input', {
    type: 'text',
    required: true,
    maxlength: 64,
    'aria-label': 'Name of the save',
    placeholder: 'A name for the world as it is now',
  });
  const opens = (/** @type {Scene} */ scene) => () => {
    dialog.close();
    load(bench, scene.name);
  };

  const card = (/** @type {Scene} */ scene) =>
    el(
      'button',
      {
        type: 'button',
        class: 'scene-card',
        disabled: !canEdit,
        onclick: opens(scene),
        'aria-current': scene.name === session.status?.scene && 'true',
      },
      FEATURED.includes(scene.name)
        ? el('img', { src: `gallery/${scene.name}.webp`, alt: '', width: 320, height: 180 })
        : icon('picture'),
      el('strong', {}, words(scene.name)),
      el('span', { class: 'hint' }, scene.description),
    );
  const save = (/** @type {Scene} */ scene) =>
    el(
      'li',
      {},
      iconButton('open', scene.name, opens(scene), { class: 'quiet grows', disabled: !canEdit }),
      iconButton(
        'trash',
        `Delete ${scene.name}`,
        () => showFailure(error, session.call('scene.delete', { name: scene.name }).then(refresh)),
        { disabled: !canEdit },
      ),
    );
  async function refresh() {
    const scenes = await listScenes(bench);
    if (cards.childElementCount === 0) fill(cards, ...scenes.filter(({ saved }) => !saved).map(card));
    fill(saves, ...scenes.filter(({ saved }) => saved).map(save));
  }
  const saveAs = async () => {
    await session.call('scene.save', { name: name.value.trim() });
    name.value = '';
    await refresh();
  };

  const dialog = openDialog(
    'Scenes',
    'wide',
    cards,
    el('h3', {}, 'Saved in this room'),
    saves,
    canEdit && form(saveAs, el('div', { class: 'row' }, name, el('button', { class: 'button' }, 'Save'))),
    error,
  );
  return showFailure(error, refresh()).then(() => name);
}
