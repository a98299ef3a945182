import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { cappedServer, OVER_LIMIT, peakMegabytes, TIME_CAP } from '../support/budgets.mjs';
import { assertRefused, until } from '../support/client.mjs';
import { runWeft } from '../support/command.mjs';
import { emptyRoom } from '../support/raw.mjs';
import { restartable, scratchFolder } from '../support/server.mjs';

// 200 particles.
const PUDDLE = { kind: 'water', from: [0, 0], to: [2, 1], spacing: 0.1 };
const TAP = { kind: 'tap', at: [-3, 3], rate: 1 };

const hashOf = async (room) => (await room.call('world.get')).hash;
const countsOf = async (room) => (await room.call('world.get')).counts;

test('a tap stops at --max-water, and everybody is told', async (t) => {
  const server = await cappedServer(t, { 'max-water': 100 });
  const room = await emptyRoom(server);
  await assertRefused(room.call('spawn', PUDDLE), OVER_LIMIT, /200 particles of water; the limit is 100/);
  const viewer = await server.connect(room);
  const { id } = await room.call('spawn', TAP);
  const { event } = await room.call('world.step', { ticks: 600, until: 'tap_stopped' });
  assert.equal(event.id, id);
  assert.match(event.message, /the limit is 100/);
  assert.deepEqual(await viewer.notification('event'), event);
  assert.equal((await room.call('object.get', { id })).status, 'at_limit');
  assert.equal((await countsOf(room)).particles, 100);
});

test('a seek, a fork and a replay under wider limits all find the water as it was', async (t) => {
  const server = await cappedServer(t, { 'max-water': 300 });
  const room = await emptyRoom(server);
  const hashes = new Map();
  const play = async (method, params) => {
    const result = await room.call(method, params);
    const { tick } = await room.call('world.step', { ticks: 25 });
    // The next command comes a tick later, since a seek goes to just after a tick's commands.
    hashes.set(tick, await hashOf(room));
    await room.call('world.step');
    return result;
  };
  await play('spawn', TAP);
  const { grab } = await play('grab', { id: 2, at: [-3, 0.1] });
  await play('drag', { grab, to: [-2, 0.1] });
  await play('release', { grab });
  assert.equal((await countsOf(room)).particles, 300);
  await room.call('object.set', { id: 1, rate: 0 });
  assert.ok((await play('water.erase', { at: [-3, 0], radius: 2 })).particles > 0);
  await play('undo');
  await play('spawn', { kind: 'drain', at: [-3, 0], radius: 1 });
  await play('object.set', { id: 1, rate: 1 });

  const file = join(scratchFolder(), 'water.weftrec');
  writeFileSync(file, Buffer.from(await (await room.fetch('recording')).arrayBuffer()));
  const replay = await runWeft('replay', file);
  assert.equal(replay.code, 0, replay.stderr);
  assert.match(replay.stdout, new RegExp(`${await hashOf(room)}.*hashes match`));

  for (const [tick, hash] of hashes) {
    const fork = server.room();
    await room.call('room.fork', { to: fork.name, tick });
    assert.equal(await hashOf(fork), hash, `a fork at ${tick}`);
    await room.call('history.seek', { tick });
    assert.equal(await hashOf(room), hash, `a seek to ${tick}`);
  }
});

test('water that was poured, erased and brought back outlives a crash', async (t) => {
  const host = await restartable(t);
  const room = await emptyRoom(host.server);
  await room.call('spawn', TAP);
  await room.call('world.step', { ticks: 40 });
  await room.call('spawn', PUDDLE);
  await room.call('water.erase', { at: [1, 0.5] });
  await room.call('world.step', { ticks: 5 });
  await room.call('undo');
  const hash = await hashOf(room);
  await host.restart('SIGKILL');
  assert.equal(await hashOf(host.room(room.name)), hash);
});

test('a hand in the water goes with its socket', async (t) => {
  const server = await cappedServer(t);
  const room = await emptyRoom(server);
  await room.call('spawn', PUDDLE);
  const socket = await server.connect(room);
  const { grab } = await socket.call('grab', { at: [1, 0.5] });
  await socket.call('drag', { grab, to: [1.5, 0.5] });
  assert.equal((await countsOf(room)).grabs, 1);
  socket.close();
  await until(async () => (await countsOf(room)).grabs === 0);
});

test('a tap stops when the server has no memory for its water, and the room goes on', TIME_CAP, async (t) => {
  const server = await cappedServer(t, { 'memory-mb': 64 });
  const room = await emptyRoom(server);
  const lake = { kind: 'water', from: [-8, 0], to: [8, 4], spacing: 0.02 };
  await assertRefused(room.call('spawn', lake), OVER_LIMIT, /--memory-mb/);

  await room.call('spawn', { ...lake, to: lake.from, spacing: 0.01 });
  await room.call('spawn', { ...TAP, rate: 5, velocity: [0, -10] });
  await room.call('spawn', { ...TAP, at: [3, 3], rate: 5, velocity: [0, -10] });
  const { event } = await room.call('world.step', { ticks: 60, until: 'tap_stopped' });
  assert.match(event.message, /the server has no room/);
  assert.equal((await room.call('world.step')).tick, event.tick + 1);
  assert.ok(peakMegabytes(server) <= 1.5 * 64, `the server took ${peakMegabytes(server)} MB`);
});
