// Tells a pupil that the teacher has sent the lesson again, and where their work is.
import { recall, remember } from '../key-store.js';
import { notify } from '../notices.js';
import { listScenes, loadScene } from '../scenes.js';

/** @import { App } from '../../tools/app.js' */
/** @import { Scene } from '../scenes.js' */

/** The saves that `copies.send` makes. */
const KEPT_WORK = /^My work \d+$/;
const NEWS = 'Your teacher has sent a new version of the lesson.';

/** @param {App} app @returns {(scenes: Scene[]) => boolean} Tells of one that came while the page was away, if any did. */
export function followNewVersions(app) {
  const { session } = app;
  let known = recall().copy?.work;

  /** The newest kept work that this browser has not met. @param {Scene[]} scenes */
  function takeNewWork(scenes) {
    const names = scenes.map(({ name }) => name).filter((name) => KEPT_WORK.test(name));
    const fresh = names.findLast((name) => known?.includes(name) === false);
    known = names;
    const { copy } = recall();
    if (copy) remember({ copy: { ...copy, work: names } });
    return fresh;
  }

  /** @param {string | undefined} save */
  function tell(save) {
    if (!save) return notify(NEWS, 'warn', ['OK', () => {}]);
    const text = `${NEWS} Your work is kept in the Gallery as “${save}”.`;
    return notify(
      text,
      'warn',
      app.canEdit ? ['Open my work', () => loadScene(app, save)] : ['OK', () => {}],
    );
  }

  // The save and the new world are announced together, so both are known by the time that the list comes.
  let sent = false;
  const look = async () => {
    const list = session.status?.copy && (await listScenes(app).catch(() => undefined));
    const save = list ? takeNewWork(list.scenes) : undefined;
    if (sent) tell(save);
    sent = false;
  };
  session.on('scenes.changed', look);
  session.on('world.replaced', ({ from_lesson: fromLesson }) => {
    if (!fromLesson) return;
    sent = true;
    look();
  });

  return (scenes) => {
    const save = session.status?.copy && takeNewWork(scenes);
    if (save) tell(save);
    return Boolean(save);
  };
}
