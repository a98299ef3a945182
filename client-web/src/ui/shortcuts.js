import { SNAP_DEGREES } from '../core/geometry.js';
import { grab } from '../tools/grab.js';
import { TOOLS } from '../tools/index.js';
import { transformSelected } from '../tools/transform.js';
import { toggleSnap } from './building.js';
import { isTyping } from './files.js';
import { openHelp } from './header.js';
import { copySelected, deleteSelected, duplicateSelected, selectAll } from './selection.js';
import { goHome, zoom } from './toolbar.js';
import { step, togglePause } from './transport.js';

/** @import { App } from '../tools/app.js' */
/** @import { PointerRouter } from '../tools/pointer-router.js' */

const PAN_PX = 60;
const REPEATING = /^(shift\+)?arrow|^[-+=]$|\+[zy]$/;

/** @param {App} app @param {PointerRouter} router @returns {Record<string, () => unknown>} */
function actions(app, router) {
  const { camera } = app;
  const tools = TOOLS.flatMap((tool) =>
    tool.key ? [[tool.key, () => (app.canEdit || tool.forViewers) && app.useTool(tool)]] : [],
  );
  return {
    ...Object.fromEntries(tools),
    ' ': () => togglePause(app),
    arrowright: () => step(app),
    'ctrl+z': () => app.mayEdit() && app.command('undo'),
    'ctrl+shift+z': () => app.mayEdit() && app.command('redo'),
    'ctrl+y': () => app.mayEdit() && app.command('redo'),
    'ctrl+a': () => selectAll(app),
    'ctrl+c': () => copySelected(app),
    'ctrl+x': () => copySelected(app, true),
    '[': () => transformSelected(app, { turn: SNAP_DEGREES }),
    ']': () => transformSelected(app, { turn: -SNAP_DEGREES }),
    n: () => toggleSnap(app),
    'ctrl+d': () => duplicateSelected(app),
    delete: () => deleteSelected(app),
    backspace: () => deleteSelected(app),
    '+': () => zoom(app, 1),
    '=': () => zoom(app, 1),
    '-': () => zoom(app, -1),
    0: () => goHome(app),
    'shift+arrowleft': () => camera.panBy(PAN_PX, 0),
    'shift+arrowright': () => camera.panBy(-PAN_PX, 0),
    'shift+arrowup': () => camera.panBy(0, PAN_PX),
    'shift+arrowdown': () => camera.panBy(0, -PAN_PX),
    '?': openHelp,
    escape() {
      if (router.busy) router.cancelAll();
      else if (app.tool.forget?.()) app.renderer.wake();
      else if (app.selectedIds.size > 0) app.select(null);
      else app.useTool(grab);
    },
  };
}

/** Such as "ctrl+shift+z". Shift is left out where it only serves to type a sign. @param {KeyboardEvent} event */
function chordOf({ key = '', ctrlKey, metaKey, shiftKey, altKey }) {
  const parts = [
    (ctrlKey || metaKey) && 'ctrl',
    altKey && 'alt',
    shiftKey && /^[a-z]/i.test(key) && 'shift',
    key.toLowerCase(),
  ];
  return parts.filter(Boolean).join('+');
}

/** @param {App} app @param {PointerRouter} router */
export function listenToShortcuts(app, router) {
  const table = actions(app, router);
  /** The control that a pointer last pressed. It keeps the focus, but its user is not steering by keyboard. @type {Element | null} */
  let pressed = null;
  addEventListener(
    'pointerdown',
    ({ target }) =>
      (pressed = target instanceof Element ? target.closest('button, label, input, select, summary') : null),
  );

  /** Whether the focused control has its own use for this key. @param {Element} target @param {string} key */
  const belongsTo = (target, key) => {
    if (isTyping(target) || document.querySelector('dialog[open]')) return true;
    if (target.matches('[type=range]')) return key.startsWith('Arrow');
    if (pressed?.contains(target)) return false;
    return target.matches('select')
      ? key !== 'Escape'
      : key === ' ' && target.matches('button, input, summary');
  };

  addEventListener('keydown', (event) => {
    if (event.key === 'Tab') pressed = null;
    const chord = chordOf(event);
    const target = event.target instanceof HTMLElement ? event.target : document.body;
    if (event.defaultPrevented || !Object.hasOwn(table, chord) || belongsTo(target, event.key)) return;
    // Text that is marked is what is to be copied.
    if (/^ctrl\+[cx]$/.test(chord) && `${getSelection()}`) return;
    event.preventDefault();
    // Some browsers would still click a focused button when Space comes up.
    if (chord === ' ' && pressed?.contains(target)) target.blur();
    if (!event.repeat || REPEATING.test(chord)) table[chord]();
  });
  // In a closed list a letter or an arrow chooses at once, and here that would replace everyone's world.
  addEventListener('keydown', (event) => {
    const { target, key, ctrlKey, metaKey, altKey } = event;
    const chooses = /^(\S$|Arrow|Page|Home|End)/u.test(key) && !ctrlKey && !metaKey && !altKey;
    if (chooses && target instanceof Element && target.matches('.scene-picker')) event.preventDefault();
  });
}
