// Locked objects, which only a host may change.
import { RpcError } from '../wire/connection.js';
import { button, el, field } from './dom.js';
import { request } from './http.js';
import { askFirst, toggle } from './widgets.js';

/** @import { Fields } from '../core/types.js' */
/** @import { App } from '../tools/app.js' */

/** Enough for any lesson, and well within what a server takes in one batch. */
const BATCH_CALLS = 1000;

/** @param {App} app @param {Fields} object */
export const mayChange = (app, { id }) => app.canEdit && !app.isBarred(id);

/** @param {App} app @param {Element} place Where to ask, if nobody could unlock it again. @param {() => unknown} lock */
function lockOrAsk({ session }, place, lock) {
  if (session.status?.has_host) return lock();
  const warning = 'This room has no host, so nobody could unlock it here. A fork has you as its host.';
  place.querySelector('.question')?.remove();
  return askFirst(place, warning, 'Lock anyway', lock);
}

/** The inspector's switch, and the reason why its fields are disabled. @param {App} app @param {Fields} object */
export function lockSwitch(app, object) {
  const set = (/** @type {boolean} */ locked) => app.command('object.set', { id: object.id, locked });
  const input = toggle('Locked', async (on) => {
    if (!(await (on ? lockOrAsk(app, element, () => set(true)) : set(false)))) input.checked = !on;
  });
  /** @type {HTMLElement} */
  const element = el(
    'div',
    { class: 'lock', title: 'Only a host may change, move or remove what is locked.' },
    field('Locked', input),
  );
  const why = app.session.status?.has_host
    ? 'This is locked. Only the host can change it.'
    : 'This is locked, and the room has no host to unlock it. A fork has you as its host.';
  return {
    element,
    reason: app.isBarred(object.id) && el('p', { class: 'hint locked' }, why),
    show: (/** @type {Fields} */ { locked }) => (input.checked = locked),
  };
}

/** In a batch, which is one write to the store. @param {number[]} ids @param {Fields} changes */
async function setEach(ids, changes) {
  const calls = ids.map((id) => ({ jsonrpc: '2.0', id, method: 'object.set', params: { id, ...changes } }));
  while (calls.length > 0) {
    const body = JSON.stringify(calls.splice(0, BATCH_CALLS));
    const replies = await (await request('rpc', { method: 'POST', body })).json();
    const refused = [replies].flat().find(({ error }) => error);
    if (refused) throw new RpcError(refused.error);
  }
}

/** Buttons that lock or unlock every object, as one step to undo. @param {App} app */
export function lockAll(app) {
  const { session } = app;
  const setAll = async (/** @type {boolean} */ locked) => {
    const { gesture } = app.beginEdit();
    const already = new Set(session.status?.locked);
    const ids = [...(session.latest?.objects.keys() ?? [])].filter((id) => already.has(id) !== locked);
    await app.attempt(setEach(ids, { locked, gesture }));
  };
  const unlock = button('Unlock all', () => setAll(false));
  const count = el('span', { class: 'hint' });
  /** @type {HTMLElement} */
  const element = el(
    'div',
    {},
    el(
      'div',
      { class: 'row' },
      button('Lock all', () => lockOrAsk(app, element, () => setAll(true))),
      unlock,
      count,
    ),
  );
  const update = () => {
    const { length } = session.status?.locked ?? [];
    unlock.disabled = length === 0 || session.status?.you.role !== 'host';
    count.textContent = `${length} locked`;
  };
  return { element, update };
}
