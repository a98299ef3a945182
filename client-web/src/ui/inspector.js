import { colorOf, toHex } from '../render/color.js';
import { positionOf } from '../render/links.js';
import { isTraced, toggleTracer } from '../tools/measure.js';
import { button, el, field, fill, setText } from './dom.js';
import { reading, words } from './format.js';
import { formulaForm } from './formulas/index.js';
import { fieldsOf, schemaForm } from './schema-form.js';
import { deleteSelected, duplicateSelected } from './selection.js';
import { showSheet } from './transport.js';
import { iconButton, Latest, part } from './widgets.js';

/** @import { Workbench } from '../tools/workbench.js' */
/** @import { PointRef } from '../wire/types.js' */
/** @import { Schema } from './schema-form.js' */

const STATE_REFRESH_MS = 250;
const HAS_FORMULAS = ['particle', 'field'];
/** What the heading shows, or has a control of its own. */
const SHOWN_ELSEWHERE = ['id', 'kind', 'color', 'kinematicMode', 'non_finite'];

/** @param {Workbench} bench @param {Record<string, any>} object @param {PointRef} ref */
function measuring(bench, { kind, velocities }, ref) {
  /** @param {string} label @param {string[]} names @param {object} of */
  const plot = (label, names, of) =>
    button(
      label,
      () =>
        bench.emit(
          'plot',
          names.map((quantity) => ({ quantity, ...of })),
        ),
      { 'aria-label': `Plot ${label.toLowerCase()}` },
    );
  if (kind === 'link')
    return el(
      'div',
      { class: 'row chips' },
      el('span', { class: 'hint' }, 'Plot'),
      plot('Tension', ['tension'], { id: ref.id }),
    );
  if (!velocities) return undefined;
  const trace = button(
    'Path',
    () => {
      toggleTracer(bench, ref);
      trace.ariaPressed = String(isTraced(bench, ref));
    },
    { 'aria-pressed': String(isTraced(bench, ref)), 'aria-label': 'Plot path' },
  );
  return el(
    'div',
    { class: 'row chips' },
    el('span', { class: 'hint' }, 'Plot'),
    plot('Position', ['x', 'y'], ref),
    plot('Velocity', ['vx', 'vy'], ref),
    plot('Speed', ['speed'], ref),
    trace,
  );
}

/** @param {Workbench} bench @param {Record<string, any>} object */
function colorPicker(bench, { id }) {
  const input = el('input', { type: 'color' });
  input.addEventListener('change', () => bench.command('object.set', { id, color: input.value }));
  const show = (/** @type {any} */ object) => (input.value = toHex(colorOf(object, bench.renderer.theme)));
  return { element: field('Colour', input), show };
}

/** The panel of one object. @param {Workbench} bench @param {PointRef} ref @param {Record<string, any>} object @param {Record<string, Schema>} fields */
function objectPanel(bench, ref, object, fields) {
  const { session } = bench;
  const { id, kind } = object;
  const plain = Object.entries(fields).filter(
    ([name, schema]) =>
      !SHOWN_ELSEWHERE.includes(name) && !schema['x-formula'] && (schema.type || schema.anyOf),
  );
  const apply = (/** @type {object} */ changes) => session.call('object.set', { id, ...changes });
  const live = schemaForm(
    plain.filter(([, schema]) => schema['x-live']),
    apply,
  );
  const fixed = schemaForm(
    plain.filter(([name, schema]) => !schema['x-live'] && object[name] != null),
    apply,
  );
  const color = colorPicker(bench, object);
  const formulas = HAS_FORMULAS.includes(kind)
    ? formulaForm({ object, call: (method, params) => session.call(method, params) })
    : undefined;
  const state = el('p', { class: 'hint state' });
  const mayEdit = { disabled: !bench.canEdit };
  const element = el(
    'div',
    { class: 'stack' },
    el(
      'header',
      {},
      el('h2', {}, words(kind), el('span', { class: 'hint' }, ` ${id}`)),
      kind !== 'link' && iconButton('copy', 'Duplicate', () => duplicateSelected(bench), mayEdit),
      iconButton('trash', 'Delete', () => deleteSelected(bench), mayEdit),
      iconButton('close', 'Close inspector', () => {
        bench.select(null);
        showSheet(false);
      }),
    ),
    state,
    measuring(bench, object, ref),
    el('fieldset', { class: 'stack', ...mayEdit }, live.element, color.element, formulas?.element),
    fixed.element.children.length > 1 &&
      el('details', {}, el('summary', {}, 'As it was made'), fixed.element),
  );
  const show = (/** @type {Record<string, any>} */ current) => {
    for (const each of [live, fixed, color, formulas]) each?.show(current);
    if (kind === 'link') setText(state, current.broken ? 'Broken' : `Tension ${reading(current.tension)} N`);
  };
  show(object);
  return { ref, kind, element, state, show };
}

/** @param {Workbench} bench */
export function mountInspector(bench) {
  const { session } = bench;
  const place = part('inspector');
  /** @type {ReturnType<typeof objectPanel> | undefined} */
  let panel;

  const loads = new Latest(
    async () => {
      const ref = bench.selection;
      const object = ref && (await session.call('object.get', { id: ref.id }).catch(() => undefined));
      const fields = object && (await bench.attempt(fieldsOf(session, object.kind)));
      if (!ref || !fields || ref !== bench.selection) return;
      if (panel?.ref === ref && panel.kind === object.kind) return panel.show(object);
      panel = objectPanel(bench, ref, object, fields);
      fill(place, panel.element);
      place.hidden = false;
      place.parentElement?.scrollTo(0, 0);
    },
    () => {},
  );
  const load = () => bench.selection && loads.offer(undefined);

  bench.on('selection', ({ reveal }) => {
    if (reveal) showSheet(true);
    if (bench.selection) return load();
    panel = undefined;
    place.hidden = true;
    fill(place);
  });
  session.on('object.changed', ({ id }) => id === bench.selection?.id && load());
  session.on('snapshot', ({ keyframe }) => keyframe && load());
  session.on('status', (changed) => {
    if (!('you' in changed)) return;
    panel = undefined;
    load();
  });
  setInterval(() => {
    if (panel?.kind === 'link' && !document.hidden) load();
    const at = panel && session.latest && positionOf(session.latest, panel.ref);
    if (panel && at)
      setText(
        panel.state,
        `${panel.kind === 'ball' ? 'At' : `Point ${panel.ref.point} at`} ${at.map(reading).join(', ')} m`,
      );
  }, STATE_REFRESH_MS);
}
