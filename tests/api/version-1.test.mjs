// What format 1 stored opens in every release. This checks content and not hashes, which another version's
// physics may change.
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { assertNear, assertRefused } from '../support/client.mjs';
import { runWeft } from '../support/command.mjs';
import { root, scratchFolder, startServer } from '../support/server.mjs';
import { OBJECTS, SETTINGS } from './version-1/content.mjs';

const fixture = (name) => join(root, 'tests/api/version-1', name);
const keys = JSON.parse(readFileSync(fixture('keys.json'), 'utf8'));

let server;
before(async () => {
  const dataDir = scratchFolder();
  copyFileSync(fixture('weft.db'), join(dataDir, 'weft.db'));
  server = await startServer({ dataDir });
});
after(() => server.stop());

function assertIncludes(actual, expected) {
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, actual[key]])), expected);
}

async function assertAsSpawned(room) {
  const world = await room.call('world.get');
  assertIncludes(world.settings, SETTINGS);
  assert.equal(world.objects.length, OBJECTS.length);
  for (const object of OBJECTS) assertIncludes(await room.call('object.get', { id: object.id }), object);
}

async function assertAsPlayed(room) {
  await assertAsSpawned(room);
  const get = (id) => room.call('object.get', { id });
  assertIncludes(await room.call('world.get'), { paused: true });
  assert.equal((await get(1)).pieces, 2);
  assert.deepEqual((await get(2)).pins, [0, 1, 2, 3, 4, 12]);
  assert.equal((await get(6)).angle, 30);
  assertNear((await get(8)).positions[0][1], 7.72, 0.1, "the falling ball's height");
  assertNear((await get(10)).count, 20, 2, "the emitter's count");
}

async function assertAsAtTheStart(room) {
  await assertAsSpawned(room);
  assert.equal((await room.call('world.get')).tick, 10);
  assert.equal((await room.call('object.get', { id: 1 })).pieces, 1);
}

for (const [name, options] of [['checkpointed', { key: keys.edit_key }], ['journalled']]) {
  test(`the ${name} room opens with its world, its start and its named save, and runs on`, async () => {
    const room = server.room(name, options);
    await assertAsPlayed(room);
    await room.call('world.step', { ticks: 60 });
    await room.call('world.reset');
    await assertAsAtTheStart(room);
    await room.call('scene.load', { name: 'empty' });
    await room.call('scene.load', { name: 'early', paused: true });
    await assertAsAtTheStart(room);
  });
}

test('the private room is still private, and its keys still work', async () => {
  await assertRefused(server.room('checkpointed').call('world.get'), -32002);
  for (const role of ['host', 'edit', 'view']) {
    const { you } = await server.room('checkpointed', { key: keys[`${role}_key`] }).call('room.get');
    assert.equal(you.role, role);
  }
});

test('the recording opens from its checkpoints', async () => {
  const sceneFile = join(scratchFolder(), 'end.json');
  const { stdout, stderr } = await runWeft('replay', fixture('room.weftrec'), '--scene', sceneFile);
  assert.match(stdout, /replayed ticks 0 to 20.*opened from its checkpoints/, stderr);
  const room = server.room();
  await room.call('scene.load', { scene: JSON.parse(readFileSync(sceneFile, 'utf8')), paused: true });
  await assertAsPlayed(room);
});
