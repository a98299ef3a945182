// What a teacher should know before handing a lesson out, each with its remedy.
import { button, el } from '../dom.js';
import { showFailure } from '../widgets.js';

/** @import { Session } from '../../state/session.js' */

const DIFFERS = 'Pupils get the lesson’s start, and what is built now is not in it.';
const OPEN = 'The lesson is open, so pupils could change the original.';

/** @param {Session} session */
export function lessonWarnings(session) {
  const error = el('p', { class: 'error', role: 'alert' });
  /** @param {string} text @param {string} label @param {() => Promise<unknown>} remedy */
  const warning = (text, label, remedy) =>
    el(
      'div',
      { class: 'card warn row remedy', hidden: true },
      el('p', {}, text),
      button(label, () => showFailure(error, remedy().then(update))),
    );
  const differs = warning(DIFFERS, 'Make it the start', async () => {
    await session.call('world.reset', { keep: true });
    await session.call('scene.set_start');
  });
  const open = warning(OPEN, 'Let them only look', () =>
    session.call('room.set_access', { access: 'watch' }),
  );

  async function update() {
    const calls = [session.call('room.get'), session.call('scene.get_start')];
    const [status, start] = await Promise.all(calls).catch(() => []);
    differs.toggleAttribute('hidden', !start?.differs);
    open.toggleAttribute('hidden', !(status?.has_host && status.access === 'open'));
  }
  return { element: el('div', { class: 'stack warnings' }, differs, open, error), update };
}
