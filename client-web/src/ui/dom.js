/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Makes an element. `onclick` and its like become listeners, `true` an empty attribute, and `false` or
 * `undefined` none. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/** Replaces an element's children. @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child != null && child !== false));
}

/** Like `fill`, but leaves alone the children that stay, which keeps their focus. @param {Element} element @param {Element[]} children */
export function arrange(element, children) {
  for (const child of [...element.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => {
    if (element.children[i] !== child) element.insertBefore(child, element.children[i] ?? null);
  });
}

/** Leaves the document alone when the text is already there. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {string} text @param {(event: MouseEvent) => unknown} onclick @param {Attributes} [attributes] */
export function button(text, onclick, attributes = {}) {
  return el('button', { type: 'button', class: 'button', onclick, ...attributes }, text);
}

let lastId = 0;

/** An id for tying a label or a description to its control. */
export function uniqueId() {
  return `weft-${++lastId}`;
}

/**
 * A row of a form: a label, its control and perhaps a unit.
 * @param {string} label @param {HTMLElement} control @param {string} [unit]
 */
export function field(label, control, unit) {
  control.id ||= uniqueId();
  return el(
    'div',
    { class: 'field' },
    el('label', { for: control.id }, label),
    control,
    unit && el('span', { class: 'unit' }, unit),
  );
}

/**
 * @param {readonly (string | readonly [string, string])[]} options Values, or pairs of a value and its text.
 * @param {string} value @param {(value: string) => unknown} onChange
 */
export function select(options, value, onChange) {
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  const element = el('select', {}, ...pairs.map(([value, text]) => el('option', { value }, text)));
  element.value = value;
  element.addEventListener('change', () => onChange(element.value));
  return element;
}
