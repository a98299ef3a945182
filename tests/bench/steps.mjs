import { setTimeout as sleep } from 'node:timers/promises';

export const TICKS = 600;
// A load leaves the world that it replaced to be stored.
const AFTER_LOAD_MS = 10;

/** The milliseconds of each `world.step` of `ticks`, through a scene's first `TICKS`. `load` is for `scene.load`. */
export async function timeSteps(room, load, ticks) {
  await room.call('scene.load', { ...load, paused: true });
  await sleep(AFTER_LOAD_MS);
  const times = [];
  for (let tick = 0; tick < TICKS; tick += ticks) {
    const began = performance.now();
    await room.call('world.step', { ticks });
    times.push(performance.now() - began);
  }
  return times;
}
