import { explain } from '../state/refusals.js';
import { button, el, uniqueId } from './dom.js';
import { icon } from './icons.js';

/** @import { Attributes, Child } from './dom.js' */

/** A part of index.html. @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A button with an icon and its name. The class `bare` shows the name to screen readers alone, and `shrinks` does
 * that on a small screen.
 * @param {string | SVGElement} glyph An icon, or its name.
 * @param {string} label @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function iconButton(glyph, label, onclick, attributes = {}) {
  const all = {
    type: 'button',
    title: label,
    onclick,
    ...attributes,
    class: `button ${attributes.class ?? 'quiet bare'}`,
  };
  return el('button', all, typeof glyph === 'string' ? icon(glyph) : glyph, el('span', {}, label));
}

/** A link that looks like a button. @param {string} label @param {string} href */
export const linkButton = (label, href) => el('a', { class: 'button', href }, label);

/** @param {string} label @param {(on: boolean) => unknown} onChange */
export function toggle(label, onChange) {
  const input = el('input', { type: 'checkbox', class: 'switch', 'aria-label': label });
  input.addEventListener('change', () => onChange(input.checked));
  return input;
}

/** @param {string} title @param {...Child} children */
export function section(title, ...children) {
  return el('section', {}, el('h2', {}, title), ...children);
}

/** Shows a modal dialog, which leaves the document when it closes. @param {string} title @param {string} className @param {...Child} children */
export function openDialog(title, className, ...children) {
  for (const other of document.querySelectorAll('dialog')) other.close();
  const id = uniqueId();
  /** @type {HTMLDialogElement} */
  const dialog = el(
    'dialog',
    { class: className, 'aria-labelledby': id },
    el(
      'header',
      {},
      el('h2', { id }, title),
      iconButton('close', 'Close', () => dialog.close()),
    ),
    el('div', { class: 'dialog-body' }, ...children),
  );
  // The dialog has no padding, so a press on it is a press on the backdrop.
  dialog.addEventListener('pointerdown', (event) => event.target === dialog && dialog.close());
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A form that shows why its action failed, since a notice would lie behind its dialog. @param {() => Promise<unknown>} action @param {...Child} children */
export function form(action, ...children) {
  const error = el('p', { class: 'error', role: 'alert' });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    showFailure(error, action());
  };
  return el('form', { class: 'stack', onsubmit }, ...children, error);
}

/** @param {HTMLElement} place @param {Promise<unknown>} promise @returns {Promise<boolean>} Whether it succeeded. */
export async function showFailure(place, promise) {
  try {
    await promise;
    place.textContent = '';
    return true;
  } catch (error) {
    place.textContent = explain(error);
    return false;
  }
}

/**
 * Asks, under `place`, before something is lost for good. The second half of a double click is no answer.
 * @param {Element} place @param {string} question @param {string} verb @param {() => unknown} act
 */
export function askFirst(place, question, verb, act) {
  const answer = (/** @type {MouseEvent} */ { detail }) => {
    if (detail > 1) return;
    row.remove();
    act();
  };
  const cancel = button('Cancel', ({ detail }) => detail > 1 || row.remove());
  /** @type {HTMLElement} */
  const row = el(
    'div',
    { class: 'row question', role: 'alert' },
    el('span', { class: 'grows' }, question),
    button(verb, answer, { class: 'button danger' }),
    cancel,
  );
  place.closest('dialog')?.querySelector('.question')?.remove();
  place.append(row);
  cancel.focus();
}

/** Sends one value at a time, and of those that wait meanwhile only the last. @template T */
export class Latest {
  busy = false;
  /** @type {T[]} */
  #waiting = [];
  #send;
  #onIdle;

  /** @param {(value: T) => Promise<unknown>} send Never rejects. @param {() => void} [onIdle] */
  constructor(send, onIdle = () => {}) {
    this.#send = send;
    this.#onIdle = onIdle;
  }

  /** @param {T} value */
  async offer(value) {
    this.#waiting = [value];
    if (this.busy) return;
    this.busy = true;
    while (this.#waiting.length > 0) await this.#send(this.#waiting.splice(0)[0]);
    this.busy = false;
    this.#onIdle();
  }
}

/** Colours a slider's track up to its thumb. @param {HTMLInputElement} input */
export function paintTrack(input) {
  const [min, max] = [Number(input.min), Number(input.max)];
  input.style.setProperty('--share', `${max > min ? (input.valueAsNumber - min) / (max - min) : 1}`);
}
