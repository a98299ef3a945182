// Says who replaced the world, and offers the old one back.
import { followNewVersions } from './class/new-version.js';
import { counted } from './format.js';
import { notify } from './notices.js';
import { listScenes, loadScene, sceneTitle } from './scenes.js';

/** @import { App } from '../tools/app.js' */

/** @typedef {{added: number, changed: number, removed: number, settings: boolean, presentation?: boolean}} Dropped */

/** @type {Record<string, string>} */
export const DEEDS = {
  load: 'loaded another scene',
  reset: 'reset the world',
  restart: 'restarted the world',
  rewind: 'rewound the world',
  undo: 'went back to another world',
};

/** @param {Dropped} dropped */
function listDropped({ added, changed, removed, settings, presentation }) {
  const parts = [
    added > 0 && counted(added, 'added object'),
    changed > 0 && `changes to ${counted(changed, 'object')}`,
    removed > 0 && `the removal of ${counted(removed, 'object')}`,
    settings && 'changed settings',
    presentation === true && 'changes to the lesson',
  ];
  return new Intl.ListFormat('en-GB').format(parts.filter((part) => part !== false));
}

/** @param {App} app */
export function mountReplaced(app) {
  const { session } = app;
  /** The automatic saves that need no more telling; null before the first look. @type {Set<string> | null} */
  let known = null;
  /** @type {HTMLElement | undefined} */
  let offer;
  const tellNewVersion = followNewVersions(app);

  /** @param {string} text @param {string | false} save */
  const tell = (text, save) => {
    if (!save || !app.canEdit) return notify(text);
    offer?.remove();
    return (offer = notify(text, 'warn', ['Bring it back', () => loadScene(app, save)]));
  };

  session.on(
    'world.replaced',
    ({ cause, by, scene, save, holds_work: holdsWork, dropped, from_lesson: fromLesson }) => {
      if (!save) return;
      known?.add(save);
      if (fromLesson) return;
      const own = by.person === session.status?.you.person;
      if (own && cause === 'undo') return offer?.remove();
      const lost = cause === 'reset' ? listDropped(dropped) : '';
      if (own && !holdsWork && !lost) return;
      const deed = cause === 'load' ? `loaded ${sceneTitle(scene)}` : DEEDS[cause];
      const rest = lost ? `, which dropped ${lost}.` : holdsWork ? '. What was there before is kept.' : '.';
      tell(`${own ? 'You' : by.name} ${deed}${rest}`, (holdsWork || lost !== '') && save);
    },
  );

  // A page that was hidden or cut off has heard nothing.
  session.on('status', async (changed) => {
    const list = 'room' in changed && (await listScenes(app).catch(() => undefined));
    if (!list) return;
    const missed = list.replaced.findLast(({ name, holds_work }) => holds_work && known?.has(name) === false);
    known = new Set(list.replaced.map(({ name }) => name));
    if (tellNewVersion(list.scenes)) return;
    if (missed) tell(`${missed.by} ${DEEDS[missed.cause]} while you were away.`, missed.name);
  });
}
