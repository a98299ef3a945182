import { button, el, fill } from './dom.js';
import { callRoom } from './http.js';
import { foldPath, here } from './key-store.js';
import { openNewRoom } from './new-room.js';
import { notify } from './notices.js';
import { keyInLink, roomKeys } from './room-keys.js';
import { form, part } from './widgets.js';

/** @import { App } from '../tools/app.js' */
/** @import { Child } from './dom.js' */

const REFUSAL_CHECK_MS = 2500;

/** A browser hides why a socket was refused, but the same refusal over HTTP can be read. @param {App} app @param {HTMLElement} screen */
function explainRefusal({ session }, screen) {
  const timer = setInterval(async () => {
    if (session.connection !== 'connecting') return clearInterval(timer);
    const reason = await callRoom(undefined, 'ping', {}).then(
      () => '',
      (error) => error.message,
    );
    if (!reason || session.connection !== 'connecting') return;
    screen.hidden = false;
    fill(screen, el('h2', {}, 'This room cannot be opened now'), el('p', { class: 'hint' }, reason));
  }, REFUSAL_CHECK_MS);
}

const WRONG_KEY = 'The key in your link does not fit this room. The keys may have been replaced.';

/** @param {string} text A key or a link, as it was pasted. */
function pastedKey(text) {
  if (!/^https?:|#key=|\/r\//i.test(text)) return text;
  const room = /\/r\/([\w-]+)/.exec(text.split('#')[0])?.[1];
  if (room && !here.endsWith(foldPath(`/${room}/`)))
    throw new Error(`That link is for another room, ${room}.`);
  const key = keyInLink(text);
  if (!key) throw new Error('That link has no key in it. Ask the host for a view link or an edit link.');
  return key;
}

/**
 * Takes keys from links, and stands in for the world when this person may not see it.
 * @param {App} app
 * @param {HTMLElement} [fullRoomLink] For a frame, in place of the forms: another site is no place to type a key.
 */
export function mountAccessScreen(app, fullRoomLink) {
  const { session } = app;
  const screen = part('access-screen');
  const input = el('input', {
    type: 'password',
    required: true,
    autocomplete: 'off',
    'aria-label': 'Key or link',
    placeholder: 'Paste a key or a link',
  });
  const unlock = async () => {
    const key = pastedKey(input.value.trim());
    if (!(await roomKeys.check(session, key))) throw new Error('That key does not fit this room.');
    await session.auth(roomKeys.best ?? key);
    input.value = '';
  };
  const hint = (/** @type {string} */ text) => el('p', { class: 'hint' }, text);
  const keyForm = () =>
    fullRoomLink ??
    form(unlock, el('div', { class: 'row' }, input, el('button', { class: 'button primary' }, 'Enter')));
  const ownRoom = () =>
    !fullRoomLink && el('div', {}, button('Make a room of your own', openNewRoom, { class: 'button quiet' }));
  /** @type {Record<string, () => Child[]>} */
  const pages = {
    locked: () => [
      el('h2', {}, 'This room is private'),
      hint(
        roomKeys.hasDeadKey
          ? 'Your key does not open it; the keys may have been replaced. Ask its host for a new link.'
          : 'Ask its host for a link.',
      ),
      keyForm(),
      ownRoom(),
    ],
    removed: () => [
      el('h2', {}, 'The host removed you from this room'),
      hint('The host can let you back in, and this page then opens by itself.'),
      ownRoom(),
    ],
    deleted: () => [
      el('h2', {}, 'This room was deleted'),
      hint('Its world and its saves are gone.'),
      ownRoom(),
    ],
    reserved: () => [
      el('h2', {}, 'There is no such room'),
      hint('Check the address. Only its admin can make rooms on this server.'),
      keyForm(),
    ],
  };
  session.on('connection', (state) => {
    const shutOut = state in pages;
    document.body.classList.toggle('shut-out', shutOut);
    screen.hidden = !shutOut;
    fill(screen, ...(pages[state]?.() ?? []));
    if (shutOut) for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  });
  explainRefusal(app, screen);

  let refused = false;
  roomKeys.addEventListener('refused', () => {
    refused = true;
    notify(roomKeys.best ? `${WRONG_KEY} The key that you had still works.` : WRONG_KEY, 'bad');
  });
  addEventListener('hashchange', async () => {
    if (!roomKeys.takeFromAddress()) return;
    refused = false;
    // Without a connection the key waits for the next one.
    const key = await roomKeys.find(session).catch(() => undefined);
    const result = key && !refused && (await app.attempt(session.auth(key)));
    if (!result) return;
    const overruled = result.role === 'none' || (result.role === 'view' && roomKeys.working.edit);
    notify(overruled ? 'A link does not undo what the host has decided.' : 'Your key was accepted.');
  });
}
