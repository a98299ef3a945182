import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertRefused } from '../support/client.mjs';
import { restartable } from '../support/server.mjs';

const NOT_FOUND = -32001;
const ALREADY_EXISTS = -32005;
const BALL = { kind: 'ball', at: [0, 5] };
const automatic = async (room) => (await room.call('scene.list')).scenes.filter((scene) => scene.automatic);
const ids = async (room) => (await room.call('world.get')).objects.map(({ id }) => id);

/** A paused, empty room with a ball in mid-fall. */
async function built(t) {
  const host = await restartable(t);
  const room = host.room('work', { client: 'builder' });
  await room.call('scene.load', { name: 'empty', paused: true });
  await room.call('spawn', BALL);
  await room.call('world.step', { ticks: 30 });
  return { host, room, world: await room.call('world.get') };
}

for (const [method, params, cause] of [
  ['scene.load', { name: 'cloth' }, 'load'],
  ['world.reset', {}, 'reset'],
  ['world.reset', { keep: true }, 'restart'],
  ['history.seek', { tick: 10 }, 'rewind'],
]) {
  test(`a world that a ${cause} replaced is told of, outlasts a crash, and comes back for any editor`, async (t) => {
    const { host, room, world } = await built(t);
    const watcher = await host.server.connect(room);
    await watcher.call('stream.start', { version: 1 });
    const stranger = await host.server.connect(room);
    await stranger.call('person.set', { name: 'B' });
    await stranger.call(method, params);
    const news = await watcher.notification('world.replaced');
    assert.deepEqual([news.cause, news.by.name], [cause, 'B']);

    await host.restart('SIGKILL');
    const later = host.room('work');
    const [save] = await automatic(later);
    assert.deepEqual([save.name, save.cause, save.by, save.objects], [news.save, cause, 'B', 1]);
    await later.call('scene.load', { name: save.name });
    const { hash, scene } = await later.call('world.get');
    assert.deepEqual([hash, scene], [world.hash, 'empty']);
    await later.call('world.reset', { keep: true });
    assert.deepEqual((await later.call('object.get', { id: 1 })).now.at, BALL.at, 'its start came back too');
  });
}

test('leafing through scenes and restarting is bounded, and pushes out no work', async (t) => {
  const { host, room, world } = await built(t);
  for (let i = 0; i < 30; i++) {
    await room.call('scene.load', { name: i % 2 ? 'pendulums' : 'projectile' });
    await room.call('world.step', { ticks: 2 });
    await room.call('world.reset', { keep: true });
  }
  const saves = await automatic(room);
  assert.equal(saves.length, 20);
  assert.equal(saves[0].cause, 'restart');
  await host.restart('SIGTERM');
  assert.deepEqual(await automatic(host.room('work')), saves);
  await host.room('work').call('scene.load', { name: saves.at(-1).name });
  assert.equal((await host.room('work').call('world.get')).hash, world.hash);
});

test('a reset counts what it drops, pins too', async (t) => {
  const { host, room } = await built(t);
  await room.call('spawn', BALL);
  await room.call('scene.set_start');
  await room.call('pin', { id: 1 });
  await room.call('object.remove', { id: 2 });
  for (const x of [1, 2, 3]) await room.call('spawn', { ...BALL, at: [x, 5] });
  const watcher = await host.server.connect(room);
  await watcher.call('stream.start', { version: 1 });
  await room.call('world.reset');
  const { dropped } = await watcher.notification('world.replaced');
  assert.deepEqual(dropped, { added: 3, changed: 1, removed: 1, settings: false });
});

test('a world too large to undo comes back', async (t) => {
  const room = (await restartable(t)).room();
  const objects = Array.from({ length: 4000 }, (_, i) => ({ p0_fis: [i / 1000, 5, 0], v0_fis: [0, 0, 1] }));
  await room.call('scene.load', { scene: { objects }, paused: true });
  await room.call('world.step', { ticks: 600 });
  await room.call('scene.set_start');
  const { hash } = await room.call('world.get');
  await room.call('scene.load', { name: 'empty' });
  await assertRefused(room.call('undo'), NOT_FOUND);
  await room.call('scene.load', { name: (await automatic(room))[0].name });
  assert.equal((await room.call('world.get')).hash, hash);
});

test('a scrub makes one save, with the edits that playing on discards', async (t) => {
  const { host, room } = await built(t);
  await host.room('work', { client: 'other' }).call('spawn', BALL);
  const before = (await automatic(room)).length;
  for (const tick of [25, 5, 30, 20]) await room.call('history.seek', { tick });
  await room.call('world.step', { ticks: 1 });
  assert.deepEqual(await ids(room), [1]);
  const saves = await automatic(room);
  assert.equal(saves.length, before + 1);
  assert.equal(saves[0].holds_work, true);
  await room.call('scene.load', { name: saves[0].name });
  assert.deepEqual(await ids(room), [1, 2]);
});

test('undo outlasts a scrub, for the steps up to the sought tick', async (t) => {
  const { host, room } = await built(t);
  await room.call('spawn', BALL);
  await room.call('world.step', { ticks: 30 });
  for (const tick of [10, 50]) await room.call('history.seek', { tick });
  await room.call('undo');
  assert.deepEqual(await ids(room), [1]);

  await room.call('spawn', BALL);
  await room.call('history.seek', { tick: 20 });
  await host.room('work', { client: 'other' }).call('spawn', { ...BALL, id: 3 });
  await room.call('world.step', { ticks: 60 });
  await room.call('history.seek', { tick: 70 });
  assert.deepEqual(await room.call('undo'), { method: 'spawn' });
  assert.deepEqual(await ids(room), [3], 'the step for the discarded object 3 went with it');
});

test('a load can still be undone after someone has touched the timeline', async (t) => {
  const { host, room, world } = await built(t);
  const other = host.room('work', { client: 'other' });
  await other.call('scene.load', { name: 'pendulums' });
  await other.call('world.step', { ticks: 20 });
  await room.call('history.seek', { tick: 10 });
  await other.call('undo');
  assert.equal((await room.call('world.get')).hash, world.hash);
});

test('a save takes a name of any script, and can refuse to replace another', async (t) => {
  const { room } = await built(t);
  const name = '振'.repeat(100);
  await room.call('scene.save', { name, replace: false });
  await assertRefused(room.call('scene.save', { name, replace: false }), ALREADY_EXISTS);
  await room.call('scene.save', { name });
  await room.call('scene.load', { name });
  await assertRefused(room.call('scene.save', { name: (await automatic(room))[0].name }), ALREADY_EXISTS);
});
