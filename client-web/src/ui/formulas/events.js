import { el, field, select } from '../dom.js';
import { editableList, freshId } from './list.js';

/** @typedef {{ variable: string, operator: string, value: number }} Condition */
/** @typedef {{ type: string, payload?: string }} Action */
/**
 * @typedef {{ id?: unknown, name: string, conditions: Condition[], conditionLogic: string, actions: Action[],
 *   enabled: boolean, triggered?: boolean }} ParticleEvent
 */

const VARIABLES = ['t', 'x', 'y', 'z', 'vx', 'vy', 'vz', /** @type {const} */ (['v', 'speed'])];
const OPERATORS = ['==', '!=', '<', '<=', '>', '>='];
const LOGIC = /** @type {const} */ ([
  ['AND', 'all of these'],
  ['OR', 'any of these'],
]);
const ACTIONS = /** @type {const} */ ([
  ['changeColor', 'Change colour'],
  ['pause', 'Pause the room'],
]);
const FIRST_COLOR = '#ff5a5a';

/** @template {HTMLElement} Control @param {string} label @param {Control} control */
function named(label, control) {
  control.setAttribute('aria-label', label);
  return control;
}

/** @template {object} Owner @param {Owner} owner @param {() => unknown} onChange */
function editor(owner, onChange) {
  return (/** @type {Partial<Owner>} */ change) => {
    Object.assign(owner, change);
    onChange();
  };
}

/** @param {Condition} condition @param {HTMLElement} remover @param {() => unknown} onChange */
function conditionRow(condition, remover, onChange) {
  const edit = editor(condition, onChange);
  const number = el('input', { type: 'number', step: 'any', value: condition.value });
  number.addEventListener('change', () => {
    const valid = Number.isFinite(number.valueAsNumber);
    number.setAttribute('aria-invalid', String(!valid));
    if (valid) edit({ value: number.valueAsNumber });
  });
  return el(
    'div',
    { class: 'formula-line' },
    named(
      'Variable',
      select(VARIABLES, condition.variable, (variable) => edit({ variable })),
    ),
    named(
      'Comparison',
      select(OPERATORS, condition.operator, (operator) => edit({ operator })),
    ),
    named('Value', number),
    remover,
  );
}

/** @param {Action} action @param {HTMLElement} remover @param {() => unknown} onChange */
function actionRow(action, remover, onChange) {
  const edit = editor(action, onChange);
  const payload = action.payload ?? FIRST_COLOR;
  // A colour picker holds nothing but #rrggbb.
  const type = /^#[\da-f]{6}$/i.test(payload) ? 'color' : 'text';
  const color = el('input', { type, value: payload, hidden: action.type !== 'changeColor' });
  color.addEventListener('change', () => edit({ payload: color.value }));
  const choice = select(ACTIONS, action.type, (chosen) => {
    color.hidden = chosen !== 'changeColor';
    edit({ type: chosen, payload: color.hidden ? undefined : color.value });
  });
  return el('div', { class: 'formula-line' }, named('Action', choice), named('New colour', color), remover);
}

/** @param {ParticleEvent} event @param {HTMLElement} remover @param {() => unknown} onSave */
function eventCard(event, remover, onSave) {
  const fired = el(
    'p',
    { class: 'hint', hidden: !event.triggered },
    'It has fired. Any change arms it again.',
  );
  const onChange = () => {
    fired.hidden = true;
    event.triggered = false;
    onSave();
  };
  const edit = editor(event, onChange);
  const name = el('input', { type: 'text', value: event.name, placeholder: 'Name' });
  name.addEventListener('change', () => edit({ name: name.value }));
  const enabled = el('input', { type: 'checkbox', checked: event.enabled });
  enabled.addEventListener('change', () => edit({ enabled: enabled.checked }));
  return el(
    'div',
    { class: 'card stack' },
    el('div', { class: 'formula-line' }, named('Event name', name), remover),
    field('Enabled', enabled),
    fired,
    field(
      'When',
      select(LOGIC, event.conditionLogic, (conditionLogic) => edit({ conditionLogic })),
    ),
    editableList({
      noun: 'condition',
      items: event.conditions,
      blank: () => ({ variable: 'y', operator: '<=', value: 0 }),
      row: (condition, removeButton) => conditionRow(condition, removeButton, onChange),
      onChange,
    }),
    editableList({
      noun: 'action',
      items: event.actions,
      blank: () => /** @type {Action} */ ({ type: 'changeColor', payload: FIRST_COLOR }),
      row: (action, removeButton) => actionRow(action, removeButton, onChange),
      onChange,
    }),
  );
}

/** Edits a particle's events in place. @param {ParticleEvent[]} events @param {() => unknown} onChange */
export function eventList(events, onChange) {
  return editableList({
    noun: 'event',
    items: events,
    blank() {
      const id = freshId(events);
      return { id, name: `Event ${id}`, conditions: [], conditionLogic: 'AND', actions: [], enabled: true };
    },
    row: (event, remover) => eventCard(event, remover, onChange),
    onChange,
  });
}
