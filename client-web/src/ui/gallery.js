import { ALREADY_EXISTS } from '../wire/connection.js';
import { arrange, button, el } from './dom.js';
import { counted } from './format.js';
import { icon } from './icons.js';
import { onlyPlayLine } from './notices.js';
import { DEEDS } from './replaced.js';
import { FEATURED, GROUP_TITLES, groupOf, listScenes, loadScene, SAVES_TITLE, sceneTitle } from './scenes.js';
import { askFirst, form, iconButton, Latest, openDialog, showFailure } from './widgets.js';

/** @import { App } from '../tools/app.js' */
/** @import { ReplacedWorld, Scene } from './scenes.js' */

/** Draws a list again only when it differs, which keeps the focus and any open question. @template T @param {Element} list @param {(item: T) => Element} draw */
function keyedList(list, draw) {
  /** @type {Map<string, Element>} */
  let rows = new Map();
  return (/** @type {T[]} */ items, /** @type {unknown} */ also) => {
    rows = new Map(
      items.map((item) => {
        const key = JSON.stringify([item, also]);
        return [key, rows.get(key) ?? draw(item)];
      }),
    );
    arrange(list, [...rows.values()]);
  };
}

/** @param {App} app */
export function openGallery(app) {
  const { session } = app;
  const saves = el('ul', { class: 'list saves' });
  const earlier = el('ul', { class: 'list earlier' });
  const earlierTitle = el('h3', { hidden: true }, 'Earlier worlds, kept automatically');
  const error = el('p', { class: 'error', role: 'alert' });
  const why = onlyPlayLine(app);
  const name = el('input', {
    type: 'text',
    required: true,
    maxlength: 100,
    'aria-label': 'Name of the save',
    placeholder: 'A name for the world as it is now',
  });
  const opens = (/** @type {{name: string}} */ scene) => () => {
    dialog.close();
    loadScene(app, scene.name);
  };

  const card = (/** @type {Scene} */ scene) =>
    el(
      'button',
      {
        type: 'button',
        class: 'scene-card',
        disabled: !app.canEdit,
        onclick: opens(scene),
        'aria-current': scene.name === session.status?.scene && 'true',
      },
      FEATURED.includes(scene.name)
        ? el('img', { loading: 'lazy', src: `gallery/${scene.name}.webp`, alt: '', width: 320, height: 180 })
        : icon('picture'),
      el('strong', {}, sceneTitle(scene.name)),
      el('span', { class: 'hint' }, scene.description),
    );
  const groups = GROUP_TITLES.map((title) => {
    const cards = el('div', { class: 'cards', role: 'group', 'aria-label': title });
    return { title, heading: el('h3', {}, title), cards, show: keyedList(cards, card) };
  });
  const savesHeading = el('h3', {}, SAVES_TITLE);
  /** @param {string} label @param {HTMLElement} heading */
  const jumpTo = (label, heading) => button(label, () => heading.scrollIntoView({ block: 'start' }));
  const contents = el(
    'nav',
    { class: 'row gallery-contents', 'aria-label': 'Groups of scenes' },
    ...groups.map(({ title, heading }) => jumpTo(title, heading)),
    jumpTo('Your own', savesHeading),
  );
  const showSaves = keyedList(saves, (/** @type {Scene} */ scene) => {
    const disabled = !app.canEdit;
    const remove = () => showFailure(error, session.call('scene.delete', { name: scene.name }));
    /** @type {HTMLElement} */
    const row = el(
      'li',
      {},
      iconButton('open', scene.name, opens(scene), { class: 'quiet grows', disabled }),
      iconButton(
        'trash',
        `Delete ${scene.name}`,
        () => askFirst(row, `Delete “${scene.name}” for good?`, 'Delete', remove),
        { disabled },
      ),
    );
    return row;
  });
  const showEarlier = keyedList(earlier, (/** @type {ReplacedWorld} */ world) => {
    const time = new Date(1000 * world.time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
    return el(
      'li',
      {},
      el(
        'span',
        { class: 'grows' },
        `${sceneTitle(world.scene)}, ${counted(world.objects, 'object')}`,
        el('div', { class: 'hint' }, `Until ${world.by} ${DEEDS[world.cause]}, ${time}`),
      ),
      button('Bring back', opens(world), { disabled: !app.canEdit }),
    );
  });

  /** @param {string} chosen @param {boolean} replace */
  const saveAs = async (chosen, replace) => {
    await session.call('scene.save', { name: chosen, replace });
    name.value = '';
  };
  const saveOrAsk = async () => {
    const chosen = name.value.trim();
    try {
      await saveAs(chosen, false);
    } catch (refusal) {
      const { code, message } = /** @type {Error & {code: number}} */ (refusal);
      if (code !== ALREADY_EXISTS || !message.endsWith('already')) throw refusal;
      askFirst(saver, `There is a save called “${chosen}”. Replace it?`, 'Replace', () =>
        showFailure(error, saveAs(chosen, true)),
      );
    }
  };
  const saver = form(saveOrAsk, el('div', { class: 'row' }, name, el('button', { class: 'button' }, 'Save')));

  async function refresh() {
    const { scenes, replaced } = await listScenes(app);
    for (const { title, show } of groups) {
      show(
        scenes.filter((scene) => groupOf(scene) === title),
        [app.canEdit, session.status?.scene],
      );
    }
    showSaves(
      scenes.filter(({ saved }) => saved),
      app.canEdit,
    );
    showEarlier(replaced, app.canEdit);
    why.hidden = !app.onlyPlays;
    saver.hidden = !app.canEdit;
    earlierTitle.hidden = replaced.length === 0;
  }
  const refreshes = new Latest(() => showFailure(error, refresh()));
  const stops = [
    session.on('scenes.changed', () => refreshes.offer(0)),
    session.on(
      'status',
      (changed) => ['scene', 'you', 'editing'].some((name) => name in changed) && refreshes.offer(0),
    ),
  ];

  const dialog = openDialog(
    'Scenes',
    'wide',
    why,
    contents,
    ...groups.flatMap(({ heading, cards }) => [heading, cards]),
    savesHeading,
    saves,
    saver,
    error,
    earlierTitle,
    earlier,
  );
  dialog.classList.add('gallery');
  dialog.addEventListener('close', () => stops.forEach((stop) => stop()));
  return refreshes.offer(0).then(() => name);
}
