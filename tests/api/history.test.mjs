import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { assertRefused } from '../support/client.mjs';
import { runWeft } from '../support/command.mjs';
import { scratchFolder, startServer } from '../support/server.mjs';

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const hashOf = async (room) => (await room.call('world.get')).hash;

/** A paused room that has been played in for 300 ticks, and the hash at every 50th. */
async function playedRoom() {
  const room = server.room();
  await room.call('scene.load', { name: 'playground', paused: true });
  const { id } = await room.call('spawn', { kind: 'rope', from: [-1, 8.5], to: [1, 8.5] });
  const { grab } = await room.call('grab', { id, point: 5 });
  const moves = [
    ['drag', { grab, to: [0, 7.5] }],
    ['spawn', { kind: 'emitter', at: [5, 7], rate: 100 }],
    ['release', { grab }],
    ['tear', { from: [-8, 5], to: [8, 5] }],
    ['undo'],
    ['world.set', { wind: 3 }],
  ];
  const hashes = new Map([[0, await hashOf(room)]]);
  for (const move of moves) {
    const { tick } = await room.call('world.step', { ticks: 50 });
    await room.call(...move);
    hashes.set(tick, await hashOf(room));
  }
  return { room, hashes };
}

test('a seek shows a tick after its commands, in any order, until an edit discards the future', async () => {
  const { room, hashes } = await playedRoom();
  for (const tick of [100, 0, 300, 50, 250, 150]) {
    assert.deepEqual(await room.call('history.seek', { tick }), { tick });
    const { hash, paused, counts } = await room.call('world.get');
    assert.deepEqual([hash, paused, counts.grabs], [hashes.get(tick), true, 0]);
  }
  assert.deepEqual(await room.call('history.get'), { first: 0, last: 300, tick: 150 });

  await room.call('world.set', { gravity: 3 });
  await assertRefused(room.call('history.seek', { tick: 151 }), -32602, /tick is 151.*0 to 150/);
});

test('in every scene, seeking back and running forward reaches the same hash', async () => {
  const room = server.room();
  const { scenes } = await room.call('scene.list');
  for (const { name } of scenes.filter((scene) => scene.name !== 'stress')) {
    await room.call('scene.load', { name, paused: true });
    const { tick } = await room.call('world.step', { ticks: 170 });
    const reached = await hashOf(room);
    await room.call('history.seek', { tick: tick - 33 });
    await room.call('world.step', { ticks: 33 });
    assert.equal(await hashOf(room), reached, name);
  }
});

test('the last minute can be reached after a long step', async () => {
  const room = server.room();
  await room.call('scene.load', { name: 'projectile', paused: true });
  await room.call('world.step', { ticks: 10_000 });
  const minuteAgo = await hashOf(room);
  await room.call('world.step', { ticks: 3600 });
  await room.call('history.seek', { tick: 10_000 });
  assert.equal(await hashOf(room), minuteAgo);
});

test('a fork has the hash of its source at that tick, and leaves the source alone', async () => {
  const { room, hashes } = await playedRoom();
  for (const tick of [100, undefined]) {
    const fork = server.room();
    await room.call('room.fork', { to: fork.name, tick });
    assert.equal(await hashOf(fork), hashes.get(tick ?? 300));
  }
  assert.deepEqual(await room.call('history.get'), { first: 0, last: 300, tick: 300 });
});

test('weft replay re-runs a recording to the same hash, and refuses a damaged one', async () => {
  const { room, hashes } = await playedRoom();
  const recording = Buffer.from(await (await room.fetch('recording')).arrayBuffer());
  const folder = scratchFolder();
  const [file, sceneFile] = [join(folder, 'room.weftrec'), join(folder, 'end.json')];
  writeFileSync(file, recording);

  const replay = await runWeft('replay', file, '--scene', sceneFile);
  assert.equal(replay.code, 0, replay.stderr);
  assert.match(replay.stdout, new RegExp(`ticks 0 to 300.*${hashes.get(300)}.*hashes match`));
  const opened = server.room();
  await opened.call('scene.load', { scene: JSON.parse(readFileSync(sceneFile, 'utf8')), paused: true });
  assert.equal(await hashOf(opened), hashes.get(300));

  recording[recording.length >> 1] ^= 1;
  writeFileSync(file, recording);
  const damaged = await runWeft('replay', file);
  assert.equal(damaged.code, 1);
  assert.match(damaged.stderr, /damaged/);
  assert.match((await runWeft('replay', join(folder, 'none'))).stderr, /No such file/);
});
