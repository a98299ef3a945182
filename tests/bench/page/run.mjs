// The page in headless Chromium: its weight, the time to its first frame, and its script time a frame.
import { launchBrowser, openPage } from '../../support/browser.mjs';
import { startServer } from '../../support/server.mjs';
import { DAM_BREAK } from '../../wire/water-bytes.mjs';

const LOADS = 5;
const WARM_UP_MS = 1500;
const MEASURE_MS = 4000;

const BIG_CLOTH = {
  format: 'weft-scene',
  version: 1,
  settings: { bounds: [-10, 0, 10, 12], substeps: 8, gust: 6, sleep: false, tear_ratio: 0 },
  objects: [
    {
      kind: 'cloth',
      from: [-4.95, 11.5],
      to: [4.95, 1.6],
      columns: 100,
      rows: 100,
      pin: 'edge',
      shear: false,
    },
  ],
};

/** They turn where they are, so that the server leaves the processor to the page. */
const MANY_BODIES = {
  settings: { gravity_enabled: false, damping: 1 },
  objects: Array.from({ length: 5000 }, (_, i) => ({
    kind: 'body',
    at: [0.158 * (i % 100) - 7.82, 0.17 * Math.floor(i / 100) + 0.3],
    angular_velocity: 30 + (i % 97),
    layers: [],
    ...(i % 3 ? { size: [0.13, 0.1] } : { shape: 'disc', radius: 0.07 }),
  })),
};

const WORLDS = [
  ['playground', { name: 'playground' }],
  ['5,000 boxes and discs', { scene: MANY_BODIES }],
  ['10,000-point cloth, mesh', { scene: BIG_CLOTH }],
  ['10,000-point cloth, lines', { scene: { ...BIG_CLOTH, view: { cloth: 'lines' } } }],
  ['10,000-point cloth, stress colours', { scene: { ...BIG_CLOTH, view: { stress: true } } }],
  ['Dam break of 20,000 particles', { scene: DAM_BREAK }],
];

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

/** Script time is Chromium's own count, and takes in decoding, interpolating and drawing. */
async function frameCost(load) {
  const room = server.room();
  await room.call('scene.load', load);
  const page = await openPage(browser, room.url);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable');
  const read = async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  };
  const countFrames = (ms) =>
    page.evaluate(async (ms) => {
      let frames = 0;
      for (const end = performance.now() + ms; performance.now() < end; frames++)
        await new Promise(requestAnimationFrame);
      return frames;
    }, ms);

  await countFrames(WARM_UP_MS);
  const before = await read();
  const frames = await countFrames(MEASURE_MS);
  const after = await read();
  await page.context().close();
  await room.call('world.pause');
  const msAFrame = (name) => Number(((1000 * (after[name] - before[name])) / frames).toFixed(2));
  return {
    'script ms a frame': msAFrame('ScriptDuration'),
    'with software painting': msAFrame('TaskDuration'),
    'frames a second': Math.round(frames / (after.Timestamp - before.Timestamp)),
  };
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
  for (const [name, load] of WORLDS) table[name] = await frameCost(load);
  console.table(table);
} finally {
  await browser.close();
  await server.stop();
}
