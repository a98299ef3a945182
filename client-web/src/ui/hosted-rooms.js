import { button, el } from './dom.js';
import { hostedRooms } from './key-store.js';
import { openNewRoom } from './new-room.js';
import { roomUrl } from './visitor.js';
import { openDialog } from './widgets.js';

export function openHostedRooms() {
  const rooms = hostedRooms();
  const about =
    rooms.length > 0
      ? 'This browser was a host of these rooms at its last visit. On another device, open a room’s host link.'
      : 'This browser hosts no room. Make one, or open a room’s host link.';
  openDialog(
    'Your rooms',
    '',
    el('p', { class: 'hint' }, about),
    el(
      'ul',
      { class: 'list rooms' },
      ...rooms.map((room) => el('li', {}, el('a', { href: roomUrl(room).href }, room))),
    ),
    el('div', {}, button('New room', openNewRoom)),
  );
}
