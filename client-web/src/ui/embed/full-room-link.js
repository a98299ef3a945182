import { el } from '../dom.js';
import { icon } from '../icons.js';
import { keyInLink, roomKeys } from '../room-keys.js';
import { roomUrl } from '../visitor.js';

let keyGiven = keyInLink(location.hash);
addEventListener('hashchange', ({ newURL }) => (keyGiven = keyInLink(newURL) ?? keyGiven));

/**
 * Opens the whole room in a tab. That shares no storage with a frame on another site, so the frame's key goes along.
 * A better key that this browser keeps stays out of a link that its user might copy.
 */
export function fullRoomLink() {
  const name = 'Open the full room';
  const link = el(
    'a',
    { class: 'button quiet full-room', target: '_blank', title: name },
    icon('new-tab'),
    el('span', {}, name),
  );
  const update = () => {
    const key = keyGiven ?? roomKeys.working.view;
    link.href = roomUrl().href + (key ? `#key=${encodeURIComponent(key)}` : '');
  };
  roomKeys.addEventListener('change', update);
  update();
  return link;
}
