// A link with its QR code, and a choice of links if there are several.
import { copyRow } from './copy-row.js';
import { el, field, fill, select, setText } from './dom.js';
import { noteHostLinkSaved } from './host-link.js';
import { HOST_LINK, isLoopback, linkText, networkAddress, networkUrls } from './links.js';
import { visitor } from './visitor.js';

/** @import { Session } from '../state/session.js' */
/** @import { RoomStatus } from '../state/types.js' */
/** @import { Link } from './links.js' */

/** The blank margin that a QR code needs, in modules. */
const QUIET_ZONE = 4;
const MODULE_PX = 6;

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

/**
 * @param {Session} session @param {RoomStatus} opened The room that the links lead to.
 * @param {() => Link[]} offered @param {(name: string) => void} [onShow] Gets the name of the link, at each update.
 */
export function linkPanel(session, opened, offered, onShow) {
  const value = networkAddress(opened);
  const address = el('input', { type: 'text', list: 'addresses', placeholder: '192.168.1.20', value });
  /** @type {HTMLInputElement} */
  const link = el('input', {
    type: 'text',
    readonly: true,
    'aria-label': 'Link',
    onfocus: () => link.select(),
  });
  const qr = el('canvas', { class: 'qr', role: 'img', 'aria-label': 'QR code of the link' });
  const caption = el('figcaption');
  const gives = el('p', { class: 'gives', 'aria-live': 'polite' });
  let chosen = '';
  const choose = (/** @type {string} */ name) => {
    chosen = name;
    update();
  };
  const linkChoice = select([], '', choose);
  linkChoice.setAttribute('aria-label', 'Kind of link');
  const copy = copyRow(
    link,
    'Copy link',
    'primary',
    () => linkChoice.value === HOST_LINK && noteHostLinkSaved(),
  );
  const share = el(
    'div',
    { class: 'share' },
    el('figure', {}, qr, caption),
    el('div', { class: 'stack' }, linkChoice, gives, link, copy.element),
  );

  async function update() {
    const links = offered();
    const names = links.map(({ name }) => name);
    const { name, key, route, gives: what } = links[names.indexOf(chosen)] ?? links[0];
    if (linkChoice.textContent !== names.join(''))
      fill(linkChoice, ...names.map((each) => el('option', {}, each)));
    if (linkChoice.value !== name) linkChoice.value = name;
    linkChoice.hidden = links.length < 2;
    onShow?.(name);
    share.classList.toggle('secret', name === HOST_LINK);
    setText(caption, name === HOST_LINK ? 'Host link: for you alone' : name);
    setText(gives, what);
    const text = linkText(opened, key, address.value, route);
    if (text === link.value) return;
    link.value = text;
    copy.clear();
    // The last link's code must not stand under this link's name.
    qr.getContext('2d')?.clearRect(0, 0, qr.width, qr.height);
    const code = await session.call('share.qr', { text }).catch(() => undefined);
    if (text === link.value) drawQr(qr, code);
  }
  address.addEventListener('input', () => {
    visitor.prefer('address', address.value);
    update();
  });
  const warning = isLoopback(location.hostname) && localWarning(networkUrls(opened), address);
  return { element: el('div', { class: 'stack' }, warning, share), update, choose, address };
}
