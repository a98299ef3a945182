import assert from 'node:assert/strict';
import { test } from 'node:test';

import { until } from '../support/client.mjs';
import { Relay } from '../wire/relay.mjs';
import { counts, drag, drawn, setHidden, useBrowser } from './support/visits.mjs';

const site = useBrowser();
const SMALL = { viewport: { width: 900, height: 600 } };
const BALL = { kind: 'ball', at: [0, 4], radius: 0.4 };

test('a hidden tab gets no frames, and comes back to the present with no replay', async () => {
  const room = await site.roomWith([BALL]);
  const page = await site.visit(room, SMALL);
  await setHidden(page, true);
  for (let second = 0; second < 30; second++) await room.call('world.step', { ticks: 60 });
  await drawn(page);
  assert.equal(await page.evaluate(() => sim.tick), 0);

  await setHidden(page, false);
  assert.equal(await until(() => page.evaluate(() => sim.tick)), 1800);
});

test('a page whose network goes silent says so, loses its grab, and is back as the same person', async (t) => {
  const relay = await Relay.start(site.server.port);
  t.after(() => relay.stop());
  const room = await site.roomWith([BALL]);
  const page = await site.visit(`${relay.url}/r/${room.name}/`, SMALL);
  const whoAmI = () => page.evaluate(async () => (await sim.call('room.get')).you);
  const before = await whoAmI();
  await drawn(page, 1);
  await drag(page, [BALL.at, [1, 4]], { hold: true });
  await until(async () => (await counts(room)).grabs === 1);

  relay.silence();
  const notice = page.getByText('Connection lost');
  await notice.waitFor();
  await until(async () => (await counts(room)).grabs === 0);
  const { tick } = await room.call('world.step', { ticks: 5 });

  relay.restore();
  await page.waitForFunction((tick) => sim.tick === tick, tick);
  await notice.waitFor({ state: 'hidden' });
  assert.deepEqual(await whoAmI(), before);
  // The browser itself reports each attempt that failed.
  page.errors = page.errors.filter((error) => !/WebSocket connection|Failed to load resource/.test(error));
});
