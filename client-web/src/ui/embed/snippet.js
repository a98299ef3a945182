// Share's section with the HTML that shows this room on another site.
import { copyRow } from '../copy-row.js';
import { el, setText } from '../dom.js';
import { isLoopback, linksFor, linkText, VIEW_LINK } from '../links.js';

/** @import { RoomStatus } from '../../state/types.js' */
/** @import { App } from '../../tools/app.js' */

/** The default world at 16:9, with the transport under it, in a blog's column. */
const FRAME_SIZE = { width: 640, height: 410 };

const READERS = {
  open: 'The room is open, so every reader can edit it, and all share one world. To let them only look, use a room whose access is Watch.',
  play: 'Readers can play, pause and grab, and all share one world.',
  watch: 'Readers can look, but not edit.',
  private:
    'The room is private, so the code has its view key: whoever reads your page can look, but not edit.',
};
const NO_VIEW_KEY = 'The room is private, and embedding it takes a view key. Ask a host for the code.';

/** The browser writes the HTML, so all in it is escaped. @param {RoomStatus} status @param {URL} url */
function frameHtml({ room }, url) {
  const title = `Weft simulation: ${room}`;
  const frame = el('iframe', { src: url.href, title, ...FRAME_SIZE, loading: 'lazy' });
  frame.style.cssText = 'max-width: 100%; border-width: 0';
  // eslint-disable-next-line no-restricted-properties -- It is read, not set.
  return frame.outerHTML;
}

/** @param {RoomStatus} status @param {URL} url */
function sitesText({ origins }, url) {
  const sites =
    origins.length > 0
      ? `It works on ${new Intl.ListFormat('en-GB').format(origins)}. To add a site,`
      : 'No site may show it yet. To allow yours,';
  const isPlain = url.protocol === 'http:' && !isLoopback(url.hostname);
  return `${sites} start the server with --allow-origin and the site’s address.${isPlain ? ' A site on HTTPS needs this server on HTTPS too.' : ''}`;
}

/** @param {App} app @param {HTMLInputElement} address Holds what stands in for `localhost`. */
export function embedPanel({ session }, address) {
  /** @type {HTMLTextAreaElement} */
  const code = el('textarea', {
    class: 'mono',
    rows: 3,
    readonly: true,
    'aria-label': 'Embed code',
    onfocus: () => code.select(),
  });
  const copy = copyRow(code, 'Copy embed code', '');
  const readers = el('p');
  const sites = el('p', { class: 'hint' });
  const offer = el('div', { class: 'stack' }, code, sites, copy.element);

  function update() {
    const { status } = session;
    if (!status) return;
    const isPrivate = status.access === 'private';
    const key = isPrivate ? linksFor(status).find(({ name }) => name === VIEW_LINK)?.key : undefined;
    offer.hidden = isPrivate && !key;
    const rights = status.access === 'open' && status.editing === 'play' ? 'play' : status.access;
    setText(readers, offer.hidden ? NO_VIEW_KEY : READERS[rights]);
    readers.className = rights === 'open' ? 'card warn' : '';
    const url = new URL(linkText(status, key, address.value));
    url.search = 'embed';
    setText(sites, sitesText(status, url));
    const html = offer.hidden ? '' : frameHtml(status, url);
    if (html === code.value) return;
    code.value = html;
    copy.clear();
  }
  address.addEventListener('input', update);
  const heading = el('h3', {}, 'Embed in a web page');
  return { element: el('section', { class: 'stack embed-code' }, heading, readers, offer), update };
}
