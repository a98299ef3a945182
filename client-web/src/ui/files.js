import { el } from './dom.js';
import { request } from './http.js';
import { notify } from './notices.js';
import { copyIn, pasteCopy } from './selection.js';
import { browserStorage } from './visitor.js';

/** @import { App } from '../tools/app.js' */

/** Nothing tells when the browser has read a download, so its URL is kept for ample time. */
const KEEP_DOWNLOAD_MS = 60_000;
/** A bracket, perhaps after a comment or a code fence. */
const LIKE_JSON = /^([[{]|(```|\/[/*])[^]*[[{])/;

/** @param {Pick<App, 'session'>} app @param {Blob} content @param {string} ending Follows the room's name. */
export function download({ session }, content, ending) {
  const href = URL.createObjectURL(content);
  el('a', { href, download: `${session.status?.room ?? 'weft'}${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

/** @param {App} app @param {string} route @param {string} ending */
export function downloadRoute(app, route, ending) {
  return app.attempt(request(route).then(async (response) => download(app, await response.blob(), ending)));
}

/** @param {App} app */
export function downloadPicture(app) {
  app.renderer.canvas.toBlob((picture) => picture && download(app, picture, '.png'));
}

/** The bytes go as they are, since the server knows every encoding. @param {App} app @param {File} file */
async function openFile(app, file) {
  if (!app.mayEdit()) return;
  const result = await app.attempt(
    request('scene', { method: 'PUT', body: file }).then((reply) => reply.json()),
  );
  if (result) notify([`Opened ${file.name}.`, ...(result.warnings ?? [])].join('\n'));
}

/** @param {App} app */
export function chooseFile(app) {
  const input = el('input', { type: 'file', accept: '.json,.txt,.phz,.phn,application/json' });
  input.addEventListener('change', () => input.files?.[0] && openFile(app, input.files[0]));
  input.click();
}

/** Spawns a copy, PData or `spawn` params, one or a list, and loads a pasted scene. @param {App} app @param {string} text */
async function paste(app, text) {
  if (!app.mayEdit()) return;
  const copy = copyIn(text);
  if (copy) return pasteCopy(app, copy, app.hovering?.at);
  // The server reads the text, so that it may be all that a file may be.
  const parsed = await app.command('scene.parse', { text });
  if (!parsed) return;
  if (!parsed.objects) {
    const result = await app.command('scene.load', { scene: text });
    if (result) notify(['Opened the pasted scene.', ...result.warnings].join('\n'));
    return;
  }
  await pasteCopy(app, parsed);
}

/** Pastes without a key: what this browser last copied, since reading the system's clipboard needs permission. @param {App} app */
export async function pasteKept(app) {
  const text =
    browserStorage.get('clipboard')?.text ?? (await navigator.clipboard?.readText().catch(() => ''));
  if (LIKE_JSON.test(text?.trim() ?? '')) paste(app, text);
  else app.emit('problem', 'Nothing to paste. Select something and copy it first.');
}

/** @param {App} app */
export function acceptDropsAndPastes(app) {
  const highlight = (/** @type {boolean} */ on) => document.body.classList.toggle('dropping', on);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    highlight(app.canEdit);
  });
  addEventListener('dragleave', (event) => event.relatedTarget || highlight(false));
  addEventListener('drop', (event) => {
    highlight(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openFile(app, file);
  });
  addEventListener('paste', (event) => {
    const { target, clipboardData } = /** @type {ClipboardEvent} */ (event);
    const text = clipboardData?.getData('text/plain').trim() ?? '';
    if (isTyping(target)) return;
    const kept = browserStorage.get('clipboard');
    if (LIKE_JSON.test(text)) paste(app, text);
    else if (kept && !(text && kept.inSystem)) paste(app, kept.text);
  });
}

/** Whether keys pressed here are text. @param {EventTarget | null} target */
export function isTyping(target) {
  if (target instanceof HTMLInputElement)
    return !['range', 'checkbox', 'color', 'radio'].includes(target.type);
  return target instanceof HTMLTextAreaElement;
}
