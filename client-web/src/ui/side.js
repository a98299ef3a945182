import { el } from './dom.js';
import { fieldsOf, schemaForm } from './schema-form.js';
import { sliders } from './sliders.js';
import { onScene, viewOptions } from './view-options.js';
import { part, section } from './widgets.js';

/** @import { Workbench } from '../tools/workbench.js' */

/** Every setting as a box to type in, built when it is first opened. @param {Workbench} bench */
function allSettings(bench) {
  const { session } = bench;
  const body = el('fieldset');
  const details = el('details', {}, el('summary', {}, 'All settings'), body);
  /** @type {ReturnType<typeof schemaForm> | undefined} */
  let form;
  const update = () => {
    body.disabled = !bench.canEdit;
    if (session.status) form?.show(session.status.settings);
  };
  details.addEventListener('toggle', async () => {
    const fields = await bench.attempt(fieldsOf(session, 'settings'));
    if (!fields || form) return;
    /** @type {[string, object][]} */
    const live = Object.entries(fields).map(([name, schema]) => [name, { ...schema, 'x-live': true }]);
    form = schemaForm(
      live,
      (changes) => session.call('world.set', changes),
      async () => (await session.call('room.get')).settings,
    );
    body.append(form.element);
    update();
  });
  session.on('status', update);
  return details;
}

/** @param {Workbench} bench */
export function mountSide(bench) {
  const description = el('p', { class: 'hint description' });
  onScene(bench, (presentation) => (description.textContent = presentation.description ?? ''));
  part('panels').append(
    section('World', description, sliders(bench), allSettings(bench)),
    viewOptions(bench),
  );
}
