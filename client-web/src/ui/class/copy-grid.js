import { arrange, button, el, setText } from '../dom.js';
import { roomUrl } from '../visitor.js';
import { iconButton, openDialog } from '../widgets.js';

/** @import { ClassActions, Copy } from './actions.js' */
/** @import { LiveThumbnails } from './live-thumbnails.js' */

/** @param {Copy} copy @param {ClassActions} actions */
function openCopyMenu(copy, actions) {
  const choices = el(
    'div',
    { class: 'stack' },
    button('Send the lesson to this copy', () => actions.send([copy], false)),
    button('Link for another device', () => actions.showPupilLink(copy)),
    button('Delete this copy', () => actions.delete([copy], false), { class: 'button danger' }),
  );
  const dialog = openDialog(copy.name, 'narrow', choices);
  choices.addEventListener('click', () => dialog.close());
}

/** @param {Copy} copy @param {ClassActions} actions */
function makeCard(copy, actions) {
  const canvas = el('canvas', { width: 16, height: 9 });
  const people = el('span', { class: 'hint' });
  const choice = el('input', { type: 'checkbox', 'aria-label': `Select ${copy.name}` });
  const link = el('a', { href: roomUrl(copy.room).href, title: copy.name }, canvas, el('b', {}, copy.name));
  const menu = iconButton('menu', `More for ${copy.name}`, () => openCopyMenu(copy, actions));
  const element = el(
    'li',
    { class: 'panel' },
    link,
    el('label', {}, choice),
    el('div', { class: 'row' }, people, menu),
  );
  return { copy, element, canvas, people, choice };
}

/** A card for each copy, oldest first, so that none moves when another comes. */
export class CopyGrid {
  element = el('ul', { class: 'copies', 'aria-label': 'Copies' });
  /** @type {Map<string, ReturnType<typeof makeCard>>} */
  #cards = new Map();
  #thumbnails;
  #actions;

  /** @param {LiveThumbnails} thumbnails @param {ClassActions} actions */
  constructor(thumbnails, actions) {
    this.#thumbnails = thumbnails;
    this.#actions = actions;
  }

  get copies() {
    return [...this.#cards.values()].map(({ copy }) => copy);
  }

  get selected() {
    return [...this.#cards.values()].filter(({ choice }) => choice.checked).map(({ copy }) => copy);
  }

  /** @param {Copy[]} copies */
  show(copies) {
    const gone = this.#cards;
    this.#cards = new Map();
    for (const copy of copies) {
      const card = gone.get(copy.room) ?? makeCard(copy, this.#actions);
      if (!gone.delete(copy.room)) this.#thumbnails.add(card.canvas, copy.room);
      this.#cards.set(copy.room, card);
      setText(card.people, copy.people > 0 ? `${copy.people} here` : 'Away');
      card.people.classList.toggle('present', copy.people > 0);
    }
    for (const { canvas } of gone.values()) this.#thumbnails.remove(canvas);
    arrange(
      this.element,
      [...this.#cards.values()].map(({ element }) => element),
    );
  }
}
