import { ONLY_PLAY } from '../state/refusals.js';
import { toHex } from '../canvas/color.js';
import { FORBIDDEN } from '../wire/connection.js';
import { tint } from './cursors.js';
import { button, el, field, fill, select, setText } from './dom.js';
import { notify } from './notices.js';
import { visitor } from './visitor.js';
import { iconButton, showFailure } from './widgets.js';

/** @import { Person } from '../state/types.js' */
/** @import { App } from '../tools/app.js' */

const ROLES = { view: 'Viewer', edit: 'Editor', host: 'Host' };

/** @param {Person} person */
export function avatar({ name, color }) {
  return tint(
    el('span', { class: 'avatar', title: name, 'aria-hidden': 'true' }, [...name][0]?.toUpperCase()),
    color,
  );
}

/** Tells each room the name and colour that this browser's user chose. @param {App} app */
export function introduceSelf({ session }) {
  session.on('connection', (state) => {
    const person = visitor.preference('person');
    if (state === 'online' && person) session.notify('person.set', person);
  });
}

/** Tells this person when what they may do changes. @param {App} app */
export function announceRole(app) {
  /** @type {Record<string, string>} */
  const news = {
    view: 'You can now only look.',
    play: ONLY_PLAY,
    edit: 'You can now edit.',
    host: 'You are now a host.',
  };
  let before = 'none';
  app.on('rights', () => {
    const now = app.onlyPlays ? 'play' : (app.session.status?.you.role ?? 'none');
    if (now !== before && before !== 'none' && now in news) notify(news[now]);
    before = now;
  });
}

/** @param {Person} you @param {(changes: object) => Promise<boolean>} send */
function selfForm(you, send) {
  const change = async (/** @type {object} */ changes) => {
    if (!(await send(changes))) return;
    you = { ...you, ...changes };
    visitor.prefer('person', { ...visitor.preference('person'), ...changes });
  };
  /** @type {HTMLInputElement} */
  const name = el('input', {
    type: 'text',
    value: you.name,
    onchange: () => (name.value.trim() ? change({ name: name.value.trim() }) : (name.value = you.name)),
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

/** What a removal or a demotion cannot prevent, since the server knows a person only by their browser. */
const ELSEWHERE = {
  open: 'The room is open, so in another browser or a private window they can edit again. To stop that, set the access to Watch or Private.',
  watch:
    'In another browser or a private window they can still look, and edit if they have an edit link. To keep someone out, set the access to Private and replace the keys.',
  private:
    'In another browser or a private window their link still works. To end that, replace the keys too.',
};
const ABILITIES = {
  none: 'is removed',
  view: 'can now only look',
  edit: 'can now edit',
  host: 'is now a host',
};

/** @typedef {(method: string, params: {person: number, role?: string}) => Promise<void>} ChangeRole */

/** One person's line. It is changed in place, since a list of roles that left the page would close. @param {number} person @param {ChangeRole} change */
function personRow(person, change) {
  const [face, name, note, controls] = ['', 'name', 'hint', 'row'].map((name) => el('span', { class: name }));
  const item = el('li', {}, face, name, note, controls);
  const roles = select(Object.entries(ROLES), 'view', async (role) => {
    await change('room.set_role', { person, role }).catch(() => (roles.value = shown.role));
  });
  // The second click of a double click would land on the button that undoes the first.
  const onClick = (/** @type {string} */ method) => (/** @type {MouseEvent} */ event) =>
    event.detail < 2 && change(method, { person }).catch(() => {});
  const remove = iconButton('close', 'Remove', onClick('room.kick'));
  const readmit = button('Let back in', onClick('room.readmit'));
  const shown = { role: '', controls: /** @type {HTMLElement | undefined} */ (undefined) };

  /** @param {Person} each @param {Person} you @param {boolean} away */
  function update(each, you, away) {
    const isYou = person === you.person;
    const managed = you.role === 'host' && !isYou;
    fill(face, avatar(each));
    setText(name, isYou ? `${each.name} (you)` : each.name);
    setText(note, each.role === 'none' ? 'Removed' : away ? 'Away' : managed ? '' : ROLES[each.role]);
    roles.setAttribute('aria-label', `Role of ${each.name}`);
    remove.setAttribute('aria-label', (remove.title = `Remove ${each.name}`));
    readmit.setAttribute('aria-label', `Let back in: ${each.name}`);
    if (shown.role !== each.role) roles.value = shown.role = each.role;
    const wanted = !managed ? [] : each.role === 'none' ? [readmit] : [roles, remove];
    if (wanted[0] === shown.controls) return;
    const focused = controls.contains(document.activeElement);
    fill(controls, ...wanted);
    shown.controls = wanted[0];
    if (focused) wanted.at(-1)?.focus();
  }
  return { item, update };
}

/** Who is here; for a host also who was given a role and is away or removed. @param {App} app @param {Person} self */
export function peoplePanel({ session }, self) {
  const error = el('p', { class: 'error', role: 'alert' });
  const outcome = el('p', { class: 'outcome', role: 'status' });
  const about = el('p', { class: 'hint' });
  const list = el('ul', { class: 'list people' });
  /** @type {Map<number, ReturnType<typeof personRow>>} */
  const rows = new Map();
  /** @type {Person[]} */
  let appointed = [];
  let reading = 0;
  let advice = '';
  const elsewhere = () => ELSEWHERE[session.status?.access ?? 'open'];

  /** @type {ChangeRole} */
  async function change(method, params) {
    const before = session.status?.people.find(({ person }) => person === params.person);
    setText(outcome, '');
    const request = session.call(method, params).catch((refusal) => {
      if (refusal.code !== FORBIDDEN || session.status?.you.role !== 'host') throw refusal;
      const who = before?.name ?? 'This person';
      throw new Error(
        /admin/.test(refusal.message)
          ? `${who} is this server’s admin, and so a host in every room.`
          : `${who} came by the host link, and stays a host until you replace the keys.`,
      );
    });
    await showFailure(error, request);
    /** @type {Person} */
    const { name, role } = await request;
    const lost = role === 'none' || (role === 'view' && method === 'room.set_role');
    const back = method === 'room.readmit' ? 'is let back in, and ' : '';
    const rest = lost ? `, in every tab of their browser. ${elsewhere()}` : '.';
    setText(outcome, `${name} ${back}${ABILITIES[role]}${rest}`);
    update();
    outcome.scrollIntoView({ block: 'nearest' });
  }

  function update() {
    if (!session.status) return;
    const { people, you, has_host } = session.status;
    const isHost = you.role === 'host';
    if (!isHost || advice !== elsewhere()) setText(outcome, '');
    advice = elsewhere();
    const known = new Map([...(isHost ? appointed : []), ...people].map((each) => [each.person, each]));
    for (const [person, { item }] of rows) {
      // Someone who has just been removed is about to be listed again.
      if (known.has(person) || reading > 0) continue;
      item.remove();
      rows.delete(person);
    }
    for (const each of known.values()) {
      const row = rows.get(each.person) ?? personRow(each.person, change);
      if (!rows.has(each.person)) {
        const next = Math.min(...[...rows.keys()].filter((person) => person > each.person));
        list.insertBefore(row.item, rows.get(next)?.item ?? null);
        rows.set(each.person, row);
      }
      row.update(each, you, !people.includes(each));
    }
    const hostless = 'This room has no host, so anyone can change it. Make a new room to choose who may.';
    const forHost = `A role or a removal holds for one person’s browser. ${elsewhere()}`;
    setText(about, isHost ? forHost : has_host ? '' : hostless);
    about.hidden = !!outcome.textContent?.endsWith(elsewhere());
  }

  async function readRoles() {
    if (session.status?.you.role !== 'host') return;
    reading++;
    appointed = (await session.call('room.get_roles').catch(() => ({ people: appointed }))).people;
    reading--;
    update();
  }

  const element = el(
    'div',
    { class: 'stack' },
    el('h3', {}, 'People here'),
    selfForm(self, (params) => showFailure(error, session.call('person.set', params))),
    list,
    outcome,
    error,
    about,
  );
  return { element, update, readRoles };
}
