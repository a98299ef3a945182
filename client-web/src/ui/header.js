import { openClass } from './class/copy-bar.js';
import { saveClip } from './clip.js';
import { el, fill, setText } from './dom.js';
import { chooseFile, downloadPicture, downloadRoute } from './files.js';
import { openGallery } from './gallery.js';
import { openHostedRooms } from './hosted-rooms.js';
import { editing } from './lesson/editing.js';
import { lessonIcon } from './lesson/icons.js';
import { openFork, openNewRoom } from './new-room.js';
import { notify, onlyPlayLine } from './notices.js';
import { avatar } from './people.js';
import { scenePicker } from './scenes.js';
import { openShare } from './share.js';
import { iconButton, openDialog, part } from './widgets.js';

/** @import { App } from '../tools/app.js' */

const MAX_AVATARS = 5;
const CONNECTION = {
  connecting: 'Connecting…',
  online: 'Connected',
  reconnecting: 'Reconnecting…',
  locked: 'Locked',
  removed: 'Removed',
  reserved: 'Locked',
  deleted: 'Deleted',
};

export function openHelp() {
  openDialog('Help', 'wide help', /** @type {HTMLTemplateElement} */ (part('help')).content.cloneNode(true));
}

/** @param {App} app */
function openMenu(app) {
  const setStart = async () =>
    (await app.command('scene.set_start')) && notify('Reset now comes back to this moment.');
  const forEditors = true;
  /** @type {[icon: string | SVGElement, label: string, action: () => unknown, edits?: boolean][][]} */
  const groups = [
    [
      ['plus', 'New room', openNewRoom],
      ['rooms', 'Your rooms', openHostedRooms],
      ['fork', 'Fork this moment', () => openFork(app)],
      ['class', 'Class', () => openClass(app)],
    ],
    [
      ['open', 'Open a scene file', () => chooseFile(app), forEditors],
      ['gallery', 'Save in this room', async () => (await openGallery(app)).focus(), forEditors],
      ['flag', 'Set start here', setStart, forEditors],
      [lessonIcon('edit'), 'Edit lesson', () => editing.set(true), forEditors],
    ],
    [
      ['download', 'Download scene', () => downloadRoute(app, 'scene', '.weft.json')],
      ['download', 'Download recording', () => downloadRoute(app, 'recording', '.weftrec')],
      ['picture', 'Export PNG', () => downloadPicture(app)],
      ['video', 'Save a video clip', () => saveClip(app)],
    ],
    [['help', 'Help', openHelp]],
  ];
  /** @type {HTMLButtonElement[]} */
  const editItems = [];
  const item = (/** @type {(typeof groups)[0][0]} */ [icon, label, action, edits]) => {
    const choose = () => {
      dialog.close();
      action();
    };
    const button = iconButton(icon, label, choose, { class: 'quiet', title: undefined });
    if (edits) editItems.push(button);
    return button;
  };
  const why = onlyPlayLine(app);
  const lists = groups.map((group) => el('div', {}, ...group.map(item)));
  const update = () => {
    for (const button of editItems) button.disabled = !app.canEdit;
    why.hidden = !app.onlyPlays;
  };
  update();
  const dialog = openDialog('Menu', 'menu', why, ...lists);
  dialog.addEventListener('close', app.session.on('status', update));
}

/** @param {App} app */
export function mountHeader(app) {
  const { session } = app;
  const room = el('span', { class: 'room-name wide-only' });
  const connection = el('span', { class: 'connection', role: 'status' }, el('span'));
  const avatars = el('span', { class: 'avatars wide-only' });
  const history = el(
    'fieldset',
    { disabled: true },
    iconButton('undo', 'Undo', () => app.command('undo'), { title: 'Undo (Ctrl+Z)' }),
    iconButton('redo', 'Redo', () => app.command('redo'), { title: 'Redo (Ctrl+Shift+Z)' }),
  );
  part('header').append(
    room,
    scenePicker(app),
    iconButton('gallery', 'Gallery', () => openGallery(app), { class: 'quiet shrinks' }),
    history,
    connection,
    avatars,
    iconButton('share', 'Share', () => openShare(app), { class: 'shrinks' }),
    iconButton('help', 'Help', openHelp, { class: 'quiet bare wide-only' }),
    iconButton('menu', 'Menu', () => openMenu(app), { 'aria-haspopup': 'dialog' }),
  );

  const showConnection = () => {
    connection.dataset.state = session.connection;
    setText(connection.children[0], (connection.title = CONNECTION[session.connection]));
  };
  showConnection();
  session.on('connection', showConnection);
  session.on('status', () => {
    if (!session.status) return;
    const { people } = session.status;
    setText(room, session.status.room);
    document.title = `${session.status.room} · Weft`;
    history.disabled = !app.canEdit;
    const more = people.length - MAX_AVATARS;
    fill(
      avatars,
      ...people.slice(0, MAX_AVATARS).map(avatar),
      more > 0 && el('span', { class: 'avatar' }, `+${more}`),
    );
  });
}
