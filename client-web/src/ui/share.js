import { overviewUrl } from './class/addresses.js';
import { lessonWarnings } from './class/lesson-warnings.js';
import { button, el, setText } from './dom.js';
import { embedPanel } from './embed/snippet.js';
import { hostControls } from './host-controls.js';
import { lostLink } from './host-link.js';
import { openHostedRooms } from './hosted-rooms.js';
import { linkPanel } from './link-panel.js';
import { CLASS_LINK, classLink, linksFor, mayHandOut } from './links.js';
import { openNewRoom } from './new-room.js';
import { peoplePanel } from './people.js';
import { roomKeys } from './room-keys.js';
import { linkButton, openDialog } from './widgets.js';

/** @import { RoomStatus } from '../state/types.js' */
/** @import { App } from '../tools/app.js' */

/** The room's links, and what goes with the class link. @param {App} app @param {RoomStatus} opened */
function linksPanel(app, opened) {
  const { session } = app;
  let forClassToo = false;
  const offered = () => {
    const status = session.status ?? opened;
    return [...linksFor(status), ...(forClassToo && mayHandOut(status) ? [classLink(status)] : [])];
  };
  const lost = el('p', { class: 'card warn' });
  const warnings = lessonWarnings(session);
  const panel = linkPanel(session, opened, offered, (name) => {
    warnings.element.hidden = name !== CLASS_LINK;
    if (name === CLASS_LINK) warnings.update();
  });
  const overview = linkButton('Class overview', overviewUrl(opened.room));
  const showClassLink = () => {
    forClassToo = true;
    panel.choose(CLASS_LINK);
  };
  const forClass = el(
    'div',
    { class: 'row for-class' },
    el('span', { class: 'hint' }, 'A copy for each pupil:'),
    button(CLASS_LINK, showClassLink),
    overview,
  );
  function update() {
    setText(lost, lostLink(app)?.text ?? '');
    lost.hidden = !lost.textContent;
    forClass.hidden = !mayHandOut(session.status ?? opened);
    overview.hidden = !session.status?.has_host;
    panel.update();
  }
  return {
    element: el('div', { class: 'stack' }, lost, warnings.element, panel.element, forClass),
    update,
    showClassLink,
    address: panel.address,
  };
}

/** @param {App} app */
export function openShare(app, withClassLink = false) {
  const { session } = app;
  if (!session.status) return;
  const people = peoplePanel(app, session.status.you);
  const links = linksPanel(app, session.status);
  if (withClassLink) links.showClassLink();
  const panels = [links, people, hostControls(app), embedPanel(app, links.address)];
  const update = () => panels.forEach((panel) => panel.update());
  const listeners = [
    session.on('status', (changed) => {
      if (['people', 'you', 'access', 'editing', 'has_host'].some((name) => name in changed)) update();
      if (changed.you) people.readRoles();
    }),
    session.on('roles.changed', people.readRoles),
    () => roomKeys.removeEventListener('change', update),
  ];
  roomKeys.addEventListener('change', update);
  update();
  people.readRoles();
  const dialog = openDialog(
    'Share this room',
    'sharing',
    ...panels.map(({ element }) => element),
    el('div', { class: 'row' }, button('New room', openNewRoom), button('Your rooms', openHostedRooms)),
  );
  dialog.addEventListener('close', () => listeners.forEach((stop) => stop()));
}
