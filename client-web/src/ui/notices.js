import { explain, ONLY_PLAY } from '../state/refusals.js';
import { button, el, fill } from './dom.js';
import { part } from './widgets.js';

/** @import { App } from '../tools/app.js' */

const MAX_NOTICES = 3;
const OFFER_MS = 20_000;

/**
 * Shows a passing message. A repeat takes the place of the one before. One with a button stays longer.
 * @param {string} text @param {[label: string, act: () => unknown]} [action]
 */
export function notify(text, tone = '', action = undefined) {
  const list = part('notices');
  for (const shown of list.children) if (shown.firstChild?.textContent === text) shown.remove();
  const notice = list.appendChild(el('p', { class: `notice ${tone}` }, text));
  if (action) {
    notice.append(
      button(action[0], () => {
        notice.remove();
        action[1]();
      }),
    );
  }
  if (list.children.length > MAX_NOTICES) list.firstElementChild?.remove();
  setTimeout(() => notice.remove(), action ? OFFER_MS : 3000 + 45 * text.length);
  return notice;
}

/** The line that says why controls near it are disabled, for an editor who may only play. @param {App} app */
export const onlyPlayLine = (app) => el('p', { class: 'hint', hidden: !app.onlyPlays }, ONLY_PLAY);

/** The states that last, each with its tone. @param {App} app @returns {[string, string][]} */
function conditions({ session: { status, connection }, canPlay, onlyPlays }) {
  if (connection === 'reconnecting') return [['Connection lost. Trying again…', 'bad']];
  if (connection !== 'online' || !status) return [];
  /** @type {[boolean, string, string][]} */
  const all = [
    [status.paused, 'Paused', ''],
    [Boolean(status.halted), explain({ message: status.halted ?? '' }), 'bad'],
    [!canPlay, 'View only', ''],
    [onlyPlays, 'Play only', ''],
    [status.storage === 'off', 'Not being saved', 'warn'],
    [status.slow, 'This room is running slow', 'warn'],
    [status.storage === 'down', 'Storage is away, so edits are refused until it is back', 'bad'],
  ];
  return all.filter(([holds]) => holds).map(([, text, tone]) => [text, tone]);
}

/** @param {App} app */
export function mountNotices(app) {
  const { session } = app;
  let shown = '';
  const update = () => {
    const now = conditions(app);
    if (shown === `${now}`) return;
    shown = `${now}`;
    fill(part('conditions'), ...now.map(([text, tone]) => el('span', { class: `badge ${tone}` }, text)));
  };
  session.on('status', update);
  session.on('connection', update);
  app.on('problem', (message) => notify(message, 'bad'));
  session.on('event', (event) => {
    if (event.type === 'formula') notify(`Particle ${event.id}: ${event.name || 'an event fired'}`);
    if (event.type === 'tap_stopped') notify(explain(event));
    if (event.type === 'formula_error')
      notify(`Object ${event.id}: ${event.message ?? 'a formula is not finite'}`, 'bad');
  });
}
