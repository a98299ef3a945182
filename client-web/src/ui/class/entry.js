// What a pupil sees of the class link. Nothing is made until the button is pressed, since link previews run scripts too.
import { explain } from '../../state/refusals.js';
import { FORBIDDEN, RpcError } from '../../wire/connection.js';
import { button, el, fill } from '../dom.js';
import { callRoom } from '../http.js';
import { here } from '../key-store.js';
import { roomKeys } from '../room-keys.js';
import { sceneTitle } from '../scenes.js';
import { visitor } from '../visitor.js';
import { form } from '../widgets.js';
import { entryUrl } from './addresses.js';
import { findOwnCopies, makeCopy } from './own-copies.js';

/** @import { RoomStatus } from '../../state/types.js' */
/** @import { Child } from '../dom.js' */
/** @import { OwnCopy } from './own-copies.js' */

/** The server's limit. */
const MAX_NAME_LENGTH = 120;

const lesson = /** @type {string} */ (here.split('/').at(-2));

/** @param {unknown} error */
function explainToPupil(error) {
  if (!(error instanceof RpcError))
    return 'The server cannot be reached. Check the connection, and try again.';
  if (error.code === FORBIDDEN && /admin/.test(error.message))
    return 'Only its admin can make rooms on this server, so it cannot give you a copy.';
  if (/needs the role view/.test(error.message) && !/removed/.test(error.message)) {
    return roomKeys.hasDeadKey
      ? 'This lesson is private, and the key in your link does not fit it. Ask your teacher for a new class link.'
      : 'This lesson is private. Ask your teacher for the whole class link, with its key.';
  }
  return explain(error);
}

/** @param {RoomStatus} status The lesson's. @param {boolean} another */
function copyForm(status, another) {
  const name = el('input', {
    type: 'text',
    maxlength: MAX_NAME_LENGTH,
    autocomplete: 'off',
    enterkeyhint: 'go',
    // On a shared computer that name is the last pupil's.
    value: another ? '' : visitor.preference('person')?.name,
  });
  const submit = el('button', { class: 'button primary' }, another ? 'Start another copy' : 'Start my copy');
  const start = async () => {
    submit.disabled = true;
    try {
      // Another tab may have made one, which a lesson without a host would not know.
      const [made] = another || status.has_host ? [] : await findOwnCopies(lesson, status);
      location.replace((made ?? (await makeCopy(lesson, name.value.trim(), another))).url);
    } catch (error) {
      submit.disabled = false;
      throw new Error(explainToPupil(error), { cause: error });
    }
  };
  return form(start, el('label', { class: 'stack' }, 'Your name, or your group’s', name), submit);
}

/** @param {OwnCopy[]} copies */
function copyList(copies) {
  const links = copies.map(({ name, url }) => el('li', {}, el('a', { class: 'button', href: url }, name)));
  return el(
    'section',
    { class: 'stack' },
    el('h2', {}, 'Go on with a copy'),
    el('ul', { class: 'stack' }, ...links),
  );
}

/** The lesson's status, or why this visitor may not see it. @returns {Promise<{status?: RoomStatus, refusal?: RpcError}>} */
async function askLesson() {
  await roomKeys.find({ call: (method, params = {}) => callRoom(lesson, method, params) });
  try {
    return { status: await callRoom(lesson, 'room.get', {}) };
  } catch (error) {
    if (error instanceof RpcError && error.code === FORBIDDEN) return { refusal: error };
    throw error;
  }
}

/** @param {HTMLElement} page @returns {Promise<void>} */
export async function mountEntry(page) {
  /** @param {string} title @param {...Child} content */
  const show = (title, ...content) => {
    document.title = `${title} · Weft`;
    const brand = el('p', { class: 'row hint' }, el('img', { src: 'icon.svg', alt: '' }), `Weft · ${lesson}`);
    fill(page, brand, el('h1', {}, title), ...content);
  };
  const problem = (/** @type {unknown} */ error) => [
    el('p', { class: 'error', role: 'alert' }, explainToPupil(error)),
    button('Try again', () => mountEntry(page)),
  ];
  try {
    const { status, refusal } = await askLesson();
    if (status?.copy) return location.replace(entryUrl(status.copy.lesson));
    const copies = await findOwnCopies(lesson, status);
    const wantsAnother = new URLSearchParams(location.search).has('another');
    if (copies.length === 1 && !wantsAnother) return location.replace(copies[0].url);
    const list = copies.length > 0 && copyList(copies);
    if (!status) return show('No new copy can be made', ...problem(refusal), list);
    show(
      sceneTitle(status.scene) || lesson,
      el('p', {}, status.presentation.description ?? ''),
      list,
      copyForm(status, copies.length > 0),
      el(
        'p',
        { class: 'hint' },
        'You get a copy of your own. In this browser, the same link brings you back to it.',
      ),
    );
  } catch (error) {
    show('The lesson did not open', ...problem(error));
  }
}
