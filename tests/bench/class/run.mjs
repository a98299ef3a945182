// A class at work: awake copies of a lab, a viewer in each, and the host's overview in Chromium.
// Usage: run.mjs [SECONDS [SCENE...]]
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

import { launchBrowser, openPage } from '../../support/browser.mjs';
import { startServer } from '../../support/server.mjs';
import { Visitor } from '../load/visitor.mjs';

const COPIES = 30;
const WARM_UP_SECONDS = 3;
/** Rods, rigid bodies, a rope, a gas and water. */
const LABS = ['pendulums', 'rolling-race', 'standing-waves', 'ideal-gas', 'buoyancy'];
const [seconds = 10, ...scenes] = process.argv.slice(2);

/** Relays to a port on loopback, and counts the bytes of both directions. */
async function startMeter(port) {
  const meter = { bytes: 0 };
  const relay = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on('data', (data) => (meter.bytes += data.length)).on('error', () => to.destroy());
      from.pipe(to);
    }
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(meter, { url: `http://127.0.0.1:${relay.address().port}`, stop: () => relay.close() });
}

/** Gives the host's key, and the viewers. */
async function startClass(server, scene) {
  const { host_key: key } = await server.room('lesson').call('room.create', { access: 'watch' });
  const lesson = server.room('lesson', { key });
  await lesson.call('scene.load', { name: scene, paused: true });
  await lesson.call('world.set', { sleep: false });
  await lesson.call('scene.set_start');
  // So that the viewers need no key.
  await lesson.call('copies.set', { shared: true });
  const viewers = [];
  for (let i = 1; i <= COPIES; i++) {
    const client = `pupil-${i}`;
    const { room } = await server.room('lesson', { client }).call('copy.create', { name: `Pupil ${i}` });
    viewers.push(await Visitor.join(server.port, room));
    await server.room(room, { client }).call('world.resume');
  }
  return { key, viewers };
}

async function measure(browser, scene) {
  const server = await startServer();
  const meter = await startMeter(server.port);
  const { key, viewers } = await startClass(server, scene);
  const page = await openPage(browser, `${meter.url}/r/lesson/class#key=${key}`, { wait: false });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  // Each picture begins by scaling its canvas.
  await page.evaluate(() => {
    const { setTransform } = CanvasRenderingContext2D.prototype;
    globalThis.pictures = new Map();
    CanvasRenderingContext2D.prototype.setTransform = function (...matrix) {
      const { canvas } = this;
      if (canvas.isConnected) globalThis.pictures.set(canvas, (globalThis.pictures.get(canvas) ?? 0) + 1);
      setTransform.apply(this, matrix);
    };
  });

  const traffic = () => ({ at: performance.now() / 1000, bytes: meter.bytes });
  const mbits = (from, to) => ((to.bytes - from.bytes) * 8) / 1e6 / (to.at - from.at);
  let worst = 0;
  const wait = async (count) => {
    for (let i = 0; i < count; i++) {
      const before = traffic();
      await sleep(1000);
      worst = Math.max(worst, mbits(before, traffic()));
    }
  };
  const read = async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    const pictures = await page.evaluate(() =>
      [...document.querySelectorAll('canvas')].map((canvas) => globalThis.pictures.get(canvas) ?? 0),
    );
    const busy = metrics.find(({ name }) => name === 'TaskDuration').value;
    return { ...traffic(), busy, pictures, ticks: viewers.map(({ tick }) => tick) };
  };

  await wait(WARM_UP_SECONDS);
  const before = await read();
  await wait(Number(seconds));
  const after = await read();
  await page.context().close();
  for (const viewer of viewers) viewer.leave();
  meter.stop();
  await server.stop();

  const elapsed = after.at - before.at;
  const rates = (name) => after[name].map((count, i) => (count - (before[name][i] ?? 0)) / elapsed);
  const rounded = (value, digits) => Number(value.toFixed(digits));
  return {
    'least ticks/s': rounded(Math.min(...rates('ticks')), 1),
    'Mbit/s': rounded(mbits(before, after), 2),
    'worst second': rounded(worst, 2),
    thumbnails: after.pictures.filter((count) => count > 1).length,
    'pictures/s of each': rounded(rates('pictures').reduce((a, b) => a + b, 0) / COPIES, 1),
    'page, % of a core': rounded((100 * (after.busy - before.busy)) / elapsed, 0),
  };
}

const browser = await launchBrowser();
try {
  const table = {};
  for (const scene of scenes.length > 0 ? scenes : LABS) table[scene] = await measure(browser, scene);
  console.log(`${COPIES} copies for ${seconds} s; Chromium ${browser.version()}, 1440 x 900, no GPU`);
  console.table(table);
} finally {
  await browser.close();
}
