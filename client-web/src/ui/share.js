import { button, el, field, fill, select } from './dom.js';
import { openNewRoom } from './new-room.js';
import { peoplePanel } from './people.js';
import { roomUrl, visitor } from './visitor.js';
import { iconButton, openDialog } from './widgets.js';

/** @import { RoomStatus } from '../state/types.js' */
/** @import { Workbench } from '../tools/workbench.js' */

const QUIET_ZONE = 4;
const MODULE_PX = 6;

/** @param {string} hostname */
const isLoopback = (hostname) =>
  /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);

/** The links that this person can give out, as a name and a key. @param {RoomStatus} status @returns {[string, string | undefined][]} */
function linksFor({ access, you, has_host }) {
  const { host_key, edit_key, view_key } = has_host && you.role === 'host' ? visitor.keys : {};
  /** @type {[unknown, string, string | undefined][]} */
  const all = [
    [access === 'open', 'Room link', undefined],
    [access === 'watch' || (access === 'private' && view_key), 'View link', view_key],
    [access !== 'open' && edit_key, 'Edit link', edit_key],
    [host_key, 'Host link', host_key],
    [has_host && !host_key && visitor.key, 'The link you came by', visitor.key],
  ];
  const links = all.filter(([offered]) => offered);
  return links.length > 0 ? links.map(([, name, key]) => [name, key]) : [['Room link', undefined]];
}

/** This room as others reach it. @param {string} address What the user typed, or a base URL. @param {string} room */
function roomAt(address, room) {
  try {
    const hasScheme = address.includes('://');
    const base = new URL(hasScheme ? address : `${location.protocol}//${address}`);
    if (!hasScheme) base.port ||= location.port;
    return new URL(`${base.pathname.replace(/\/$/, '')}/r/${room}/`, base).href;
  } catch {
    return roomUrl().href;
  }
}

/** Plain HTTP has no clipboard interface, but the older way still works there. @param {HTMLInputElement} input */
async function copy(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    return document.execCommand('copy');
  }
}

/** @param {HTMLCanvasElement} canvas @param {{size: number, rows: string[]} | undefined} code */
function drawQr(canvas, code) {
  canvas.hidden = !code;
  if (!code) return;
  canvas.width = canvas.height = (code.size + 2 * QUIET_ZONE) * MODULE_PX;
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  ctx.fillStyle = '#fff';
  ctx.fillRect(0, 0, canvas.width, canvas.height);
  ctx.fillStyle = '#000';
  ctx.scale(MODULE_PX, MODULE_PX);
  code.rows.forEach((row, y) =>
    [...row].forEach((bit, x) => bit === '1' && ctx.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1)),
  );
}

/** @param {string[]} urls @param {HTMLInputElement} address */
function localWarning(urls, address) {
  const advice =
    urls.length > 0
      ? 'The link below uses this computer’s address on the network instead.'
      : 'Start the server with --bind 0.0.0.0, and enter this computer’s LAN address here.';
  return el(
    'div',
    { class: 'card warn stack' },
    el('p', {}, `A link to localhost reaches nobody else. ${advice}`),
    field('LAN address', address),
    el('datalist', { id: 'addresses' }, ...urls.map((value) => el('option', { value }))),
  );
}

/** @param {Workbench} bench @param {RoomStatus} opened The room as it was when the dialog opened. */
function linkPanel({ session }, opened) {
  const local = isLoopback(location.hostname);
  const urls = opened.urls.filter((url) => !isLoopback(new URL(url).hostname));
  const value = urls[0] ?? visitor.preference('address') ?? '';
  const address = el('input', { type: 'text', list: 'addresses', placeholder: '192.168.1.20', value });
  /** @type {HTMLInputElement} */
  const link = el('input', {
    type: 'text',
    readonly: true,
    'aria-label': 'Link',
    onfocus: () => link.select(),
  });
  const qr = el('canvas', { class: 'qr', role: 'img', 'aria-label': 'QR code of the link' });
  const kinds = select([], '', () => update());
  kinds.setAttribute('aria-label', 'Kind of link');
  const copied = el('span', { class: 'hint', role: 'status' });
  const copyLink = async () => (copied.textContent = (await copy(link)) ? 'Copied' : 'Press Ctrl+C to copy');

  async function update() {
    const status = session.status ?? opened;
    const links = linksFor(status);
    const [name, key] = links.find(([each]) => each === kinds.value) ?? links[0];
    fill(kinds, ...links.map(([each]) => el('option', {}, each)));
    Object.assign(kinds, { value: name, hidden: links.length < 2 });
    const base = local && address.value.trim() ? roomAt(address.value.trim(), status.room) : roomUrl().href;
    const text = key ? `${base}#key=${encodeURIComponent(key)}` : base;
    if (text === link.value) return;
    link.value = text;
    copied.textContent = '';
    const code = await session.call('share.qr', { text }).catch(() => undefined);
    if (text === link.value) drawQr(qr, code);
  }
  address.addEventListener('input', () => {
    visitor.prefer('address', address.value);
    update();
  });
  update();
  const copyRow = el(
    'div',
    { class: 'row' },
    iconButton('copy', 'Copy link', copyLink, { class: 'primary' }),
    copied,
  );
  const scan = el(
    'p',
    { class: 'hint' },
    'Scan the code or send the link. Everyone who opens it shares this world.',
  );
  const element = el(
    'div',
    { class: 'stack' },
    local && localWarning(urls, address),
    el('div', { class: 'share' }, qr, el('div', { class: 'stack' }, scan, kinds, link, copyRow)),
  );
  return { element, update };
}

/** @param {Workbench} bench */
export function openShare(bench) {
  const { status } = bench.session;
  if (!status) return;
  const links = linkPanel(bench, status);
  const people = peoplePanel(bench, status.you, links.update);
  const stopListening = bench.session.on('status', (changed) => {
    if (!['people', 'you', 'access', 'has_host'].some((name) => name in changed)) return;
    links.update();
    people.update();
  });
  const dialog = openDialog(
    'Share this room',
    '',
    links.element,
    people.element,
    el('div', {}, button('New room', openNewRoom)),
  );
  dialog.addEventListener('close', stopListening);
}
