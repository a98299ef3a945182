import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';

import { root, startServer } from '../support/server.mjs';

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const clothOf = (room) => room.call('object.get', { id: 1 });
const height = ({ positions }) => Math.max(...positions.map(([, y]) => y));

describe('the cloth scene', () => {
  async function hung() {
    const room = server.room();
    await room.call('scene.load', { name: 'cloth', paused: true });
    await room.call('world.step', { ticks: 300 });
    return room;
  }

  async function pull(room, from, [dx, dy], ticks) {
    const { grab } = await room.call('grab', { at: from });
    for (let tick = 1; tick <= ticks; tick++) {
      await room.call('drag', { grab, to: [from[0] + (dx * tick) / ticks, from[1] + (dy * tick) / ticks] });
      await room.call('world.step', { ticks: 1 });
    }
    await room.call('world.step', { ticks: 20 });
    await room.call('release', { grab });
    await room.call('world.step', { ticks: 300 });
    return clothOf(room);
  }

  // The sliders scale Gravity and Wind by 36.
  for (const settings of [
    { gravity: 43.2 },
    { stiffness: 0.35 },
    { iterations: 2 },
    { gust: 36, wind_enabled: true },
  ]) {
    it(`stays on its pins with ${JSON.stringify(settings)}`, async () => {
      const room = await hung();
      await room.call('world.set', settings);
      await room.call('world.step', { ticks: 1200 });
      assert.equal((await clothOf(room)).links.length, 1445);
    });
  }

  it('keeps nearly all of its points up after a half-metre tear below the pins', async () => {
    for (const x of [-1.5, -0.25, 1]) {
      const room = await hung();
      for (let step = 0; step <= 10; step++)
        await room.call('tear', { at: [x + step / 20, 6.5], radius: 0.3 });
      await room.call('world.step', { ticks: 600 });
      const { positions, links } = await clothOf(room);
      assert.ok(links.length < 1445);
      assert.ok(positions.filter(([, y]) => y < 1).length < 40, `at x = ${x}`);
    }
  });

  it('tears under a hard pull, and not under a gentle one', async () => {
    assert.equal((await pull(await hung(), [0, 4], [0.5, 0.3], 30)).links.length, 1445);
    assert.ok((await pull(await hung(), [0, 4], [0, -3], 30)).links.length < 1445);
  });
});

it('a flat cloth that was exported before there was bulk lies as it did, until it is given some', async () => {
  const room = server.room();
  const scene = JSON.parse(readFileSync(join(root, 'tests/api/version-1/flat-cloth.json'), 'utf8'));
  assert.deepEqual((await room.call('scene.load', { scene, paused: true })).warnings, []);
  await room.call('world.step', { ticks: 60 });
  assert.equal((await clothOf(room)).bulk, 0);
  assert.ok(height(await clothOf(room)) < 0.02);

  await room.call('object.set', { id: 1, bulk: 0.5 });
  await room.call('world.step', { ticks: 300 });
  assert.ok(height(await clothOf(room)) > 0.3);

  await room.call('scene.load', { scene: { ...scene, state: undefined }, paused: true });
  assert.equal((await clothOf(room)).bulk, 0.2);
});
