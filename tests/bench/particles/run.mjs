// Usage: tests/bench/run particles [server | page]
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { launchBrowser, openPage } from '../../support/browser.mjs';
import { buildDir, startServer } from '../../support/server.mjs';

const SAMPLE_MS = 2000;
/** Stepped one by one before the sample, so that the page's code is compiled. */
const WARM_UP_TICKS = 20;
const PIXEL_RATIOS = [1, 2];

const SCENES = [
  { name: 'vortex', scene: 'vortex', ticks: 200 },
  { name: 'volcano at 4,000', scene: 'volcano', change: { power: 3, max_particles: 4000 }, ticks: 480 },
  { name: 'formulas', scene: 'formulas', ticks: 300 },
];

function measureServer() {
  const output = execFileSync(join(buildDir, 'particles_bench'), { encoding: 'utf8' });
  const rows = output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  console.log(
    '| World | Particles | Median ms a tick | Of the cloth | Allocations by particles |\n|---|---|---|---|---|',
  );
  for (const { name, ms, particles, allocations } of rows) {
    console.log(
      `| ${name} | ${particles} | ${ms.toFixed(3)} | ${(ms / rows[0].ms).toFixed(2)} | ${allocations} |`,
    );
  }
}

/** All script time, decoding included, over the frames that were drawn meanwhile. */
async function sampleFrames(page, room) {
  const session = await page.context().newCDPSession(page);
  // Processor time, which other work on the machine does not lengthen.
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.evaluate(() => {
    globalThis.frameCount = 0;
    const count = () => (globalThis.frameCount++, requestAnimationFrame(count));
    count();
  });
  const read = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    const { ScriptDuration, TaskDuration, Timestamp } = Object.fromEntries(
      metrics.map(({ name, value }) => [name, value]),
    );
    return {
      script: ScriptDuration,
      task: TaskDuration,
      time: Timestamp,
      frames: await page.evaluate(() => globalThis.frameCount),
    };
  };
  await room.call('world.resume');
  const before = await read();
  await sleep(SAMPLE_MS);
  const after = await read();
  await room.call('world.pause');
  const frames = after.frames - before.frames;
  return {
    scriptMs: (1000 * (after.script - before.script)) / frames,
    threadMs: (1000 * (after.task - before.task)) / frames,
    perSecond: frames / (after.time - before.time),
  };
}

async function measurePage() {
  const server = await startServer();
  const browser = await launchBrowser();
  console.log(
    '\n| Scene, 1440 x 900 | Pixel ratio | Particles | Script ms a frame | With painting | Frames a second |\n|---|---|---|---|---|---|',
  );
  for (const { name, scene, change, ticks } of SCENES) {
    for (const deviceScaleFactor of PIXEL_RATIOS) {
      const room = server.room();
      await room.call('scene.load', { name: scene, paused: true });
      if (change) await room.call('object.set', { id: 1, ...change });
      await room.call('world.step', { ticks });
      const page = await openPage(browser, room.url, { deviceScaleFactor });
      for (let tick = 0; tick < WARM_UP_TICKS; tick++) await page.evaluate(() => sim.step());
      const { scriptMs, threadMs, perSecond } = await sampleFrames(page, room);
      const { counts } = await room.call('world.get');
      console.log(
        `| ${name} | ${deviceScaleFactor} | ${counts.particles} | ${scriptMs.toFixed(1)} | ${threadMs.toFixed(1)} | ${perSecond.toFixed(0)} |`,
      );
      await page.context().close();
    }
  }
  await browser.close();
  await server.stop();
}

const [part] = process.argv.slice(2);
if (part !== 'page') measureServer();
if (part !== 'server') await measurePage();
