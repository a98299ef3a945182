import { toHex } from '../canvas/color.js';
import { minus, rotated } from '../core/geometry.js';
import { angleOf, isRigid } from '../core/world.js';
import { colorOf, kindOf } from '../kinds/index.js';
import { asMade } from './as-made.js';
import { el, field, fill, setText } from './dom.js';
import { formulaForm } from './formulas/index.js';
import { editing } from './lesson/editing.js';
import { objectSliders, offerSliders } from './lesson/proposals.js';
import { lockSwitch, mayChange } from './locking.js';
import { measureButtons } from './measure-buttons.js';
import { onlyPlayLine } from './notices.js';
import { objectActions } from './object-actions.js';
import { isPlaced, nounOf, shownFields } from './object-fields.js';
import { presentState } from './present-state.js';
import { schemaForm } from './schema-form.js';
import { canDuplicate, deleteSelected, duplicateSelected } from './selection.js';
import { showSheet } from './transport.js';
import { iconButton, Latest, part } from './widgets.js';
import { onWorldChange } from './world-changes.js';

/** @import { Fields, PointRef } from '../core/types.js' */
/** @import { Schema } from '../state/schemas.js' */
/** @import { App } from '../tools/app.js' */
/** @import { Disclosure } from './as-made.js' */

const REFRESH_MS = 150;
/** `object.get` brings every point, so a large body is asked for less often. */
const REFRESH_MS_PER_POINT = 0.1;

/** @param {App} app @param {Fields} object */
function colorPicker(app, { id }) {
  const input = el('input', { type: 'color' });
  input.addEventListener('change', () => app.command('object.set', { id, color: input.value }));
  let shown = '';
  const show = (/** @type {any} */ object) => {
    // Setting it again would upset a choice that is under way.
    const color = toHex(colorOf(object, app.renderer.theme));
    if (color !== shown) input.value = shown = color;
  };
  return { element: field('Colour', input), show };
}

/** "Now" shows a rigid body's centre of mass, while its `at` is the origin of its frame. @param {App} app @param {number} id @param {Fields} changes */
function fromCentre({ picture }, id, changes) {
  const body = picture?.objects.get(id);
  if (!picture || !isRigid(body) || !changes.at) return changes;
  return { ...changes, at: minus(changes.at, rotated(body.centre, angleOf(picture, body))) };
}

/** A panel is built anew when this changes. @param {App} app @param {Fields} object @param {Record<string, Schema>} fields */
const layoutOf = (app, object, fields) =>
  JSON.stringify([
    kindOf(object).measure?.rows(0, object).length,
    shownFields(object, fields).map(([name]) => name),
    object.kind,
    app.isBarred(object.id),
    app.canEdit,
    app.onlyPlays,
    editing.on,
  ]);

/**
 * The panel of one object.
 * @param {App} app @param {PointRef} ref @param {Fields} object @param {Record<string, Schema>} fields
 * @param {Disclosure} disclosure
 */
function objectPanel(app, ref, object, fields, disclosure) {
  const { session } = app;
  const { id } = object;
  const kind = kindOf(object);
  const hints = kind.inspector ?? {};
  const shown = shownFields(object, fields).filter(([name]) => !hints.formulas?.names.includes(name));
  const apply = (/** @type {object} */ changes) => session.call('object.set', { id, ...changes });
  const read = () => session.call('object.get', { id });
  const form = (/** @type {[string, Schema][]} */ rows) => schemaForm(rows, apply, read, hints.labels);
  const mayEdit = { disabled: !mayChange(app, object) };
  const naming = form([['name', { ...fields.name, type: 'string', 'x-live': true }]]);
  const state = presentState(
    ref,
    object,
    mayEdit.disabled ? {} : fields,
    (changes) => apply(fromCentre(app, id, changes)),
    read,
  );
  const live = form(shown.filter(([name, schema]) => schema['x-live'] && !isPlaced(object, name)));
  const made = asMade(app, object, shown, disclosure);
  offerSliders(app, [...live.rows, ...made.rows], objectSliders(app, object, fields));
  const lock = lockSwitch(app, object);
  const actions = objectActions(app, object, fields);
  const color = colorPicker(app, object);
  const formulas =
    hints.formulas && formulaForm(object, hints.formulas, (method, params) => session.call(method, params));
  const noun = nounOf(object);
  const [title, subtitle] = [el('span'), el('span', { class: 'hint' })];
  const element = el(
    'div',
    { class: 'stack' },
    el(
      'header',
      {},
      el('h2', {}, title, subtitle),
      canDuplicate(object) &&
        iconButton('copy', 'Duplicate', () => duplicateSelected(app), { disabled: !app.canEdit }),
      iconButton('trash', 'Delete', () => deleteSelected(app), mayEdit),
      iconButton('close', 'Close inspector', () => {
        app.select(null);
        showSheet(false);
      }),
    ),
    app.onlyPlays ? onlyPlayLine(app) : lock.reason,
    el('fieldset', mayEdit, naming.element),
    state?.element,
    measureButtons(app, kind, ref, object),
    actions.element,
    el(
      'fieldset',
      { class: 'stack', ...mayEdit },
      live.element,
      color.element,
      lock.element,
      formulas?.element,
    ),
    made.element,
  );
  const show = (/** @type {Fields} */ current) => {
    for (const each of [naming, state, live, made, actions, color, lock, formulas]) each?.show(current);
    setText(title, current.name || noun);
    setText(subtitle, current.name ? ` ${noun} ${id}` : ` ${id}`);
  };
  show(object);
  const refreshMs = state ? REFRESH_MS + REFRESH_MS_PER_POINT * (object.positions?.length ?? 0) : Infinity;
  return {
    ref,
    layout: layoutOf(app, object, fields),
    disclosure,
    element,
    show,
    focus: live.focus,
    refreshMs,
  };
}

/** @param {App} app */
export function mountInspector(app) {
  const { session } = app;
  const place = part('inspector');
  /** @type {ReturnType<typeof objectPanel> | undefined} */
  let panel;
  /** The field to focus once the selection's panel is there. @type {string | undefined} */
  let awaitsFocus;

  const loads = new Latest(async () => {
    const ref = app.selection;
    const object = ref && (await session.call('object.get', { id: ref.id }).catch(() => undefined));
    const fields = object && (await app.attempt(app.schemas.fieldsOf(object.kind)));
    if (!ref || !fields || ref !== app.selection) return;
    const before = panel?.ref === ref ? panel : undefined;
    if (before?.layout === layoutOf(app, object, fields)) return before.show(object);
    panel = objectPanel(app, ref, object, fields, before?.disclosure ?? { open: false, changing: false });
    fill(place, panel.element);
    place.hidden = false;
    if (!before) for (const scroller of [part('panels'), part('side')]) scroller.scrollTo(0, 0);
    if (awaitsFocus) panel.focus(awaitsFocus);
    awaitsFocus = undefined;
  });
  let [stale, loadedMs] = [false, 0];
  const load = () => {
    [stale, loadedMs] = [false, performance.now()];
    if (app.selection) loads.offer(undefined);
  };

  app.on('selection', ({ reveal, typeInto }) => {
    awaitsFocus = typeInto;
    if (reveal) showSheet(true);
    if (app.selection) return load();
    panel = undefined;
    place.hidden = true;
    fill(place);
  });
  session.on('object.changed', ({ id }) => id === app.selection?.id && load());
  session.on('snapshot', ({ keyframe }) => keyframe && load());
  onWorldChange(app, () => (stale = true));
  app.on('rights', load);
  session.on('status', (changed) => 'locked' in changed && load());
  editing.onChange(load);
  app.on('frame', (nowMs) => stale && panel && nowMs - loadedMs > panel.refreshMs && load());
}
