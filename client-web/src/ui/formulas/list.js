import { button, el, fill } from '../dom.js';

/**
 * Edits an array in place: a row an item, and a button that adds one.
 * @template Item
 * @param {object} options
 * @param {string} options.noun
 * @param {Item[]} options.items
 * @param {() => Item} options.blank
 * @param {(item: Item, removeButton: HTMLElement, index: number) => HTMLElement} options.row
 * @param {() => unknown} options.onChange
 */
export function editableList({ noun, items, blank, row, onChange }) {
  const rows = el('div', { class: 'stack formula-rows' });
  const adder = button(`Add ${noun}`, add);

  function render() {
    const remover = (/** @type {number} */ index) =>
      button('×', () => remove(index), {
        class: 'button quiet formula-remove',
        'aria-label': `Remove ${noun} ${index + 1}`,
      });
    fill(rows, ...items.map((item, index) => row(item, remover(index), index)));
  }

  function add() {
    items.push(blank());
    render();
    /** @type {HTMLElement | null | undefined} */ (
      rows.lastElementChild?.querySelector('input, select')
    )?.focus();
    onChange();
  }

  /** @param {number} index */
  function remove(index) {
    items.splice(index, 1);
    render();
    adder.focus();
    onChange();
  }

  render();
  return el('div', { class: 'stack formula-list' }, rows, adder);
}

/** An id that none of the items has. @param {{ id?: unknown }[]} items */
export function freshId(items) {
  let id = items.length + 1;
  while (items.some((item) => item.id === id)) id++;
  return id;
}
