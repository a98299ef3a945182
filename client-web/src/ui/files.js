import { el } from './dom.js';
import { request } from './http.js';
import { notify } from './notices.js';

/** @import { Workbench } from '../tools/workbench.js' */

const KEEP_DOWNLOAD_MS = 60_000;
/** A bracket, perhaps after a comment or a code fence. */
const LIKE_JSON = /^([[{]|(```|\/[/*])[^]*[[{])/;

/** @param {Workbench} bench @param {Blob} content @param {string} ending Follows the room's name. */
export function download({ session }, content, ending) {
  const href = URL.createObjectURL(content);
  el('a', { href, download: `${session.status?.room ?? 'weft'}${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

/** @param {Workbench} bench @param {string} route @param {string} ending */
export function downloadRoute(bench, route, ending) {
  return bench.attempt(
    request(route).then(async (response) => download(bench, await response.blob(), ending)),
  );
}

/** @param {Workbench} bench */
export function downloadPicture(bench) {
  bench.renderer.canvas.toBlob((picture) => picture && download(bench, picture, '.png'));
}

/** The bytes go as they are, since the server knows every encoding. @param {Workbench} bench @param {File} file */
async function openFile(bench, file) {
  const result = await bench.attempt(
    request('scene', { method: 'PUT', body: file }).then((reply) => reply.json()),
  );
  if (result) notify([`Opened ${file.name}.`, ...(result.warnings ?? [])].join('\n'));
}

/** @param {Workbench} bench */
export function chooseFile(bench) {
  const input = el('input', { type: 'file', accept: '.json,.txt,application/json' });
  input.addEventListener('change', () => input.files?.[0] && openFile(bench, input.files[0]));
  input.click();
}

/** Spawns pasted PData or `spawn` params, one or a list, and loads a pasted scene. @param {Workbench} bench @param {string} text */
async function paste(bench, text) {
  // The server reads the text, so that it may be all that a file may be.
  const parsed = await bench.command('scene.parse', { text });
  if (!parsed) return;
  if (!parsed.objects) {
    const result = await bench.command('scene.load', { scene: text });
    if (result) notify(['Opened the pasted scene.', ...result.warnings].join('\n'));
    return;
  }
  const edit = bench.beginEdit();
  for (const params of parsed.objects) {
    const made = await edit('spawn', params);
    if (!made) return;
    bench.select({ id: made.id, point: 0 });
  }
}

/** @param {Workbench} bench */
export function acceptDropsAndPastes(bench) {
  const highlight = (/** @type {boolean} */ on) => document.body.classList.toggle('dropping', on);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener('dragleave', (event) => event.relatedTarget || highlight(false));
  addEventListener('drop', (event) => {
    highlight(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openFile(bench, file);
  });
  addEventListener('paste', (event) => {
    const { target, clipboardData } = /** @type {ClipboardEvent} */ (event);
    const text = clipboardData?.getData('text/plain').trim() ?? '';
    if (!isTyping(target) && LIKE_JSON.test(text)) paste(bench, text);
  });
}

/** Whether keys pressed here are text. @param {EventTarget | null} target */
export function isTyping(target) {
  if (target instanceof HTMLInputElement)
    return !['range', 'checkbox', 'color', 'radio'].includes(target.type);
  return target instanceof HTMLTextAreaElement;
}
