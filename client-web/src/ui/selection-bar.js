// The buttons that act on the selection. They take the place of a family's tools.
import { SNAP_DEGREES } from '../core/geometry.js';
import { kindOf } from '../kinds/index.js';
import { adding, select } from '../tools/select.js';
import { selectJoined } from '../tools/ties.js';
import { transformSelected } from '../tools/transform.js';
import { arrange, el } from './dom.js';
import { pasteKept } from './files.js';
import { materialList } from './object-actions.js';
import { repeatForm } from './repeat.js';
import { canDuplicate, copySelected, deleteSelected, duplicateSelected, selectAll } from './selection.js';
import { fitCamera } from './viewport.js';
import { iconButton, part } from './widgets.js';

/** @import { App } from '../tools/app.js' */

/** @param {App} app */
export function mountSelectionBar(app) {
  /** @param {string} glyph @param {string} text @param {string} label @param {() => unknown} act */
  const action = (glyph, text, label, act, key = '') =>
    iconButton(glyph, text, act, {
      class: 'tool member',
      'aria-label': label,
      title: key ? `${label} (${key})` : label,
    });
  const repeat = repeatForm(app, () => show());
  const add = action(
    'plus',
    'Add',
    'Add to selection',
    () => (add.ariaPressed = String((adding.on = !adding.on))),
    'Shift',
  );
  add.ariaPressed = 'false';
  const all = action('all', 'All', 'Select all', () => selectAll(app), 'Ctrl+A');
  const joined = action('joined', 'Joined', 'Select joined', () => selectJoined(app));
  const copy = action('copy', 'Copy', 'Copy', () => copySelected(app), 'Ctrl+C');
  const paste = action('paste', 'Paste', 'Paste', () => pasteKept(app), 'Ctrl+V');
  const placed = [
    action('cut', 'Cut', 'Cut', () => copySelected(app, true), 'Ctrl+X'),
    action('duplicate', 'Duplicate', 'Duplicate selection', () => duplicateSelected(app), 'Ctrl+D'),
    action('gallery', 'Repeat', 'Repeat', repeat.open),
    action('reset', 'Left', 'Turn left', () => transformSelected(app, { turn: SNAP_DEGREES }), '['),
    action('turn', 'Right', 'Turn right', () => transformSelected(app, { turn: -SNAP_DEGREES }), ']'),
    action('mirror', 'Mirror', 'Mirror', () => transformSelected(app, { mirror: 'x' })),
    action('flip', 'Flip', 'Flip', () => transformSelected(app, { mirror: 'y' })),
  ];
  const remove = action('trash', 'Delete', 'Delete selection', () => deleteSelected(app), 'Delete');
  const material = materialList(app, 'Material');
  material.list.ariaLabel = 'Material';
  material.list.addEventListener('change', () => material.show());
  const bar = el('div', {
    class: 'members panel selection-bar',
    role: 'group',
    'aria-label': 'Selection',
    hidden: true,
  });
  part('members').append(bar, repeat.element);

  function show() {
    const { tool, canEdit, selectedIds, session } = app;
    const objects = [...selectedIds].flatMap((id) => session.latest?.objects.get(id) ?? []);
    const [any, several] = [selectedIds.size > 0, selectedIds.size > 1];
    const hasPlace = objects.some(canDuplicate);
    const shown = tool === select || (several && !tool.family);
    const buttons = [
      tool === select && add,
      all,
      any && joined,
      hasPlace && copy,
      canEdit && [paste, hasPlace && placed, any && remove],
      canEdit && several && objects.some((object) => kindOf(object).madeOf) && material.list,
    ];
    arrange(bar, /** @type {Element[]} */ (buttons.flat(3).filter(Boolean)));
    bar.hidden = !shown || !repeat.element.hidden;
    part('members').classList.toggle('selecting', shown);
    fitCamera(app);
  }
  /** @type {unknown} */
  let seenObjects;
  app.on('tool', show);
  app.on('selection', show);
  app.on('rights', show);
  // What was pasted is selected before the stream shows it.
  app.session.on('snapshot', ({ objects }) => {
    if (objects !== seenObjects && app.selectedIds.size > 0) show();
    seenObjects = objects;
  });
}
