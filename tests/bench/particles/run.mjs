// Usage: tests/bench/run particles [server | page]
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

import { launchBrowser } from '../../support/browser.mjs';
import { buildDir, startServer } from '../../support/server.mjs';
import { measureFrames, PIXEL_RATIOS } from '../page/frames.mjs';
import { releasedProgram } from '../release/released.mjs';

/** Each is stepped so far that it is at its fullest while it is timed. The volcano erupts from tick 375 to 711. */
const VOLCANO = { name: 'volcano', change: { power: 3, max_particles: 4000 }, ticks: 380 };
const OTHERS = [
  { name: 'vortex', ticks: 200 },
  { name: 'formulas', ticks: 300 },
];

const ROUNDS = 3;

function runBench() {
  const output = execFileSync(join(buildDir, 'particles_bench'), { encoding: 'utf8' });
  return output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** Each world's quickest round counts. */
function measureServer() {
  const quicker = (best, round) => best.map((row, i) => (round[i].ms < row.ms ? round[i] : row));
  const rows = Array.from({ length: ROUNDS }, runBench).reduce(quicker);
  console.log(
    '| World | Particles | ms a tick | Worst tick | Of the cloth | Allocations by particles |\n|---|---|---|---|---|---|',
  );
  for (const { name, ms, worstMs, particles, allocations } of rows) {
    const figures = [ms, worstMs, ms / rows[0].ms].map((figure) => figure.toPrecision(2));
    console.log(`| ${[name, particles, ...figures, allocations].join(' | ')} |`);
  }
}

async function measureScene(browser, server, { name, change, ticks }, ratio) {
  const room = server.room();
  await room.call('scene.load', { name, paused: true });
  if (change) await room.call('object.set', { id: 1, ...change });
  await room.call('world.step', { ticks });
  const frames = await measureFrames(browser, room, ratio);
  return { particles: (await room.call('world.get')).counts.particles, ...frames };
}

async function measurePage() {
  const released = await startServer({ program: releasedProgram() });
  const server = await startServer();
  const browser = await launchBrowser();
  try {
    const table = {};
    for (const ratio of PIXEL_RATIOS) {
      const then = await measureScene(browser, released, VOLCANO, ratio);
      const now = await measureScene(browser, server, VOLCANO, ratio);
      const gain = Number((now['frames a second'] / then['frames a second']).toFixed(2));
      table[`volcano in 7b891c0, pixel ratio ${ratio}`] = then;
      table[`volcano, pixel ratio ${ratio}`] = { ...now, "times 7b891c0's": gain };
      for (const scene of OTHERS)
        table[`${scene.name}, pixel ratio ${ratio}`] = await measureScene(browser, server, scene, ratio);
    }
    console.log(`\nChromium ${browser.version()}, 1440 x 900, no GPU`);
    console.table(table);
  } finally {
    await browser.close();
    await Promise.all([server.stop(), released.stop()]);
  }
}

const [part] = process.argv.slice(2);
if (part !== 'page') measureServer();
if (part !== 'server') await measurePage();
