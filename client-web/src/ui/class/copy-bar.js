// In a copy: whose it is, of which lesson, and the ways to the rest of the class.
import { button, el, fill } from '../dom.js';
import { recall, remember } from '../key-store.js';
import { openShare } from '../share.js';
import { roomUrl } from '../visitor.js';
import { linkButton, openDialog, part } from '../widgets.js';
import { anotherCopyUrl, entryUrl, overviewUrl } from './addresses.js';

/** @import { App } from '../../tools/app.js' */
/** @import { Child } from '../dom.js' */

/** @param {App} app @param {string} lesson */
function openCopyDialog(app, lesson) {
  const peers = el('div', { class: 'stack' });
  const hint = (/** @type {string} */ text) => el('p', { class: 'hint' }, text);
  const choice = (/** @type {Child} */ control, /** @type {string} */ text) =>
    el('div', { class: 'row' }, control, hint(text));
  openDialog(
    'Class',
    '',
    app.session.status?.you.role === 'edit' &&
      choice(
        button('Invite your group', () => openShare(app)),
        'They work in this copy with you.',
      ),
    choice(linkButton('Start another copy', anotherCopyUrl(lesson)), 'For someone else at this computer.'),
    peers,
  );
  app.command('copy.peers').then((result) => {
    /** @type {{room: string, name: string}[]} */
    const copies = result?.copies ?? [];
    const links = copies.map(({ room, name }) => el('li', {}, el('a', { href: roomUrl(room).href }, name)));
    fill(
      peers,
      el('h3', {}, 'Classmates’ copies'),
      links.length > 0
        ? el('ul', { class: 'list rooms' }, ...links)
        : hint('They are listed here if your teacher shares them.'),
    );
  });
}

/** The menu's item: a host's overview, a pupil's copy or classmates, or the class link of a room without a host. @param {App} app */
export function openClass(app) {
  const { status } = app.session;
  if (status?.you.role === 'host') location.assign(overviewUrl(status.copy?.lesson ?? status.room));
  else if (status?.copy) openCopyDialog(app, status.copy.lesson);
  else if (status?.has_host) location.assign(entryUrl(status.room));
  else openShare(app, true);
}

/** @param {App} app @returns {Child[]} Nothing in a room that is no copy. */
function barContent(app) {
  const { status, connection } = app.session;
  const own = recall().copy;
  // The name of a deleted copy opens a new room, which has no host.
  if (own && (connection === 'deleted' || connection === 'reserved' || status?.has_host === false))
    return [el('p', {}, 'Your copy was deleted.'), linkButton('Get a new copy', entryUrl(own.lesson))];
  if (connection === 'deleted' && status?.copy && status.you.role === 'host')
    return [
      el('p', {}, 'This copy was deleted.'),
      linkButton('Back to the class', overviewUrl(status.copy.lesson)),
    ];
  const copy = status?.copy ?? own;
  if (!status || !copy) return [];
  const { lesson, name } = copy;
  const whose = el('p', {}, el('b', {}, name), `’s copy of ${lesson}`);
  const another = linkButton('Start another copy', anotherCopyUrl(lesson));
  // Its lesson has no host, or else is deleted.
  if (!status.copy) return own?.listed ? [] : [whose, another];
  if (status.you.role === 'host') return [whose, linkButton('Back to the class', overviewUrl(lesson))];
  another.classList.add('wide-only');
  const more = button('Class', () => openCopyDialog(app, lesson));
  return [whose, own ? another : linkButton('My copy', entryUrl(lesson)), more];
}

/** @param {App} app */
export function mountCopyBar(app) {
  const { session } = app;
  const bar = el('aside', { class: 'copy-bar', 'aria-label': 'Copy', hidden: true });
  part('header').after(bar);
  let shown = '';
  const update = () => {
    const next = el('div', {}, ...barContent(app));
    if (next.textContent === shown) return;
    shown = next.textContent ?? '';
    fill(bar, ...next.children);
    bar.hidden = !shown;
    document.body.classList.toggle('in-copy', !bar.hidden);
  };
  session.on('status', (changed) => {
    if (!['you', 'copy', 'has_host'].some((name) => name in changed)) return;
    // Whoever works here, as a group mate does, comes back by the class link.
    const { copy, you } = session.status ?? {};
    if (copy && you?.role === 'edit') remember({ copy: { ...recall().copy, ...copy } });
    update();
  });
  session.on('connection', update);
}
