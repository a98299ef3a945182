import { el, fill, select, setText } from './dom.js';
import { icon } from './icons.js';
import { timeline } from './timeline.js';
import { iconButton, part } from './widgets.js';

/** @import { App } from '../tools/app.js' */

const SPEEDS = [1, 0.5, 0.25, 0.1];

/** @param {App} app */
export function togglePause(app) {
  return app.command(app.session.status?.paused ? 'world.resume' : 'world.pause');
}

/** @param {App} app */
export function step(app) {
  return app.command('world.step', { ticks: 1 });
}

/** On a small screen the side panel takes the toolbar's place. @param {boolean} open */
export function showSheet(open) {
  document.body.classList.toggle('sheet-open', open);
  part('sheet-switch').setAttribute('aria-expanded', String(open));
}

/** @param {App} app */
export function mountTransport(app) {
  const { session } = app;
  const play = iconButton('pause', 'Pause', () => togglePause(app), {
    class: 'primary shrinks run',
    title: 'Space',
  });
  const speed = select([], '', (value) =>
    app.command('world.set_speed', { speed: Number(value) }).then(update),
  );
  speed.setAttribute('aria-label', 'Slow motion');
  speed.title = 'Slow motion';
  const controls = el(
    'fieldset',
    { disabled: true },
    play,
    iconButton('step', 'Step', () => step(app), {
      class: 'quiet shrinks',
      title: 'One tick on (Right Arrow)',
    }),
    iconButton('restart', 'Restart', () => app.command('world.reset', { keep: true }), {
      class: 'quiet shrinks',
      title: 'Back to the start, with all that was built and set',
    }),
    iconButton('reset', 'Reset', () => app.command('world.reset'), {
      class: 'quiet shrinks',
      title: 'Back to the scene as it was loaded',
    }),
    ...timeline(app),
    speed,
  );
  const sheetSwitch = iconButton(
    'sliders',
    'Settings',
    () => showSheet(!document.body.classList.contains('sheet-open')),
    {
      id: 'sheet-switch',
      class: 'quiet bare narrow-only',
      'aria-controls': 'side',
      'aria-expanded': 'false',
    },
  );
  fill(part('transport'), controls, sheetSwitch);

  function update() {
    if (!session.status) return;
    const { paused, speed: current } = session.status;
    controls.disabled = !app.canPlay;
    play.children[0].replaceWith(icon(paused ? 'play' : 'pause'));
    setText(play.children[1], paused ? 'Play' : 'Pause');
    fill(speed, ...[...new Set([...SPEEDS, current])].map((value) => el('option', { value }, `${value}×`)));
    speed.value = String(current);
  }
  session.on('status', (changed) => ['paused', 'speed', 'you'].some((name) => name in changed) && update());
}
