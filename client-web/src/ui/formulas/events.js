import { makeToken } from '../../wire/token.js';
import { button, el, field, select, setText } from '../dom.js';
import { choose, follower } from './follow.js';
import { editableList, freshId } from './list.js';

/** @import { Changer } from './list.js' */

/** @typedef {{ variable: string, operator: string, value: number, triggerMode?: string }} Condition */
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
const TRIGGER_MODES = /** @type {const} */ ([
  ['once', 'Once'],
  ['multi', 'Each time'],
]);
const FIRST_COLOR = '#ff5a5a';

/** @template {HTMLElement} Control @param {string} label @param {Control} control */
function named(label, control) {
  control.setAttribute('aria-label', label);
  return control;
}

/** @template {object} Owner @param {Changer<Owner>} change */
const assigner = (change) => (/** @type {Partial<Owner>} */ fields) =>
  change((owner) => Object.assign(owner, fields));

/** @param {Changer<Condition>} change @param {HTMLElement} remover */
function conditionRow(change, remover) {
  const edit = assigner(change);
  const variable = select(VARIABLES, '', (variable) => edit({ variable }));
  const operator = select(OPERATORS, '', (operator) => edit({ operator }));
  const mode = select(TRIGGER_MODES, '', (triggerMode) => edit({ triggerMode }));
  const number = el('input', { type: 'number', step: 'any' });
  const showNumber = follower(number);
  number.addEventListener('change', () => {
    const valid = Number.isFinite(number.valueAsNumber);
    number.ariaInvalid = String(!valid);
    if (valid) edit({ value: number.valueAsNumber });
  });
  return {
    element: el(
      'div',
      { class: 'stack' },
      el(
        'div',
        { class: 'formula-line' },
        named('Variable', variable),
        named('Comparison', operator),
        named('Value', number),
        remover,
      ),
      field('Trigger mode', mode),
    ),
    show(/** @type {Condition} */ condition) {
      choose(variable, condition.variable);
      choose(operator, condition.operator);
      choose(mode, condition.triggerMode ?? 'once');
      showNumber(condition.value);
    },
  };
}

/** @param {Changer<Action>} change @param {HTMLElement} remover */
function actionRow(change, remover) {
  const edit = assigner(change);
  const color = el('input');
  const showColor = follower(color);
  color.addEventListener('change', () => edit({ payload: color.value }));
  const choice = select(ACTIONS, '', (type) =>
    edit({ type, payload: type === 'changeColor' ? color.value : undefined }),
  );
  return {
    element: el(
      'div',
      { class: 'formula-line' },
      named('Action', choice),
      named('New colour', color),
      remover,
    ),
    show(/** @type {Action} */ { type, payload = color.value || FIRST_COLOR }) {
      choose(choice, type);
      color.hidden = type !== 'changeColor';
      // A colour picker holds nothing but #rrggbb.
      const box = /^#[\da-f]{6}$/i.test(payload) ? 'color' : 'text';
      if (box === 'text') color.type = box;
      showColor(payload);
      if (color.value.toLowerCase() === payload.toLowerCase()) color.type = box;
    },
  };
}

/** @param {ParticleEvent} event */
function stateOf({ enabled, triggered, conditions }) {
  if (!enabled) return 'Off.';
  if (conditions.length === 0) return 'It needs a condition.';
  if (!triggered) return 'Armed.';
  const repeats = conditions.some(({ triggerMode }) => triggerMode === 'multi');
  return repeats ? 'It has fired, and may again.' : 'It has fired. Any change arms it again.';
}

/**
 * Each edit is stored at once, but switches the event off until the person presses Done or turns to something
 * else. Otherwise every step on the way to what they mean could fire.
 * @param {Changer<ParticleEvent>} change @param {HTMLElement} remover
 */
function eventCard(change, remover) {
  /** The gesture of the last edit, while the event is off for being written. */
  let writing = '';

  /** @param {Event} event */
  function leave({ type, target }) {
    const place = /** @type {Node} */ (target);
    // A press on the panel's scroll bar is no leaving.
    if (!element.contains(place) && !(type === 'pointerup' && place.contains(element))) finish();
  }

  /** @param {string} gesture */
  function setWriting(gesture) {
    writing = gesture;
    done.hidden = !writing;
    if (writing) setText(state, 'Off until you are done.');
    // Scrolling by touch ends in no `pointerup`.
    for (const type of ['pointerup', 'focusin', 'keydown'])
      document[writing ? 'addEventListener' : 'removeEventListener'](type, leave, true);
  }

  /** Undo takes this back together with the last edit. */
  function finish() {
    const gesture = writing;
    setWriting('');
    change((event) => (event.enabled = true), gesture);
  }

  /** @type {Changer<ParticleEvent>} */
  const write = (edit) => {
    const gesture = makeToken();
    if (writing || enabled.checked) setWriting(gesture);
    return change((event) => {
      edit(event);
      event.enabled = false;
    }, gesture);
  };

  const name = el('input', { type: 'text', placeholder: 'Name' });
  const showName = follower(name);
  name.addEventListener('change', () => assigner(write)({ name: name.value }));
  const enabled = el('input', { type: 'checkbox' });
  enabled.addEventListener('change', () =>
    writing ? finish() : assigner(change)({ enabled: enabled.checked }),
  );
  const logic = select(LOGIC, '', (conditionLogic) => assigner(write)({ conditionLogic }));
  const conditions = editableList({
    noun: 'condition',
    blank: () => ({ variable: 'y', operator: '<=', value: 0 }),
    row: conditionRow,
    change: (edit) => write((event) => edit(event.conditions)),
  });
  const actions = editableList({
    noun: 'action',
    blank: () => /** @type {Action} */ ({ type: 'changeColor', payload: FIRST_COLOR }),
    row: actionRow,
    change: (edit) => write((event) => edit(event.actions)),
  });
  const state = el('p', { class: 'hint', role: 'status' });
  const done = button('Done', () => (finish(), enabled.focus()), { class: 'button primary' });
  const element = el(
    'div',
    { class: 'card stack', role: 'group' },
    el('div', { class: 'formula-line' }, named('Event name', name), remover),
    field('Enabled', enabled),
    field('When', logic),
    conditions.element,
    actions.element,
    el('div', { class: 'formula-line event-state' }, state, done),
  );
  return {
    element,
    /** @param {ParticleEvent} event @param {number} index */
    show(event, index) {
      element.ariaLabel = `Event ${index + 1}`;
      showName(event.name);
      enabled.checked = event.enabled;
      setWriting(event.enabled ? '' : writing);
      if (!writing) setText(state, stateOf(event));
      choose(logic, event.conditionLogic);
      conditions.show(event.conditions);
      actions.show(event.actions);
    },
    onAdd: setWriting,
  };
}

/** @param {Changer<ParticleEvent[]>} change */
export function eventList(change) {
  return editableList({
    noun: 'event',
    blank(/** @type {ParticleEvent[]} */ events) {
      const id = freshId(events);
      return { id, name: `Event ${id}`, conditions: [], conditionLogic: 'AND', actions: [], enabled: false };
    },
    row: eventCard,
    change,
  });
}
