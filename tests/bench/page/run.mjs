// Usage: tests/bench/run page [WORLD...]
// The page in headless Chromium: its weight, the time to its first frame, and its frames in large worlds.
import { launchBrowser } from '../../support/browser.mjs';
import { startServer } from '../../support/server.mjs';
import { measureFrames, PIXEL_RATIOS } from './frames.mjs';
import { WORLDS } from './worlds.mjs';

const LOADS = 5;

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WORLDS);
const server = await startServer();
const browser = await launchBrowser();

/** A first visit, with nothing cached, until the frame after the one that drew the first snapshot. */
async function firstVisit() {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(() => {
    globalThis.firstFrame = new Promise(function wait(done) {
      requestAnimationFrame(() =>
        globalThis.sim?.tick >= 0 ? requestAnimationFrame(() => done(performance.now())) : wait(done),
      );
    });
  });
  await page.goto(server.room().url);
  const result = await page.evaluate(async () => {
    const ms = await globalThis.firstFrame;
    const files = ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type));
    return { ms, files: files.length, bytes: files.reduce((sum, file) => sum + file.encodedBodySize, 0) };
  });
  await page.close();
  return result;
}

try {
  const visits = [];
  for (let i = 0; i < LOADS; i++) visits.push(await firstVisit());
  const times = visits.map(({ ms }) => Math.round(ms)).sort((a, b) => a - b);
  console.log(`Chromium ${browser.version()}, 1440 x 900, no GPU`);
  console.log(`Weight: ${(visits[0].bytes / 1000).toFixed(1)} kB compressed, in ${visits[0].files} files`);
  console.log(
    `First frame: median ${times[LOADS >> 1]} ms, worst ${times.at(-1)} ms of ${LOADS} first visits`,
  );
  const table = {};
  for (const name of names) {
    for (const ratio of PIXEL_RATIOS) {
      const room = server.room();
      await room.call('scene.load', { ...WORLDS[name], paused: true });
      table[`${name}, pixel ratio ${ratio}`] = await measureFrames(browser, room, ratio);
    }
  }
  console.table(table);
} finally {
  await browser.close();
  await server.stop();
}
