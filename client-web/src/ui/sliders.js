import { el, fill, setText, uniqueId } from './dom.js';
import { short } from './format.js';
import { Latest, paintTrack, toggle } from './widgets.js';

/** @import { App } from '../tools/app.js' */

/**
 * A slider as a scene file describes it. The value is the slider's times `scale`.
 * @typedef {{label: string, setting?: string, id?: number, field?: string, min: number, max: number,
 *   step?: number, scale?: number, switch?: string, unit?: string}} Control
 */

/** @type {Control[]} */
const STANDARD = [
  {
    label: 'Gravity',
    setting: 'gravity',
    min: 0,
    max: 30,
    step: 0.01,
    switch: 'gravity_enabled',
    unit: 'm/s²',
  },
  { label: 'Wind', setting: 'wind', min: -20, max: 20, step: 0.1, switch: 'wind_enabled', unit: 'm/s²' },
  { label: 'Air density', setting: 'air_density', min: 0, max: 3, step: 0.01, unit: 'kg/m²' },
  { label: 'Air velocity', setting: 'air_velocity', min: -20, max: 20, step: 0.1, unit: 'm/s' },
  { label: 'Stiffness', setting: 'stiffness', min: 0.1, max: 1, step: 0.01 },
  { label: 'Damping', setting: 'damping', min: 0.9, max: 1, step: 0.001 },
  { label: 'Substeps', setting: 'substeps', min: 1, max: 64, step: 1 },
  { label: 'Iterations', setting: 'iterations', min: 1, max: 15, step: 1 },
];

/** In kg/m². It is what air gets that is set moving while there is none. */
const USUAL_AIR_DENSITY = 1.2;

/** The scene's own sliders, and then the standard ones that they do not stand in for. @param {Control[]} own */
function withStandard(own) {
  const same = (/** @type {Control} */ a, /** @type {Control} */ b) =>
    a.label === b.label || a.setting === b.setting;
  const switchOf = (/** @type {Control} */ control) => STANDARD.find((each) => same(each, control))?.switch;
  // A scaled slider's numbers are not in the setting's unit.
  const unitOf = (/** @type {Control} */ { setting, scale = 1 }) =>
    scale === 1 ? STANDARD.find((each) => each.setting === setting)?.unit : undefined;
  return [
    ...own.map((control) => ({ switch: switchOf(control), unit: unitOf(control), ...control })),
    ...STANDARD.filter((each) => !own.some((control) => same(each, control))),
  ];
}

/** @param {App} app @param {Control} control @param {() => Record<string, any> | undefined} source Holds the value. */
function slider(app, control, source) {
  const { label, min, max, step, scale = 1, unit, id, switch: switchName } = control;
  const name = control.setting ?? control.field ?? '';
  const input = el('input', { type: 'range', id: uniqueId(), min, max, step: step ?? 'any' });
  const output = el('span', { class: 'value' });
  const onOff =
    switchName && toggle(`${label} on`, (on) => app.command('world.set', { [switchName]: on }).then(refresh));
  const element = el('div', { class: 'slider' }, el('label', { for: input.id }, label), output, onOff, input);

  const show = (/** @type {number} */ value) => {
    setText(output, `${short(value, 4)}${unit ? ` ${unit}` : ''}`);
    paintTrack(input);
  };
  let edit = app.beginEdit();
  const changes = new Latest(
    async (/** @type {{value: number, through: typeof edit}} */ { value, through }) => {
      // Whoever moves a slider that is switched off, or has no air to act on, wants to see what it does.
      const on = onOff && !onOff.checked ? { [switchName]: true } : undefined;
      const air = control.setting === 'air_velocity' && source()?.air_density === 0;
      if (id && on) await through('world.set', on);
      const result = await (id
        ? through('object.set', { id, [name]: value })
        : through('world.set', { [name]: value, ...on, ...(air && { air_density: USUAL_AIR_DENSITY }) }));
      // The reply may outrun the notice that all are sent.
      known = result ?? source();
    },
    refresh,
  );
  let known = source();

  input.addEventListener('input', () => {
    show(input.valueAsNumber);
    changes.offer({ value: short(input.valueAsNumber * scale, 12), through: edit });
  });
  input.addEventListener('change', () => (edit = app.beginEdit()));

  function refresh() {
    if (onOff) onOff.checked = app.session.status?.settings[switchName];
    element.classList.toggle('off', Boolean(onOff && !onOff.checked));
    element.hidden = typeof known?.[name] !== 'number';
    if (!known || changes.busy) return;
    input.value = String(known[name] / scale);
    show(known[name] / scale);
  }
  refresh();
  return {
    element,
    update() {
      known = source();
      refresh();
    },
  };
}

/** The world's sliders, which follow everyone's changes. @param {App} app */
export function sliders(app) {
  const { session } = app;
  const element = el('fieldset', { class: 'stack sliders' });
  /** The objects that sliders act on, by id. @type {Map<number, Record<string, any> | undefined>} */
  let objects = new Map();
  /** @type {ReturnType<typeof slider>[]} */
  let shown = [];
  let built = '';

  const update = () => shown.forEach((each) => each.update());
  const fetchObject = async (/** @type {number} */ id) => {
    objects.set(id, await session.call('object.get', { id }).catch(() => undefined));
    update();
  };
  session.on('status', () => {
    element.disabled = !app.canEdit;
    const controls = withStandard(session.status?.presentation.controls ?? []);
    if (built !== JSON.stringify(controls)) {
      built = JSON.stringify(controls);
      objects = new Map(controls.flatMap(({ id }) => (id ? [[id, undefined]] : [])));
      shown = controls.map((control) =>
        slider(app, control, () => (control.id ? objects.get(control.id) : session.status?.settings)),
      );
      fill(element, ...shown.map((each) => each.element));
      present = '';
    }
    update();
    followObjects();
  });

  /** Which of those objects exist, and in which epoch. */
  let present = '';
  function followObjects() {
    const { latest } = session;
    const now = `${latest?.epoch} ${[...objects.keys()].filter((id) => latest?.objects.has(id))}`;
    if (now !== present) for (const id of objects.keys()) fetchObject(id);
    present = now;
  }
  session.on('snapshot', followObjects);
  session.on('object.changed', ({ id }) => objects.has(id) && fetchObject(id));
  return element;
}
