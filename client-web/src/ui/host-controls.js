import { button, el, field, fill, select, setText } from './dom.js';
import { saveButtons } from './host-link.js';
import { rememberNewKeys } from './key-store.js';
import { ACCESS } from './new-room.js';
import { roomKeys } from './room-keys.js';
import { askFirst, showFailure } from './widgets.js';

/** @import { RoomStatus } from '../state/types.js' */
/** @import { App } from '../tools/app.js' */

/** What is left to the holder of an old link. */
const WITH_OLD_LINK = {
  open: 'That keeps nobody out: the room is open, so anyone can still edit, with an old link too.',
  watch: 'Anyone can still look, with an old link too, but to edit they need a new one.',
  private: 'Whoever came by an old link is shut out until you send a new one.',
};
const ROLES_STAY = 'Anyone whose role a host has set keeps it.';
const EDITING = /** @type {const} */ ([
  ['all', 'Do everything'],
  ['play', 'Only play, grab, use sliders'],
]);

/** @param {App} app @param {HTMLElement} error */
function editingChoice({ session }, error) {
  let shown = '';
  const list = select(EDITING, 'all', async (editing) => {
    if (!(await showFailure(error, session.call('room.set_editing', { editing })))) list.value = shown;
  });
  const reach = el('p', { class: 'hint' });
  return {
    parts: [el('div', { class: 'row access' }, field('Editors may', list)), reach],
    /** @param {RoomStatus} status */
    show({ editing, copy }) {
      if (editing !== shown) list.value = shown = editing;
      setText(reach, copy ? 'A choice here is for this copy alone.' : 'It holds in pupils’ copies too.');
    },
  };
}

/** @param {App} app */
async function deleteQuestion({ session }) {
  const isCopy = Boolean(session.status?.copy);
  const question = `Delete this ${isCopy ? 'copy' : 'room'} and its saves, for everyone and for good?`;
  const { copies = [] } = isCopy ? {} : await session.call('room.copies').catch(() => ({}));
  if (copies.length === 0) return question;
  return `${question} The copies of it stay with their makers (${copies.length} in all). To delete those too, do that first under Class.`;
}

/** The room's access, what editors may do, its keys and its end, for a host. @param {App} app */
export function hostControls(app) {
  const { session } = app;
  const error = el('p', { class: 'error', role: 'alert' });
  const about = el('p', { class: 'hint' });
  const outcome = el('div', { class: 'outcome', role: 'status' });
  const access = select(ACCESS, 'open', async (chosen) => {
    if (!(await showFailure(error, session.call('room.set_access', { access: chosen })))) update(true);
  });
  const replaceKeys = async () => {
    const keys = await session.call('room.replace_keys');
    // A copy has no host link of its own.
    if (session.status?.copy) return fill(outcome, el('p', {}, `The keys are new. ${ROLES_STAY}`));
    rememberNewKeys(keys);
    await roomKeys.check(session);
    const left = WITH_OLD_LINK[session.status?.access ?? 'open'];
    const said = el('p', {}, 'Save your new host link: your other devices need it.');
    const buttons = saveButtons(app, (text) => setText(said, text));
    fill(
      outcome,
      el('p', {}, `The keys are new. ${left} ${ROLES_STAY}`),
      said,
      el('div', { class: 'row' }, ...buttons),
    );
    outcome.scrollIntoView({ block: 'nearest' });
  };
  const replace = button('Replace keys', ({ detail }) => detail < 2 && showFailure(error, replaceKeys()));
  const editing = editingChoice(app, error);
  const deleting = el('div', { class: 'stack' });
  const askToDelete = async () =>
    askFirst(deleting, await deleteQuestion(app), 'Delete', () =>
      showFailure(error, session.call('room.delete')),
    );
  deleting.append(el('div', {}, button('Delete this room', askToDelete, { class: 'button danger' })));
  const element = el(
    'div',
    { class: 'stack' },
    ...editing.parts,
    el('div', { class: 'row access' }, field('Access', access), replace),
    about,
    outcome,
    deleting,
    error,
  );

  let shown = '';
  function update(refused = false) {
    const { status } = session;
    element.hidden = status?.you.role !== 'host';
    if (element.hidden) fill(outcome);
    if (!status) return;
    editing.show(status);
    const hostLink = roomKeys.working.host
      ? 'Your other devices need the new host link.'
      : 'It also gives you a host link, which this browser lacks.';
    setText(
      about,
      `Replace keys ends the keys in all links so far. ${WITH_OLD_LINK[status.access]} ${ROLES_STAY} ${hostLink}`,
    );
    // Setting a list's value, even to the same, would disturb it while it is open.
    if (status.access === shown && !refused) return;
    access.value = shown = status.access;
    fill(outcome);
  }
  return { element, update };
}
