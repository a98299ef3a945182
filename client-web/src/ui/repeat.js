// Repeating the selection in a row or a grid, with a preview.
import { contains, padded, shiftedBox, tidy } from '../core/geometry.js';
import { boxOf } from '../tools/landmarks.js';
import { pitchFor } from '../tools/placing.js';
import { gridStep } from '../tools/snap.js';
import { carried, drawChanged } from '../tools/transform.js';
import { button, el, field } from './dom.js';
import { readSelected, showMade } from './selection.js';
import { showSheet } from './transport.js';
import { iconButton } from './widgets.js';

/** @import { Bounds, Vec2 } from '../core/types.js' */
/** @import { App } from '../tools/app.js' */

/** Of columns and of rows. A hundred fill the world with the smallest things that can be picked. */
const MOST = 100;
/** More outlines would slow the page; the preview then has those of the first row and the first column. */
const MOST_PREVIEWED = 2000;
/** In metres, for a press of a button. */
const SPACING_STEP = 0.1;

/** A number with buttons, so that a phone needs no keyboard. @param {string} label @param {() => number} step @param {object} limits */
function stepper(label, step, limits) {
  const input = el('input', { type: 'number', required: true, ...limits });
  const change = (/** @type {number} */ sign) => {
    const before = input.value;
    input.valueAsNumber = tidy((input.valueAsNumber || 0) + sign * step());
    if (!input.validity.valid) input.value = before;
    input.dispatchEvent(new Event('input', { bubbles: true }));
  };
  const row = field(label, input);
  input.before(iconButton('minus', `Lower ${label.toLowerCase()}`, () => change(-1)));
  input.after(iconButton('plus', `Raise ${label.toLowerCase()}`, () => change(1)));
  return { input, row };
}

/** @param {App} app @param {() => void} onToggle */
export function repeatForm(app, onToggle) {
  const count = (/** @type {string} */ label) => stepper(label, () => 1, { min: 1, max: MOST });
  const spacing = (/** @type {string} */ label) =>
    stepper(label, () => (app.snapping ? gridStep(app.camera) : SPACING_STEP), { step: 'any' });
  const steppers = [count('Columns'), spacing('Spacing x'), count('Rows'), spacing('Spacing y')];
  const values = () => steppers.map(({ input }) => (input.validity.valid ? input.valueAsNumber : 0));
  const element = el(
    'form',
    {
      class: 'repeat panel',
      'aria-label': 'Repeat',
      hidden: true,
      oninput: () => app.renderer.wake(),
      onsubmit,
    },
    ...steppers.map(({ row }) => row),
    button('Cancel', () => toggle(false)),
    el('button', { class: 'button primary' }, 'Make copies'),
  );

  /** @param {boolean} open */
  function toggle(open) {
    if (element.hidden !== open) return;
    element.hidden = !open;
    app.renderer.wake();
    onToggle();
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const [columns, dx, rows, dy] = values();
    const before = [...app.selectedIds];
    const copy = columns * rows > 1 && (await readSelected(app));
    if (!copy) return toggle(false);
    const edit = app.beginEdit();
    // The selection itself is the first of the grid.
    const blocks = [
      { by: [dx, 0], columns: columns - 1, rows: 1 },
      { by: [0, dy], columns, rows: rows - 1 },
    ].filter((block) => block.columns * block.rows > 0);
    const ids = [before];
    for (const block of blocks) {
      const made = await edit('object.paste', { objects: copy.objects, pitch: [dx, dy], ...block });
      if (!made) return edit.giveUp();
      ids.push(made.ids);
    }
    showMade(app, ids.flat());
  }

  /** @param {Bounds} box */
  const fits = (box) => contains(padded(app.picture?.space.bounds ?? box, 1e-3), box);

  app.overlays.push((paint) => {
    const objects = element.hidden ? [] : carried(app);
    const box = boxOf(app, objects);
    if (!box) return;
    const [columns, dx, rows, dy] = values();
    const isMany = columns * rows * objects.length > MOST_PREVIEWED;
    for (let i = 1, drawn = 0; i < columns * rows && drawn < MOST_PREVIEWED; i++) {
      const [column, row] = [i % columns, Math.floor(i / columns)];
      if (isMany && column * row > 0) continue;
      /** @type {Vec2} */
      const by = [column * dx, row * dy];
      drawChanged(paint, objects, { by }, fits(shiftedBox(box, by)) ? paint.theme.ink : paint.theme.danger);
      drawn += objects.length;
    }
  });
  app.on('selection', () => toggle(false));
  app.on('tool', () => toggle(false));
  app.on('rights', () => app.canEdit || toggle(false));
  element.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape') return;
    // The shortcut would drop the selection too.
    event.preventDefault();
    toggle(false);
  });

  return {
    element,
    open() {
      const box = boxOf(app, app.selectedObjects);
      if (!box) return;
      const [dx, dy] = pitchFor(app, box);
      const columns = fits(shiftedBox(box, [2 * dx, 0])) ? 3 : 2;
      [columns, dx, 1, dy].forEach((value, i) => (steppers[i].input.valueAsNumber = value));
      showSheet(false);
      toggle(true);
      element.querySelector('button')?.focus();
    },
  };
}
