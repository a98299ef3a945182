import { ALREADY_EXISTS, FORBIDDEN, NOT_FOUND } from '../wire/connection.js';
import { makeToken } from '../wire/token.js';
import { el, field, select } from './dom.js';
import { callRoom } from './http.js';
import { pathOf, rememberNewKeys } from './key-store.js';
import { notify } from './notices.js';
import { roomUrl } from './visitor.js';
import { form, openDialog } from './widgets.js';

/** @import { App } from '../tools/app.js' */
/** @import { RpcError } from '../wire/connection.js' */
/** @import { Keys } from './key-store.js' */

/** @type {[string, string][]} */
export const ACCESS = [
  ['open', 'Open: anyone can edit'],
  ['watch', 'Watch: anyone can look'],
  ['private', 'Private: only with a key'],
];

/** @param {RpcError} error @param {string} room */
function reword(error, room) {
  if (error.code === ALREADY_EXISTS)
    return new Error(`There is already a room called ${room}. Choose another name.`);
  if (error.code === FORBIDDEN && /admin/.test(error.message))
    return new Error('Only its admin can make rooms on this server.');
  return error;
}

/**
 * Asks for a room's name and access, makes it, and goes there as its host.
 * @param {string} title @param {string} about @param {string} action @param {string} firstAccess
 * @param {(room: string, access: string) => Promise<Keys>} make
 */
function askForRoom(title, about, action, firstAccess, make) {
  const name = el('input', {
    type: 'text',
    value: `room-${makeToken()
      .toLowerCase()
      .replace(/[^a-z0-9]/g, '')
      .slice(0, 6)}`,
    required: true,
    pattern: '[A-Za-z0-9_\\-]{1,64}',
    title: 'Up to 64 letters, digits, hyphens and underscores',
    autocapitalize: 'none',
    spellcheck: 'false',
  });
  const access = select(ACCESS, firstAccess, () => {});
  let busy = false;
  const submit = async () => {
    if (busy) return;
    busy = true;
    const room = name.value.toLowerCase();
    const keys = await make(room, access.value).catch((error) => {
      busy = false;
      throw reword(error, room);
    });
    const url = roomUrl(room);
    // Only where nothing can be stored does the key go by the address, which the browser's history keeps.
    if (keys.host_key && !rememberNewKeys(keys, pathOf(room))) url.hash = `key=${keys.host_key}`;
    dialog.close();
    location.assign(url);
  };
  const rows = [field('Name', name), field('Access', access)];
  const dialog = openDialog(
    title,
    '',
    form(
      submit,
      el('p', { class: 'hint' }, about),
      ...rows,
      el('button', { class: 'button primary' }, action),
    ),
  );
  name.select();
}

export function openNewRoom() {
  const about = 'You will be its host: you choose who may look and who may edit.';
  askForRoom('New room', about, 'Create room', 'open', (room, access) =>
    callRoom(room, 'room.create', { access }),
  );
}

/** @param {App} app */
export function openFork({ session }) {
  const { latest, status } = session;
  if (!latest || !status) return notify('There is nothing to fork until this room has opened.', 'bad');
  // The server keeps the moment from now on, since the room may run on, or be edited or reset, before the name is in.
  const { tick, epoch } = latest;
  session.notify('room.hold', { tick });
  let gone = false;
  const fork = async (/** @type {string} */ to, /** @type {string} */ access) => {
    if (gone) return session.call('room.fork', { to, access });
    try {
      return await session.call('room.fork', { to, access, held: true });
    } catch (error) {
      if (/** @type {RpcError} */ (error).code !== NOT_FOUND) throw error;
    }
    // A lost connection loses the held moment, but the timeline may still have it.
    const { first, last } = await session.call('history.get');
    if (session.latest?.epoch === epoch && first <= tick && tick <= last)
      return session.call('room.fork', { to, access, tick });
    gone = true;
    throw new Error('That moment is no longer kept. Press Fork again to copy the room as it is now.');
  };
  const about = `The new room starts, paused, as a copy of the moment at ${(tick / 60).toFixed(2)} s. This room goes on as it is.`;
  askForRoom('Fork this moment', about, 'Fork', status.access, fork);
}
