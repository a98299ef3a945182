import { button, el, fill } from './dom.js';
import { request } from './http.js';
import { openNewRoom } from './new-room.js';
import { notify } from './notices.js';
import { visitor } from './visitor.js';
import { form, part } from './widgets.js';

/** @import { Workbench } from '../tools/workbench.js' */

const PATIENCE_MS = 2500;

/** A browser hides why a socket was refused, but the same refusal over HTTP can be read. @param {Workbench} bench @param {HTMLElement} gate */
function explainRefusal({ session }, gate) {
  const timer = setInterval(async () => {
    if (session.connection !== 'connecting') return clearInterval(timer);
    const reason = await request('state').then(
      () => '',
      (error) => error.message,
    );
    if (!reason || session.connection !== 'connecting') return;
    gate.hidden = false;
    fill(gate, el('h2', {}, 'This room cannot be opened now'), el('p', { class: 'hint' }, reason));
  }, PATIENCE_MS);
}

/** Takes keys from links, and stands in for the world when this person may not see it. @param {Workbench} bench */
export function mountGate(bench) {
  const { session } = bench;
  const gate = part('gate');
  const input = el('input', {
    type: 'password',
    required: true,
    autocomplete: 'off',
    'aria-label': 'Key or link',
    placeholder: 'Paste a key or a link',
  });
  const unlock = async () => {
    const key = decodeURIComponent(input.value.trim().replace(/^.*#key=/, ''));
    await session.auth(key);
    visitor.useKey(key);
  };
  const ownRoom = () =>
    el('div', {}, button('Make a room of your own', openNewRoom, { class: 'button quiet' }));
  /** @type {Record<string, () => Node[]>} */
  const pages = {
    locked: () => [
      el('h2', {}, 'This room is private'),
      el(
        'p',
        { class: 'hint' },
        visitor.key ? 'Your key does not open it. Ask its host for a new link.' : 'Ask its host for a link.',
      ),
      form(unlock, el('div', { class: 'row' }, input, el('button', { class: 'button primary' }, 'Enter'))),
      ownRoom(),
    ],
    removed: () => [el('h2', {}, 'The host removed you from this room'), ownRoom()],
  };
  session.on('connection', (state) => {
    document.body.classList.toggle('shut-out', state in pages);
    gate.hidden = !(state in pages);
    fill(gate, ...(pages[state]?.() ?? []));
  });
  explainRefusal(bench, gate);
  session.on('key-refused', () => notify('The key in your link does not fit this room.', 'bad'));
  addEventListener('hashchange', async () => {
    const key = visitor.takeKeyFromLink();
    if (key && (await bench.attempt(session.auth(key)))) notify('Your key was accepted.');
  });
}
