import { grab } from '../tools/grab.js';
import { TOOLS } from '../tools/index.js';
import { isTyping } from './files.js';
import { openHelp } from './header.js';
import { deleteSelected, duplicateSelected } from './selection.js';
import { fitView } from './stage.js';
import { zoom } from './toolbar.js';
import { step, togglePause } from './transport.js';

/** @import { Hands } from '../tools/hands.js' */
/** @import { Workbench } from '../tools/workbench.js' */

const PAN_PX = 60;
const REPEATING = /^(shift\+)?arrow|^[-+=]$|\+[zy]$/;

/** @param {Workbench} bench @param {Hands} hands @returns {Record<string, () => unknown>} */
function actions(bench, hands) {
  const { camera } = bench;
  const tools = TOOLS.flatMap((tool) =>
    tool.key ? [[tool.key, () => (bench.canEdit || tool.forViewers) && bench.useTool(tool)]] : [],
  );
  return {
    ...Object.fromEntries(tools),
    ' ': () => togglePause(bench),
    arrowright: () => step(bench),
    'ctrl+z': () => bench.command('undo'),
    'ctrl+shift+z': () => bench.command('redo'),
    'ctrl+y': () => bench.command('redo'),
    'ctrl+d': () => duplicateSelected(bench),
    delete: () => deleteSelected(bench),
    backspace: () => deleteSelected(bench),
    '+': () => zoom(bench, 1),
    '=': () => zoom(bench, 1),
    '-': () => zoom(bench, -1),
    0: () => fitView(bench),
    'shift+arrowleft': () => camera.panBy(PAN_PX, 0),
    'shift+arrowright': () => camera.panBy(-PAN_PX, 0),
    'shift+arrowup': () => camera.panBy(0, PAN_PX),
    'shift+arrowdown': () => camera.panBy(0, -PAN_PX),
    '?': openHelp,
    escape() {
      if (hands.busy) hands.cancelAll();
      else if (bench.selection) bench.select(null);
      else bench.useTool(grab);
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

/** @param {Workbench} bench @param {Hands} hands */
export function listenToShortcuts(bench, hands) {
  const table = actions(bench, hands);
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
