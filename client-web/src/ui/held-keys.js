// The keys that work the world's motors and forces: from the keyboard, and as buttons to hold.
import { objectsOf } from '../core/world.js';
import { KINDS } from '../kinds/index.js';
import { arrange, el } from './dom.js';
import { isTyping } from './files.js';
import { words } from './format.js';
import { part } from './widgets.js';

/** @import { Snapshot } from '../core/types.js' */
/** @import { App } from '../tools/app.js' */

/** More would cover the world. The rest still work from a keyboard. */
const MOST_BUTTONS = 12;
/** @type {Record<string, string>} */
const SIGNS = { arrowleft: '←', arrowright: '→', arrowup: '↑', arrowdown: '↓' };

/** As the server spells it. @param {KeyboardEvent} event */
const nameOf = ({ key = '' }) => (key === ' ' ? 'space' : key.toLowerCase());

/** @param {Snapshot} snapshot @returns {string[]} */
const keysOf = (snapshot) => [
  ...new Set(KINDS.flatMap(({ name, keys }) => (keys ? objectsOf(snapshot, name).flatMap(keys) : []))),
];

/** It must listen before the shortcuts do. @param {App} app */
export function mountHeldKeys(app) {
  const { session } = app;
  /** The key that each finger or key of this keyboard holds. @type {Map<string | number, string>} */
  const held = new Map();
  /** @type {Map<string, HTMLButtonElement>} */
  let buttons = new Map();
  /** @type {Snapshot['objects'] | undefined} */
  let seenObjects;
  let seenEpoch = -1;
  let sent = '[]';

  const send = () => {
    const keys = [...new Set(held.values())].sort();
    for (const [key, button] of buttons) button.ariaPressed = String(keys.includes(key));
    if (JSON.stringify(keys) === sent) return;
    sent = JSON.stringify(keys);
    session.notify('keyboard.set', { keys });
  };
  const press = (/** @type {string | number} */ holder, /** @type {string} */ key) => {
    held.set(holder, key);
    send();
  };
  const release = (/** @type {string | number} */ holder) => held.delete(holder) && send();
  const releaseAll = () => {
    held.clear();
    send();
  };

  const buttonFor = (/** @type {string} */ key) => {
    const isEnter = (/** @type {KeyboardEvent} */ event) => event.key === 'Enter';
    const attributes = {
      type: 'button',
      class: 'button',
      'aria-label': `Hold ${words(key.replace(/^arrow/, 'arrow '))}`,
      'aria-pressed': 'false',
      onpointerdown: (/** @type {PointerEvent} */ { pointerId }) => press(pointerId, key),
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
      onkeydown: (/** @type {KeyboardEvent} */ event) => isEnter(event) && press(event.code, key),
    };
    return el('button', attributes, SIGNS[key] ?? words(key));
  };
  const showButtons = () => {
    const keys = session.latest && app.canPlay ? keysOf(session.latest) : [];
    buttons = new Map(keys.map((key) => [key, buttons.get(key) ?? buttonFor(key)]));
    for (const [holder, key] of held) if (!buttons.has(key)) release(holder);
    arrange(part('held-keys'), [...buttons.values()].slice(0, MOST_BUTTONS));
    part('held-keys').hidden = keys.length === 0;
  };

  session.on('snapshot', ({ objects, epoch }) => {
    if (objects !== seenObjects) showButtons();
    // The server lets go of all keys when the world is replaced.
    if (epoch !== seenEpoch) {
      sent = '[]';
      send();
    }
    [seenObjects, seenEpoch] = [objects, epoch];
  });
  session.on('status', (changed) => 'you' in changed && showButtons());
  session.on('connection', releaseAll);
  addEventListener('keydown', (event) => {
    const { target, ctrlKey, metaKey, altKey, defaultPrevented } = event;
    if (!buttons.has(nameOf(event)) || defaultPrevented || ctrlKey || metaKey || altKey) return;
    if ((target instanceof Element && isTyping(target)) || document.querySelector('dialog[open]')) return;
    event.preventDefault();
    // By its place on the keyboard, since Shift may change what it spells before it comes up.
    press(event.code || event.key, nameOf(event));
  });
  addEventListener('keyup', (event) => {
    // Space would else click the focused button.
    if (held.has(event.code || event.key)) event.preventDefault();
    release(event.code || event.key);
  });
  for (const type of /** @type {const} */ (['pointerup', 'pointercancel']))
    addEventListener(type, ({ pointerId }) => release(pointerId));
  addEventListener('blur', releaseAll);
  document.addEventListener('visibilitychange', releaseAll);
}
