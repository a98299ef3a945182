import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';

import { assertNear, assertRefused, until } from '../support/client.mjs';
import { runWeft } from '../support/command.mjs';
import { loadPaused } from '../support/paused-room.mjs';
import { restartable, root, scratchFolder, startServer } from '../support/server.mjs';

const ROCKET = {
  settings: { gravity: 0, damping: 1 },
  objects: [
    { id: 1, kind: 'ball', at: [0, 4], mass: 2 },
    { kind: 'force', on: { id: 1 }, fx: '0.6 m', keys: { forward: 'ArrowRight', back: 'ArrowLeft' } },
  ],
};

describe('keys and pushes', () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  const speedOf = async (room) => (await room.get(1)).now.velocity[0];
  const hold = async (caller, ...keys) => (await caller.call('keyboard.set', { keys })).held;

  it('hold a key while anybody does, and let go with a socket', async () => {
    const room = await loadPaused(server, { scene: ROCKET });
    const [first, second] = [await server.connect(room), await server.connect(room)];
    await hold(first, 'ArrowRight', 'KeyX');
    assert.deepEqual(await hold(second, 'right'), ['arrowright', 'x']);
    assert.deepEqual(await hold(first), ['arrowright']);
    await room.step(10);
    assertNear(await speedOf(room), 0.1, 1e-5);

    await second.close();
    await until(async () => (await hold(first)).length === 0, 'the key to be let go');
    await room.step(10);
    assertNear(await speedOf(room), 0.1, 1e-5);
  });

  it('keep a key over HTTP from call to call, until the world is replaced', async () => {
    const room = await loadPaused(server, { scene: ROCKET });
    await hold(room, 'ArrowRight');
    assert.deepEqual(await hold(room, 'ArrowLeft'), ['arrowleft']);
    await room.step(10);
    assertNear(await speedOf(room), -0.1, 1e-5);
    await room.call('world.reset');
    assert.deepEqual(await hold(await server.connect(room)), []);
    await room.step(10);
    assert.equal(await speedOf(room), 0);
  });

  it('take keys up to their limits', async () => {
    const room = await loadPaused(server, { scene: ROCKET });
    const keys = (count, prefix = '') => Array.from({ length: count }, (_, i) => `${prefix}f${i}`);
    await assertRefused(hold(room, ...keys(17)), -32602, /at most 16/);
    await assertRefused(hold(room, 'k'.repeat(41)), -32602, /at most 40/);
    for (let i = 0; i < 16; i++) await hold(await server.connect(room), ...keys(16, `${i}`));
    await assertRefused(hold(room, 'one more'), -32003, /257 different keys/);
    assert.equal((await hold(await server.connect(room), '0f0')).length, 256);
  });

  it('are replayed exactly, by a seek and from a recording', async () => {
    const room = await loadPaused(server, { scene: ROCKET });
    await room.step(5);
    await hold(room, 'ArrowRight');
    await room.call('object.push', { id: 1, force: [0, 3], ticks: 20 });
    await room.step(15);
    const midway = await room.hash();
    await room.step(1);
    await hold(room);
    await room.call('object.push', { at: [0, 4], impulse: [-1, 0] });
    await room.step(20);
    const { velocity } = (await room.get(1)).now;
    assertNear(velocity[0], 0.16 - 0.5, 1e-4);
    assertNear(velocity[1], 0.5, 1e-4);

    const file = join(scratchFolder(), 'room.weftrec');
    writeFileSync(file, Buffer.from(await (await room.fetch('recording')).arrayBuffer()));
    const replay = await runWeft('replay', file);
    assert.match(replay.stdout, new RegExp(`${await room.hash()}.*hashes match`), replay.stderr);
    await room.call('history.seek', { tick: 20 });
    assert.equal(await room.hash(), midway);
  });

  it('outlast a crash as a push under way, and no held key', async (t) => {
    const host = await restartable(t);
    const room = await loadPaused(host.server, { scene: ROCKET });
    await hold(room, 'ArrowRight');
    await room.call('object.push', { id: 1, force: [-6, 0], ticks: 20 });
    await room.step(10);
    // The reply to an edit waits for the disk.
    await room.call('object.set', { id: 1, name: 'Rocket' });
    const hash = await room.hash();
    await host.restart('SIGKILL');
    const again = host.room(room.name);
    assert.equal((await again.call('world.get')).hash, hash);
    await again.call('world.step', { ticks: 30 });
    assertNear((await again.call('object.get', { id: 1 })).now.velocity[0], 0.1 - 1, 1e-4);
  });

  it("drive the manual's car both ways", async () => {
    const manual = readFileSync(join(root, 'docs/joints.md'), 'utf8');
    const room = await loadPaused(server, { scene: JSON.parse(/```json\n(.*?)```/s.exec(manual)[1]) });
    await room.step(30);
    assertNear(await speedOf(room), 0, 0.01);
    const rolling = 2 * Math.PI * 0.35;
    await hold(room, 'd');
    await room.step(120);
    assertNear(await speedOf(room), rolling, 0.05);
    await hold(room, 'a');
    await room.step(180);
    assertNear(await speedOf(room), -rolling, 0.05);
  });
});
