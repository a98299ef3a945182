// The host's page of a lesson's copies.
import { FORBIDDEN } from '../../wire/connection.js';
import { button, el, fill, setText } from '../dom.js';
import { sceneTitle } from '../scenes.js';
import { roomUrl } from '../visitor.js';
import { linkButton, toggle } from '../widgets.js';
import { ClassActions, countedCopies } from './actions.js';
import { overviewUrl } from './addresses.js';
import { CopyGrid } from './copy-grid.js';
import { lessonWarnings } from './lesson-warnings.js';
import { LiveThumbnails } from './live-thumbnails.js';

/** @import { Session } from '../../state/session.js' */
/** @import { RpcError } from '../../wire/connection.js' */

/** A pupil who has just joined is soon on the screen, and the list costs little. */
const REFRESH_MS = 2000;

const NOT_HOST = 'Only the lesson’s host can see its class. Open the host link in this browser first.';
/** @type {Record<string, string>} */
const CLOSED = {
  locked: NOT_HOST,
  removed: NOT_HOST,
  reserved: 'There is no such lesson.',
  deleted: 'This lesson was deleted. Each copy now belongs to the pupil who made it.',
};

/** The buttons, which act on the selected copies or else on all. @param {CopyGrid} grid @param {ClassActions} actions */
function copyButtons(grid, actions) {
  const act = (/** @type {'send' | 'delete'} */ action) => {
    const { selected, copies } = grid;
    return actions[action](selected.length > 0 ? selected : copies, selected.length === 0);
  };
  const send = button('', () => act('send'));
  const remove = button('', () => act('delete'), { class: 'button danger' });
  const plots = button('Download all plots', async () => {
    plots.disabled = true;
    await actions.downloadPlots(grid.copies);
    plots.disabled = false;
  });
  const element = el('fieldset', { class: 'row' }, send, plots, remove);
  const update = () => {
    const count = grid.selected.length;
    setText(send, count > 0 ? `Send the lesson to ${count}` : 'Send the lesson');
    setText(remove, count > 0 ? `Delete ${count}` : 'Delete all');
    element.toggleAttribute('disabled', grid.copies.length === 0);
  };
  grid.element.addEventListener('change', update);
  return { element, update };
}

/** @param {HTMLElement} page @param {Session} session The lesson's. */
export function mountOverview(page, session) {
  const [title, count] = [el('h1', {}, 'Class'), el('p', { class: 'hint' })];
  const problem = el('p', { class: 'card warn', role: 'alert' });
  const outcome = el('p', { class: 'outcome', role: 'status' });
  const thumbnails = new LiveThumbnails();
  const actions = new ClassActions(session, outcome, () => refreshAll());
  const grid = new CopyGrid(thumbnails, actions);
  const buttons = copyButtons(grid, actions);
  const warnings = lessonWarnings(session);
  const sharing = 'Pupils see each other’s copies';
  const shared = toggle(sharing, (on) => actions.set('copies.set', { shared: on }));
  const empty = el(
    'p',
    { class: 'empty' },
    'No copies yet. Give your pupils the class link, and each appears here.',
  );
  const classLink = button('Class link', () => actions.showClassLink(), { class: 'button primary' });
  const forHost = el(
    'div',
    { class: 'stack', hidden: true },
    el(
      'div',
      { class: 'row actions' },
      classLink,
      buttons.element,
      el('label', { class: 'row' }, shared, sharing),
    ),
    warnings.element,
    outcome,
    empty,
    grid.element,
  );
  const logo = el('img', { src: 'icon.svg', alt: '' });
  const heading = el(
    'header',
    { class: 'row' },
    logo,
    el('div', { class: 'grows' }, title, count),
    linkButton('Open the lesson', roomUrl().href),
  );
  fill(page, heading, problem, forHost);

  /** @param {string} why */
  function shutOut(why) {
    setText(problem, why);
    setText(count, '');
    forHost.toggleAttribute('hidden', true);
    grid.show([]);
  }

  async function refresh() {
    if (document.hidden || session.connection !== 'online') return;
    try {
      const result = await session.call('room.copies');
      thumbnails.budget.spend(JSON.stringify(result).length);
      grid.show(result.copies);
      buttons.update();
      shared.checked = result.shared;
      setText(problem, '');
      setText(count, `${session.status?.room} · ${countedCopies(result.copies.length)}`);
      empty.toggleAttribute('hidden', result.copies.length > 0);
      forHost.toggleAttribute('hidden', false);
    } catch (error) {
      // Any other failure passes, or shows as a lost connection.
      if (/** @type {RpcError} */ (error).code !== FORBIDDEN) return;
      shutOut(
        session.status?.has_host ? NOT_HOST : 'This room has no host, so it keeps no list of its copies.',
      );
    }
  }

  /** The lesson may have been edited in another tab. */
  function refreshAll() {
    refresh();
    if (!document.hidden) warnings.update();
  }

  session.on('status', () => {
    if (session.status?.copy) location.replace(overviewUrl(session.status.copy.lesson));
    setText(title, sceneTitle(session.status?.scene ?? '') || 'Class');
    document.title = `Class · ${session.status?.room} · Weft`;
  });
  session.on('connection', (state) => {
    if (state in CLOSED) shutOut(CLOSED[state]);
    else if (state === 'reconnecting') setText(problem, 'Connection lost. Trying again…');
    else refreshAll();
  });
  document.addEventListener('visibilitychange', refreshAll);
  setInterval(refresh, REFRESH_MS);
}
