import { makeToken } from '../wire/token.js';
import { el, field, select } from './dom.js';
import { callRoom } from './http.js';
import { roomUrl, visitor } from './visitor.js';
import { form, openDialog } from './widgets.js';

/** @import { Workbench } from '../tools/workbench.js' */
/** @import { Keys } from './visitor.js' */

/** @type {[string, string][]} */
export const ACCESS = [
  ['open', 'Open: anyone can edit'],
  ['watch', 'Watch: anyone can look'],
  ['private', 'Private: only with a key'],
];

/**
 * Asks for a room's name and access, makes it, and goes there as its host.
 * @param {string} title @param {string} about @param {string} action
 * @param {(room: string, access: string) => Promise<Keys>} make
 */
function askForRoom(title, about, action, make) {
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
  const access = select(ACCESS, 'open', () => {});
  const submit = async () => {
    const room = name.value.toLowerCase();
    const keys = await make(room, access.value);
    const url = roomUrl(room);
    visitor.keepKeys(keys, url.pathname);
    if (keys.host_key) url.hash = `key=${keys.host_key}`;
    location.assign(url);
  };
  const rows = [field('Name', name), field('Access', access)];
  openDialog(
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
  askForRoom('New room', about, 'Create room', (room, access) => callRoom(room, 'room.create', { access }));
}

/** @param {Workbench} bench */
export function openFork({ session }) {
  const about = 'The new room starts, paused, as a copy of this moment. This room goes on as it is.';
  askForRoom('Fork this moment', about, 'Fork', (to, access) => session.call('room.fork', { to, access }));
}
