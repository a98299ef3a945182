// What a visitor sees of a cluster's troubles, in Chromium and through nginx.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { launchBrowser, openPage } from '../support/browser.mjs';
import { Cluster } from './cluster.mjs';
import { startPostgres } from './postgres.mjs';

let postgres, cluster, browser;
before(async () => {
  postgres = await startPostgres();
  cluster = await Cluster.start(postgres, 2);
  browser = await launchBrowser();
});
after(async () => {
  await browser.close();
  await cluster.stop();
  await postgres.stop();
});

async function pageWithBall(room) {
  const page = await openPage(browser, `${cluster.nginx.url}/physics/r/${room}/`);
  await page.evaluate(async () => {
    await globalThis.sim.call('scene.load', { name: 'empty', paused: false });
    await globalThis.sim.call('spawn', { kind: 'ball', at: [0, 5] });
  });
  return page;
}

async function assertRunsOnWithBall(page) {
  const tick = await page.evaluate(() => globalThis.sim.tick);
  await page.waitForFunction((from) => globalThis.sim.tick > from + 30, tick);
  assert.equal(await page.evaluate(() => globalThis.sim.points.length), 1);
  await page.context().close();
}

test('a page says when storage is away, and goes on when it is back', async () => {
  const page = await pageWithBall('outage');
  await postgres.stop();
  const notice = page.getByText('Storage is away');
  await notice.waitFor();
  await postgres.start();
  await notice.waitFor({ state: 'detached' });
  await assertRunsOnWithBall(page);
});

test("a page comes back by itself when its room's server stops", async () => {
  const page = await pageWithBall('moving');
  const reconnected = page.waitForEvent('websocket');
  await cluster.servers.find((server) => cluster.roomsOf(server).includes('moving')).stop();
  await reconnected;
  await assertRunsOnWithBall(page);
});
