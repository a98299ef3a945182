// Forms built from the JSON Schemas in the server's own description of itself.
import { el, field, select, uniqueId } from './dom.js';
import { short, words } from './format.js';
import { showFailure, toggle } from './widgets.js';

/** @import { Session } from '../state/session.js' */
/** @typedef {Record<string, any>} Schema */
/** @typedef {{element: HTMLElement, show: (value: any) => void}} Editor */

/** @type {Record<string, string>} */
const LABELS = {
  at: 'Position',
  k: 'Spring rate',
  p0_fis: 'Start position',
  v0_fis: 'Start velocity',
  a0_fis: 'Acceleration',
  isMassless: 'Massless',
  particle_dt: 'Particle tick',
};

/** @type {Record<number, string[]>} */
const AXES = { 2: ['x', 'y'], 3: ['x', 'y', 'z'], 4: ['left', 'bottom', 'right', 'top'] };

/** @type {Promise<Record<string, Schema>> | undefined} */
let discovered;

/** The fields of a kind of object, or of `settings`. @param {Session} session @param {string} name @returns {Promise<Record<string, Schema>>} */
export async function fieldsOf(session, name) {
  discovered ??= session.call('rpc.discover').then((document) => document.components.schemas);
  try {
    return (await discovered)[name].properties;
  } catch (error) {
    discovered = undefined;
    throw error;
  }
}

/** @param {Schema} schema @param {string} type @returns {Schema | undefined} The alternative of that type. */
function asType(schema, type) {
  return [schema, ...(schema.anyOf ?? schema.oneOf ?? [])].find((each) => [each.type].flat().includes(type));
}

/** An empty box stands for null, which clears an optional field. @param {Schema} schema @param {(value: number | null) => void} commit */
function numberEditor(schema, commit) {
  const step = asType(schema, 'integer') ? 1 : 'any';
  const element = el('input', {
    type: 'number',
    step,
    min: schema.minimum,
    max: schema.maximum,
    placeholder: 'none',
  });
  let shown = '';
  element.addEventListener('change', () => {
    shown = element.value;
    if (!element.validity.badInput) commit(element.value === '' ? null : element.valueAsNumber);
  });
  const show = (/** @type {number | null | undefined} */ value) => {
    const beingTyped = element === document.activeElement && element.value !== shown;
    if (!beingTyped) element.value = shown = value == null ? '' : String(short(value));
  };
  return { element, show };
}

/** @param {Schema} schema @param {string} label @param {(value: unknown) => void} commit @returns {Editor} */
function vectorEditor(schema, label, commit) {
  const parts = AXES[schema.maxItems].map((axis) => {
    const editor = numberEditor(schema.items, () => {
      const texts = parts.map(({ element }) => element.value);
      if (texts.every((text) => text !== '')) commit(texts.map(Number));
      else if (texts.every((text) => text === '')) commit(null);
    });
    editor.element.setAttribute('aria-label', `${label} ${axis}`);
    editor.element.placeholder = editor.element.title = axis;
    return editor;
  });
  return {
    element: el(
      'span',
      { class: `vector of-${parts.length}`, role: 'group' },
      ...parts.map(({ element }) => element),
    ),
    show: (values) => parts.forEach(({ show }, i) => show(values?.[i])),
  };
}

/** @param {Schema} schema @param {string} label @param {(value: unknown) => void} commit @returns {Editor | undefined} */
function editorFor(schema, label, commit) {
  const list = asType(schema, 'array');
  if (list)
    return list.maxItems in AXES && list.items?.type === 'number'
      ? vectorEditor(list, label, commit)
      : undefined;
  if (schema.enum) {
    const element = select(
      schema.enum.map((/** @type {string} */ name) => [name, words(name)]),
      '',
      commit,
    );
    return { element, show: (value) => (element.value = value) };
  }
  if (schema.type === 'boolean') {
    const element = toggle(label, commit);
    return { element, show: (value) => (element.checked = value) };
  }
  const number = asType(schema, 'number') ?? (schema.type === 'integer' ? schema : undefined);
  return number && numberEditor(number, commit);
}

/** @returns {Editor} */
function fixedValue() {
  const element = el('output');
  const text = (/** @type {any} */ value) => {
    if (typeof value === 'boolean') return value ? 'Yes' : 'No';
    if (value?.id) return `Object ${value.id}, point ${value.point ?? 0}`;
    return [value ?? '–']
      .flat()
      .map((each) => (typeof each === 'number' ? short(each, 4) : words(each)))
      .join(', ');
  };
  return { element, show: (value) => (element.textContent = text(value)) };
}

/**
 * A row for each field that has a plain value. Those that cannot change now are only shown.
 * @param {[string, Schema][]} fields @param {(changes: object) => Promise<unknown>} apply
 */
export function schemaForm(fields, apply) {
  const error = el('p', { class: 'error', role: 'alert', id: uniqueId() });
  const rows = fields.flatMap(([name, schema]) => {
    const label = LABELS[name] ?? words(name);
    const commit = async (/** @type {unknown} */ value) => {
      const accepted = await showFailure(error, apply({ [name]: value }));
      editor?.element.setAttribute('aria-invalid', String(!accepted));
      row.after(error);
    };
    const editor = schema['x-live'] ? editorFor(schema, label, commit) : fixedValue();
    if (!editor) return [];
    const row = field(label, editor.element, schema['x-unit']);
    row.title = schema.description ?? '';
    return [{ name, row, editor }];
  });
  return {
    element: el('div', { class: 'stack fields' }, ...rows.map(({ row }) => row), error),
    show: (/** @type {Record<string, any>} */ values) =>
      rows.forEach(({ name, editor }) => editor.show(values[name])),
  };
}
