import { el, fill, setText } from '../dom.js';
import { eventList } from './events.js';
import { formulaInput } from './formula-input.js';
import { editableList, freshId } from './list.js';

/** @import { Call } from './formula-input.js' */

/** @typedef {{ id?: unknown, vec: string[] }} Force */

const AXES = ['x', 'y', 'z'];
const FIELDS = ['fx', 'fy', 'fz', 'forces', 'events', 'isMassless', 'ax', 'ay'];

/**
 * The part of the inspector that edits a particle's or a field's formulas, and a particle's events. Each valid
 * change is applied at once.
 * @param {{ object: Record<string, any>, call: Call }} options `object` is a result of `object.get`.
 */
export function formulaForm({ object, call }) {
  const element = el('div');
  let shown = '';
  const show = (/** @type {Record<string, any>} */ current) => {
    const written = JSON.stringify(FIELDS.map((name) => current[name]));
    if (written === shown || element.contains(document.activeElement)) return;
    shown = written;
    fill(element, controls(current, call));
  };
  show(object);
  return { element, show };
}

/** @param {Record<string, any>} object @param {Call} call */
function controls(object, call) {
  const draft = structuredClone(object);
  const problem = el('p', { class: 'error', role: 'alert' }, object.error && `Stopped: ${object.error}`);

  /** @param {string} name */
  async function save(name) {
    try {
      await call('object.set', { id: object.id, [name]: draft[name] });
      setText(problem, '');
    } catch (error) {
      setText(problem, /** @type {Error} */ (error).message);
      problem.scrollIntoView({ block: 'nearest' });
    }
  }

  /** @param {string} name */
  const ownFormula = (name) =>
    formulaInput(name, draft[name], call, (text) => {
      draft[name] = text;
      save(name);
    });

  const parts =
    object.kind === 'field'
      ? [
          el('h3', {}, 'Acceleration, m/s²'),
          ownFormula('ax'),
          ownFormula('ay'),
          hint('t x y vx vy', '-3y + sin(2t)'),
        ]
      : [
          el('h3', {}, 'Force, N'),
          ...AXES.map((axis) => ownFormula(`f${axis}`)),
          hint('t x y z vx vy vz', '-4x - 0.2vx'),
          forceList(draft.forces, call, () => save('forces')),
          el('h3', {}, 'Events'),
          eventList(draft.events, () => save('events')),
        ];
  return el('div', { class: 'stack formulas' }, problem, ...parts);
}

/** @param {string} variables @param {string} example */
function hint(variables, example) {
  const code = (/** @type {string} */ text) => el('code', { class: 'mono' }, text);
  return el(
    'p',
    { class: 'hint' },
    'Use ',
    code(variables),
    ' and the usual functions, as in ',
    code(example),
    '.',
  );
}

/** @param {Force[]} forces @param {Call} call @param {() => unknown} onChange */
function forceList(forces, call, onChange) {
  return editableList({
    noun: 'force',
    items: forces,
    blank: () => ({ id: freshId(forces), vec: ['', '', ''] }),
    row: (force, remover, index) =>
      el(
        'div',
        { class: 'card stack', role: 'group', 'aria-label': `Force ${index + 1}` },
        el('div', { class: 'formula-line' }, el('span', {}, `Force ${index + 1}`), remover),
        ...AXES.map((axis, part) =>
          formulaInput(axis, force.vec[part], call, (text) => {
            force.vec[part] = text;
            onChange();
          }),
        ),
      ),
    onChange,
  });
}
