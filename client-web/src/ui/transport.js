import { el, fill, select, setText } from './dom.js';
import { icon } from './icons.js';
import { timeline } from './timeline.js';
import { iconButton, part } from './widgets.js';

/** @import { Workbench } from '../tools/workbench.js' */

const SPEEDS = [1, 0.5, 0.25, 0.1];

/** @param {Workbench} bench */
export function togglePause(bench) {
  return bench.command(bench.session.status?.paused ? 'world.resume' : 'world.pause');
}

/** @param {Workbench} bench */
export function step(bench) {
  return bench.command('world.step', { ticks: 1 });
}

/** On a small screen the side panel takes the toolbar's place. @param {boolean} open */
export function showSheet(open) {
  document.body.classList.toggle('sheet-open', open);
  part('sheet-switch').setAttribute('aria-expanded', String(open));
}

/** @param {Workbench} bench */
export function mountTransport(bench) {
  const { session } = bench;
  const play = iconButton('pause', 'Pause', () => togglePause(bench), {
    class: 'primary shrinks run',
    title: 'Space',
  });
  const speed = select([], '', (value) =>
    bench.command('world.set_speed', { speed: Number(value) }).then(update),
  );
  speed.setAttribute('aria-label', 'Slow motion');
  speed.title = 'Slow motion';
  const controls = el(
    'fieldset',
    { disabled: true },
    play,
    iconButton('step', 'Step', () => step(bench), {
      class: 'quiet shrinks',
      title: 'One tick on (Right Arrow)',
    }),
    iconButton('restart', 'Restart', () => bench.command('world.reset', { keep: true }), {
      class: 'quiet shrinks',
      title: 'Back to the start, with all that was built and set',
    }),
    iconButton('reset', 'Reset', () => bench.command('world.reset'), {
      class: 'quiet shrinks',
      title: 'Back to the scene as it was loaded',
    }),
    ...timeline(bench),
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
    controls.disabled = !bench.canEdit;
    play.children[0].replaceWith(icon(paused ? 'play' : 'pause'));
    setText(play.children[1], paused ? 'Play' : 'Pause');
    fill(speed, ...[...new Set([...SPEEDS, current])].map((value) => el('option', { value }, `${value}×`)));
    speed.value = String(current);
  }
  session.on('status', (changed) => ['paused', 'speed', 'you'].some((name) => name in changed) && update());
}
