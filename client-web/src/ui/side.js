import { el, setText } from './dom.js';
import { editing, hasLessonPanel } from './lesson/editing.js';
import { offerSliders, settingSliders } from './lesson/proposals.js';
import { schemaForm } from './schema-form.js';
import { ownControls, sliders, standardControls } from './sliders.js';
import { viewOptions } from './view-options.js';
import { part, section } from './widgets.js';

/** @import { App } from '../tools/app.js' */

/** Every setting as a box to type in, built when it is first opened. @param {App} app */
function allSettings(app) {
  const { session } = app;
  const body = el('fieldset');
  const details = el('details', {}, el('summary', {}, 'All settings'), body);
  /** @type {ReturnType<typeof schemaForm> | undefined} */
  let form;
  const update = () => {
    body.disabled = !app.canEdit;
    if (session.status) form?.show(session.status.settings);
  };
  details.addEventListener('toggle', async () => {
    const fields = await app.attempt(app.schemas.fieldsOf('settings'));
    if (!fields || form) return;
    /** @type {[string, object][]} */
    const live = Object.entries(fields).map(([name, schema]) => [name, { ...schema, 'x-live': true }]);
    form = schemaForm(
      live,
      (changes) => session.call('world.set', changes),
      async () => (await session.call('room.get')).settings,
    );
    body.append(form.element);
    const { rows } = form;
    const offer = () => offerSliders(app, rows, settingSliders(app, fields));
    editing.onChange(offer);
    offer();
    update();
  });
  session.on('status', update);
  return details;
}

/** @param {App} app */
export function mountSide(app) {
  const description = el('p', { class: 'hint description' });
  const world = sliders(app, () => [
    ...(hasLessonPanel(app) ? [] : ownControls(app)),
    ...(app.onlyPlays ? [] : standardControls(app)),
  ]);
  const update = () => {
    setText(description, (!hasLessonPanel(app) && app.session.status?.presentation.description) || '');
    world.update();
  };
  app.session.on('status', update);
  editing.onChange(update);
  part('panels').append(section('World', description, world.element, allSettings(app)), viewOptions(app));
}
