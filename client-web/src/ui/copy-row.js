import { copyText } from './clipboard.js';
import { el } from './dom.js';
import { iconButton } from './widgets.js';

/**
 * A button that copies a box's text, and the word of how that went. `clear` is for when the text changes.
 * @param {HTMLInputElement | HTMLTextAreaElement} box @param {string} label @param {string} className
 * @param {() => unknown} [onCopied]
 */
export function copyRow(box, label, className, onCopied) {
  const copied = el('span', { class: 'hint', role: 'status' });
  const copy = async () => {
    const done = await copyText(box.value);
    if (done) onCopied?.();
    else box.select();
    copied.textContent = done ? 'Copied' : 'Press Ctrl+C to copy';
  };
  const element = el('div', { class: 'row' }, iconButton('copy', label, copy, { class: className }), copied);
  return { element, clear: () => (copied.textContent = '') };
}
