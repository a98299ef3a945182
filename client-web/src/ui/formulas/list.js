import { makeToken } from '../../wire/token.js';
import { arrange, button, el } from '../dom.js';

/**
 * Has a function change a value in place. Changes in a row with the same gesture are undone together.
 * @template Value @typedef {(change: (value: Value) => unknown, gesture?: string) => unknown} Changer
 */
/** @template Item @typedef {{ element: HTMLElement, show: (item: Item, index: number) => void, onAdd?: (gesture: string) => void }} Row */

/** Every key of a force or an event but its state. */
const KEYS =
  'id vec name enabled conditionLogic conditions variable operator value triggerMode actions type payload'.split(
    ' ',
  );

/** @param {unknown} a @param {unknown} b */
export const same = (a, b) => JSON.stringify(a, KEYS) === JSON.stringify(b, KEYS);

/**
 * For each item, its index in the list as it was, or -1 if it is new. Items need have no ids.
 * @param {any[]} before @param {any[]} items
 */
function origins(before, items) {
  const found = items.map((item, index) => (same(item, before[index]) ? index : -1));
  for (const alike of [same, (/** @type {any} */ a, /** @type {any} */ b) => a.id === b.id])
    items.forEach((item, index) => {
      if (found[index] < 0)
        found[index] = before.findIndex((old, at) => !found.includes(at) && alike(old, item));
    });
  return found;
}

/**
 * A row an item, and a button that adds one. A row stays with its item when the list changes, and so keeps the
 * focus and what is typed in it.
 * @template Item
 * @param {object} options
 * @param {string} options.noun
 * @param {(items: Item[]) => Item} options.blank
 * @param {(change: Changer<Item>, removeButton: HTMLElement) => Row<Item>} options.row
 * @param {Changer<Item[]>} options.change Calls `show` before it returns.
 */
export function editableList({ noun, blank, row, change }) {
  const place = el('div', { class: 'stack formula-rows' });
  /** @type {Item[]} */
  let shown = [];
  /** @type {(Row<Item> & { remover: HTMLElement })[]} */
  let rows = [];

  const adder = button(`Add ${noun}`, () => {
    const gesture = makeToken();
    change((items) => items.push(blank(items)), gesture);
    /** @type {HTMLElement | undefined} */ (rows.at(-1)?.element.querySelector('input, select'))?.focus();
    rows.at(-1)?.onAdd?.(gesture);
  });

  function newRow() {
    /** @param {(items: Item[], index: number) => unknown} work @param {string} [gesture] */
    const withItem = (work, gesture) => {
      const [before, origin] = [shown, rows.indexOf(made)];
      if (origin < 0) return;
      change((items) => {
        const index = origins(before, items).indexOf(origin);
        if (index >= 0) work(items, index);
      }, gesture);
    };
    const remove = () => {
      withItem((items, index) => items.splice(index, 1));
      adder.focus();
    };
    const remover = button('×', remove, { class: 'button quiet formula-remove' });
    /** @type {(typeof rows)[number]} */
    const made = {
      remover,
      ...row((edit, gesture) => withItem((items, index) => edit(items[index]), gesture), remover),
    };
    return made;
  }

  /** @param {Item[]} items */
  function show(items) {
    const old = rows;
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const hadFocus = place.contains(focused);
    rows = origins(shown, items).map((origin) => old[origin] ?? newRow());
    shown = items;
    rows.forEach(({ remover, show }, index) => {
      remover.ariaLabel = `Remove ${noun} ${index + 1}`;
      show(items[index], index);
    });
    arrange(
      place,
      rows.map(({ element }) => element),
    );
    if (hadFocus && focused !== document.activeElement && !place.contains(document.activeElement))
      (focused.isConnected ? focused : adder).focus();
  }

  return { element: el('div', { class: 'stack formula-list' }, place, adder), show };
}

/** An id that none of the items has. @param {{ id?: unknown }[]} items */
export function freshId(items) {
  let id = items.length + 1;
  while (items.some((item) => item.id === id)) id++;
  return id;
}
