// Lists of sliders, which follow everyone's changes.
import { arrange, el, fill } from './dom.js';
import { slider } from './slider.js';

/** @import { Fields } from '../core/types.js' */
/** @import { App } from '../tools/app.js' */
/** @import { Control } from './slider.js' */

/** @type {Control[]} */
export const STANDARD = [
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

/** @param {Control} own @param {Control} standard */
const standsFor = (own, standard) =>
  !own.id && (own.label === standard.label || own.setting === standard.setting);

/** The scene's sliders. One that stands for a standard slider has its switch. @param {App} app @returns {Control[]} */
export const ownControls = ({ session }) =>
  (session.status?.presentation.controls ?? []).map((/** @type {Control} */ control) => ({
    switch: STANDARD.find((each) => standsFor(control, each))?.switch,
    ...control,
  }));

/** The standard sliders that none of the scene's stands for. @param {App} app */
export const standardControls = (app) =>
  STANDARD.filter((each) => !ownControls(app).some((control) => standsFor(control, each)));

/** What a slider moves. @param {Control} control */
export const targetOf = ({ setting, id, field, component }) => `${[setting, id, field, component]}`;

/** Names that sliders keep while they are edited and reordered. Several may have one target. @param {Control[]} controls */
export function keysOf(controls) {
  const targets = controls.map(targetOf);
  return targets.map(
    (target, i) => `${target} ${targets.slice(0, i).filter((each) => each === target).length}`,
  );
}

/** Keeps the fields of the objects that sliders act on. @param {App} app @param {() => void} onChange */
function watchObjects({ session }, onChange) {
  /** @type {Map<number, Fields | undefined>} */
  let objects = new Map();
  /** Which of those objects exist, and in which epoch. */
  let present = '';
  const keep = (/** @type {number} */ id, /** @type {Fields | undefined} */ object) => {
    if (objects.has(id)) objects.set(id, object);
    onChange();
  };
  const load = async (/** @type {number} */ id) =>
    keep(id, await session.call('object.get', { id }).catch(() => undefined));
  const follow = () => {
    const { latest } = session;
    const now = `${latest?.epoch} ${[...objects.keys()].filter((id) => latest?.objects.has(id))}`;
    if (now !== present) for (const id of objects.keys()) load(id);
    present = now;
  };
  session.on('snapshot', follow);
  // A page that was hidden or cut off has missed changes.
  session.on('status', (changed) => 'room' in changed && (present = ''));
  session.on('object.changed', ({ id }) => objects.has(id) && load(id));
  return {
    keep,
    get: (/** @type {number} */ id) => objects.get(id),
    watch(/** @type {number[]} */ ids) {
      objects = new Map(ids.map((id) => [id, objects.get(id)]));
      follow();
    },
  };
}

/** @typedef {{element: HTMLElement, show: (control: Control, index: number, count: number) => void}} Extra */

/**
 * @param {App} app @param {() => Control[]} wanted Asked at each `update`.
 * @param {(key: string) => Extra} [extraFor] Makes what stands under a slider, and lasts as long as its key.
 */
export function sliders(app, wanted, extraFor) {
  const element = el('fieldset', { class: 'stack sliders' });
  /** @type {Map<string, {box: HTMLElement, place: HTMLElement, extra?: Extra, built?: string, refresh?: () => void}>} */
  let rows = new Map();
  const refresh = () => rows.forEach((row) => row.refresh?.());
  const objects = watchObjects(app, refresh);

  const newRow = (/** @type {string} */ key) => {
    const [place, extra] = [el('div'), extraFor?.(key)];
    return { box: extra ? el('div', { class: 'card' }, place, extra.element) : place, place, extra };
  };
  function update() {
    const controls = wanted();
    element.disabled = !app.canPlay;
    rows = new Map(keysOf(controls).map((key) => [key, rows.get(key) ?? newRow(key)]));
    objects.watch(controls.flatMap(({ id }) => id ?? []));
    [...rows.values()].forEach((row, i) => {
      row.extra?.show(controls[i], i, controls.length);
      const built = JSON.stringify(controls[i]);
      if (built === row.built) return;
      const standard = STANDARD.find(({ setting }) => setting === controls[i].setting);
      const made = slider(app, controls[i], objects, standard);
      fill(row.place, made.element);
      Object.assign(row, { built, refresh: made.refresh });
    });
    arrange(
      element,
      Array.from(rows.values(), ({ box }) => box),
    );
    refresh();
  }
  return { element, update };
}
