import { toHex } from '../render/color.js';
import { tint } from './cursors.js';
import { button, el, field, fill, select } from './dom.js';
import { ACCESS } from './new-room.js';
import { visitor } from './visitor.js';
import { iconButton, showFailure } from './widgets.js';

/** @import { Person } from '../state/types.js' */
/** @import { Workbench } from '../tools/workbench.js' */

const ROLES = { view: 'Viewer', edit: 'Editor', host: 'Host' };

/** @param {Person} person */
export function avatar({ name, color }) {
  return tint(
    el('span', { class: 'avatar', title: name, 'aria-hidden': 'true' }, [...name][0]?.toUpperCase()),
    color,
  );
}

/** Tells each room the name and colour that this browser's user chose. @param {Workbench} bench */
export function introduceSelf({ session }) {
  session.on('connection', (state) => {
    const person = visitor.preference('person');
    if (state === 'online' && person) session.notify('person.set', person);
  });
}

/** @param {Person} you @param {(method: string, params: object) => Promise<boolean>} call */
function selfForm(you, call) {
  const change = async (/** @type {object} */ changes) => {
    if (await call('person.set', changes))
      visitor.prefer('person', { ...visitor.preference('person'), ...changes });
  };
  /** @type {HTMLInputElement} */
  const name = el('input', {
    type: 'text',
    value: you.name,
    maxlength: 32,
    onchange: () => change({ name: name.value.trim() }),
  });
  /** @type {HTMLInputElement} */
  const color = el('input', {
    type: 'color',
    value: toHex(you.color),
    'aria-label': 'Your colour',
    onchange: () => change({ color: color.value }),
  });
  return el('div', { class: 'row' }, field('Your name', name), color);
}

/** Who is here, and the host's controls. @param {Workbench} bench @param {Person} self @param {() => void} onNewKeys */
export function peoplePanel({ session }, self, onNewKeys) {
  const error = el('p', { class: 'error', role: 'alert' });
  const list = el('ul', { class: 'list people' });
  const hostControls = el('div', { class: 'stack' });
  const call = (/** @type {string} */ method, /** @type {object} */ params) =>
    showFailure(error, session.call(method, params));

  /** @param {Person} each @param {Person} you */
  const row = (each, you) => {
    const { person, name, role } = each;
    const item = el(
      'li',
      {},
      avatar(each),
      el('span', { class: 'name' }, name, person === you.person && el('span', { class: 'hint' }, ' (you)')),
    );
    if (you.role !== 'host' || person === you.person) {
      item.append(el('span', { class: 'hint' }, role === 'none' ? '' : ROLES[role]));
    } else {
      const roles = select(Object.entries(ROLES), role, (chosen) =>
        call('room.set_role', { person, role: chosen }).then(update),
      );
      roles.setAttribute('aria-label', `Role of ${name}`);
      item.append(
        roles,
        iconButton('close', `Remove ${name}`, () => call('room.kick', { person })),
      );
    }
    return item;
  };
  const replaceKeys = async () => {
    visitor.keepKeys(await session.call('room.replace_keys'));
    if (visitor.key) await session.auth(visitor.key);
    onNewKeys();
  };

  function update() {
    if (!session.status) return;
    const { people, you, access, has_host } = session.status;
    keepingFocus(element, () => {
      fill(list, ...people.map((each) => row(each, you)));
      const accesses = select(ACCESS, access, (chosen) =>
        call('room.set_access', { access: chosen }).then(update),
      );
      accesses.setAttribute('aria-label', 'Access');
      const replace = button('Replace keys', () => showFailure(error, replaceKeys()), {
        title: 'Every link given out so far stops working',
      });
      fill(
        hostControls,
        you.role === 'host' && el('div', { class: 'row' }, field('Access', accesses), replace),
        !has_host &&
          el(
            'p',
            { class: 'hint' },
            'This room has no host, so anyone can change it. Make a new room to choose who may.',
          ),
      );
    });
  }
  const element = el(
    'div',
    { class: 'stack' },
    el('h3', {}, 'People here'),
    selfForm(self, call),
    list,
    hostControls,
    error,
  );
  update();
  return { element, update };
}

/** Rebuilds controls without throwing a keyboard user out of them. @param {HTMLElement} within @param {() => void} rebuild */
function keepingFocus(within, rebuild) {
  const label = within.contains(document.activeElement) && document.activeElement?.getAttribute('aria-label');
  rebuild();
  if (label)
    [...within.querySelectorAll('select')].find((each) => each.getAttribute('aria-label') === label)?.focus();
}
