import { el, setText } from './dom.js';
import { Latest, paintTrack } from './widgets.js';

/** @import { App } from '../tools/app.js' */

/** The slider that scrubs the room's past, and the clock beside it. @param {App} app */
export function timeline(app) {
  const { session } = app;
  const slider = el('input', {
    type: 'range',
    min: 0,
    max: 0,
    step: 1,
    'aria-label': 'Timeline',
    title: 'Drag back to rewind',
  });
  const clock = el('span', { class: 'clock' });
  let range = { first: 0, last: 0 };
  let held = false;
  let seen = '';
  let shown = '';

  const show = () => {
    const { latest } = session;
    if (!latest) return;
    const time = `${(latest.tick / 60).toFixed(latest.paused ? 2 : 1)} s`;
    setText(clock, time);
    if (held || seeks.busy) return;
    const { tick, paused } = latest;
    const state = [Math.min(range.first, tick), paused ? Math.max(range.last, tick) : tick, tick].map(String);
    if (`${state} ${time}` === shown && slider.valueAsNumber === tick) return;
    shown = `${state} ${time}`;
    [slider.min, slider.max, slider.value] = state;
    slider.setAttribute('aria-valuetext', time);
    paintTrack(slider);
  };
  const lookups = new Latest(
    async () => (range = await session.call('history.get').catch(() => range)),
    show,
  );
  const lookUp = () => app.canPlay && lookups.offer(undefined);
  const seeks = new Latest(async (/** @type {number} */ tick) => {
    // In a running room the oldest moment slips away while one reaches for it.
    if (!session.status?.paused) await session.call('world.pause').catch(() => {});
    range = await session.call('history.get').catch(() => range);
    await app.command('history.seek', { tick: Math.min(Math.max(tick, range.first), range.last) });
  }, show);

  slider.addEventListener('input', () => {
    paintTrack(slider);
    seeks.offer(slider.valueAsNumber);
  });
  // The range is asked for when it matters, not polled: a crowd of viewers would do that without end.
  for (const type of ['pointerenter', 'focus']) slider.addEventListener(type, lookUp);
  slider.addEventListener('pointerdown', () => (held = true));
  for (const type of ['pointerup', 'pointercancel']) addEventListener(type, () => (held = false));
  session.on('snapshot', ({ epoch, paused, tick, moved }) => {
    const now = `${epoch} ${paused ? tick : Math.floor(tick / 600)}`;
    if (now !== seen && !seeks.busy) lookUp();
    seen = now;
    if (paused || !moved) show();
  });
  setInterval(show, 100);
  return [slider, clock];
}
