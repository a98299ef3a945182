import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { until } from '../support/client.mjs';
import { startServer } from '../support/server.mjs';
import {
  assertAt,
  button,
  colorAt,
  drag,
  drawn,
  isNear,
  isPainted,
  newest,
  PHONE,
  readout,
  toScreen,
  touchScreen,
  untilField,
  untilPainted,
  useBrowser,
} from './support/visits.mjs';

const POND = { kind: 'water', from: [-8, 0], to: [8, 2], spacing: 0.1 };

const kindsIn = async (room) => (await room.call('world.get')).objects.map(({ kind }) => kind);
const untilKinds = (room, ...kinds) =>
  until(async () => `${await kindsIn(room)}` === `${kinds}`, `only ${kinds}`);
const particlesOf = (room, id = 1) => room.call('object.get', { id });
const untilDry = (page, at) =>
  until(async () => !(await isPainted(page, at)), `nothing to be drawn at ${at}`);

async function choose(page, tool, how = 'click') {
  await button(page, 'Water')[how]();
  await button(page, tool)[how]();
}

describe('water', () => {
  const site = useBrowser();

  /** A running room in which the mouse has begun to pour. */
  async function pouring(prepare = () => {}) {
    const room = await site.roomWith();
    await room.call('world.resume');
    const page = await site.visit(room);
    await prepare(page);
    await choose(page, 'Pour');
    await drag(page, [[-4, 5]], { hold: true });
    await untilKinds(room, 'water', 'tap');
    return { room, page };
  }

  it('fills a dragged area, with a preview, and counts in the readout', async () => {
    const room = await site.roomWith();
    const page = await site.visit(room);
    await choose(page, 'Fill');
    await drag(
      page,
      [
        [-1, 3],
        [2, 1],
      ],
      { hold: true },
    );
    await until(() => isPainted(page, [0, 2]), 'the preview');
    await page.mouse.up();
    const { kind, from, to, count } = await newest(room, 1);
    assert.equal(kind, 'water');
    assertAt([from, to], [-1, 1, 2, 3]);
    await untilPainted(page, [1.8, 2.8]);
    await until(async () => (await readout(page, 'Particles')) === `${count}`, 'the readout');
  });

  for (const colorScheme of ['dark', 'light']) {
    it(`is even, meets a 2 cm wall and does not show through it, in the ${colorScheme} theme`, async () => {
      const wall = { kind: 'box', at: [0.513, 0.5], size: [0.02, 1] };
      const room = await site.roomWith([wall, { kind: 'water', from: [-0.497, 0], to: [0.503, 0.8] }], {
        bounds: [-0.5, 0, 1.5, 1.2],
      });
      const page = await site.visit(room, { colorScheme });
      const [air, water] = [await colorAt(page, [1, 0.5]), await colorAt(page, [0, 0.005])];
      assert.ok(water[2] - water[0] > 50, `${water} is not blue`);
      const middle = await colorAt(page, [0, 0.3]);
      for (const x of [-0.495, -0.23, 0.17, 0.498]) assertAt(await colorAt(page, [x, 0.3]), middle, 2);
      assertAt(await colorAt(page, [0.528, 0.3]), air, 2);
      assertAt(await colorAt(page, [0, 0.83]), air, 2);
    });
  }

  it('has its own colour, and shows a lone drop and each step', async () => {
    const drop = { kind: 'water', from: [3, 5], to: [3.1, 5.1], spacing: 0.1 };
    const room = await site.roomWith([{ ...POND, from: [-2, 5], to: [0, 6], color: 'red' }, drop]);
    const page = await site.visit(room);
    const [red, , blue] = await colorAt(page, [-1, 5.3]);
    assert.ok(red > 2 * blue);
    await untilPainted(page, [3.05, 5.05]);
    await page.evaluate(() => sim.step(40));
    await untilDry(page, [-1, 5.3]);
    await untilPainted(page, (await particlesOf(room)).now.at);
  });

  it('is poured where the pointer goes, and one undo takes it away', async () => {
    const { room, page } = await pouring();
    await page.mouse.move(...(await toScreen(page, [4, 5])), { steps: 4 });
    await untilField(room, 2, 'at', [4, 5]);
    await until(async () => (await particlesOf(room)).positions.some(([x, y]) => x > 3.5 && y > 3), 'a jet');
    await page.mouse.up();
    await untilKinds(room, 'water');
    await button(page, 'Undo').click();
    await untilKinds(room);
  });

  it('leaves no tap when the pouring is given up', async () => {
    const { room, page } = await pouring();
    await page.keyboard.press('Escape');
    await untilKinds(room);
  });

  it('leaves no tap when the page goes away', async () => {
    const { room, page } = await pouring();
    await page.goto('about:blank');
    await untilKinds(room);
  });

  it('leaves no tap when the connection is lost as the pouring ends', async () => {
    const { room, page } = await pouring(async (page) => {
      await page.evaluate(() => {
        const { send } = WebSocket.prototype;
        WebSocket.prototype.send = function (message) {
          globalThis.socket = this;
          send.call(this, message);
        };
      });
    });
    // The page has then heard of its tap.
    await page.evaluate(() => sim.call('ping'));
    await page.evaluate(() =>
      addEventListener('pointerup', () => globalThis.socket.close(), { capture: true }),
    );
    await page.mouse.up();
    await untilKinds(room, 'water');
  });

  it('is poured as one splash while paused', async () => {
    const room = await site.roomWith();
    const page = await site.visit(room);
    await choose(page, 'Pour');
    await drag(page, [[1, 4]]);
    assertAt((await newest(room, 1)).now.at, [1, 4], 0.05);
  });

  it('is poured and stirred by a finger', async () => {
    const room = await site.roomWith([POND]);
    await room.call('world.resume');
    const page = await site.visit(room, PHONE);
    const { touch } = await touchScreen(page);
    const before = await toScreen(page, [0, 0]);
    await touch('touchStart', await toScreen(page, [-4, 1]));
    let x = -4;
    await until(async () => {
      await touch('touchMove', await toScreen(page, [(x = x > 4 ? -4 : x + 0.3), 1]));
      return (await particlesOf(room)).velocities.some(([vx]) => vx > 1);
    }, 'a current');
    await touch('touchEnd');
    assert.deepEqual(await toScreen(page, [0, 0]), before);

    await choose(page, 'Pour', 'tap');
    await touch('touchStart', await toScreen(page, [0, 6]));
    await untilKinds(room, 'water', 'water', 'tap');
    await until(async () => (await particlesOf(room, 2)).count > 0, 'water to be poured');
    await touch('touchEnd');
    await untilKinds(room, 'water', 'water');
  });

  it('is erased along a path, and comes back in one undo', async () => {
    const room = await site.roomWith([POND]);
    const page = await site.visit(room);
    const { count } = await particlesOf(room);
    await button(page, 'Erase').click();
    await drag(page, [
      [-3, 1],
      [3, 1],
    ]);
    await page.mouse.move(...(await toScreen(page, [0, 6])));
    for (const x of [-3, -1.1, 0.4, 2.9]) await untilDry(page, [x, 1]);
    assert.ok(await isPainted(page, [0, 0.2]));
    await button(page, 'Undo').click();
    await untilField(room, 1, 'count', count, 0);
    await untilPainted(page, [0.4, 1]);
  });

  it('is picked for the inspector, but loses to whatever is in it', async () => {
    const room = await site.roomWith([
      { ...POND, to: [0, 2] },
      { ...POND, from: [0, 0] },
      { kind: 'field', bounds: [-6, 0, -4, 3] },
      { kind: 'drain', at: [-2, 1] },
    ]);
    const page = await site.visit(room);
    for (const [x, title] of [
      [-7, 'Water 1'],
      [2, 'Water 2'],
      [-5, 'Field 3'],
      [-2, 'Drain 4'],
    ]) {
      await drag(page, [[x, 1]]);
      await page.getByRole('heading', { name: title }).waitFor();
    }
  });

  it('comes from taps that a drag aims and Select moves, and goes down drains', async () => {
    const room = await site.roomWith();
    const page = await site.visit(room);
    await choose(page, 'Tap');
    await drag(page, [
      [-3, 5],
      [-2, 5],
    ]);
    await until(async () => (await kindsIn(room)).includes('tap'), 'a tap');
    const { id } = (await room.call('world.get')).objects.find(({ kind }) => kind === 'tap');
    await untilField(room, id, 'velocity', [3, 0], 0.11);
    await button(page, 'Select').click();
    await untilPainted(page, [-3.15, 5]);
    await drag(page, [
      [-3.15, 5],
      [-1.15, 6],
    ]);
    await untilField(room, id, 'at', [-1, 6]);

    await choose(page, 'Drain');
    await drag(page, [
      [4, 1],
      [4.5, 1],
    ]);
    await until(async () => (await kindsIn(room)).includes('drain'), 'a drain');
    const { at, radius } = await newest(room, (await kindsIn(room)).length);
    assertAt([at, radius], [4, 1, 0.5]);
  });

  it('gives notice of a tap that stops at the limit', async (t) => {
    const server = await startServer({ args: ['--max-water', '100'] });
    const page = await site.visit(await site.roomWith([{ kind: 'tap', at: [0, 4] }], {}, server.room()));
    t.after(() =>
      page
        .goto('about:blank')
        .catch(() => {})
        .then(() => server.stop()),
    );
    await button(page, 'Play').click();
    await page.locator('#notices .notice', { hasText: /tap.*100/is }).waitFor();
  });

  it('shows a tap that is blocked', async () => {
    const room = await site.roomWith([
      { kind: 'tap', at: [0, 4], rate: 0.6 },
      { kind: 'box', at: [0, 3.7], size: [2, 1] },
    ]);
    const page = await site.visit(room);
    await page.evaluate(() => sim.step(10));
    await drawn(page);
    await until(async () => isNear(await colorAt(page, [0, 4.315]), [255, 107, 122], 8), 'a red light');
  });
});
