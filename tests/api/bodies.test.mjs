import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';

import { assertRefused } from '../support/client.mjs';
import { runWeft } from '../support/command.mjs';
import { loadPaused } from '../support/paused-room.mjs';
import { restartable, scratchFolder, startServer } from '../support/server.mjs';

const OBJECTS = [
  { kind: 'body', at: [0, 6], size: [3, 0.4], angular_velocity: 40 },
  { kind: 'body', at: [0, 2], shape: 'disc', radius: 0.6, velocity: [0.2, 0] },
  { kind: 'ball', at: [3, 1], rolls: true, angular_velocity: 300 },
  { kind: 'joint', a: 1, at: [1.2, 6] },
  { kind: 'box', at: [-5, 2], size: [2, 0.2] },
  { kind: 'body', at: [-5, 2.3], size: [0.4, 0.4] },
  { kind: 'circle', at: [5, 4], radius: 0.5, velocity: [0, -1], angular_velocity: 90 },
];

const MOVES = [
  ['tear', { from: [0, 0], to: [0, 9] }],
  ['object.set', { id: 5, at: [-4.97, 2] }],
  ['pin', { id: 6, offset: [0.1, 0.1] }],
  ['object.set', { id: 5, at: [-4.7, 2] }],
  ['undo'],
  ...Array(3).fill(['undo']),
  ['redo'],
  ['object.set', { id: 7, at: [5, 4] }],
];

/** Gives the hash after each move, by tick. */
async function play(room) {
  const hashes = new Map();
  for (const move of MOVES) {
    const { tick } = await room.call('world.step', { ticks: 7 });
    await room.call(...move);
    hashes.set(tick, (await room.call('world.get')).hash);
  }
  return hashes;
}

describe('rigid bodies', () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  it('are rewound, forked and replayed exactly through slices, pins, moved shapes and undo', async () => {
    const room = await loadPaused(server, { scene: { objects: OBJECTS } });
    const hashes = await play(room);
    const file = join(scratchFolder(), 'room.weftrec');
    writeFileSync(file, Buffer.from(await (await room.fetch('recording')).arrayBuffer()));
    assert.match((await runWeft('replay', file)).stdout, /hashes match/);
    const fork = server.room();
    await room.call('room.fork', { to: fork.name, tick: 14 });
    assert.equal((await fork.call('world.get')).hash, hashes.get(14));
    for (const [tick, hash] of [...hashes].reverse()) {
      await room.call('history.seek', { tick });
      assert.equal(await room.hash(), hash, `tick ${tick}`);
    }
  });

  it('outlast a crash in pieces, which a restart still mends', async (t) => {
    const host = await restartable(t);
    const room = host.server.room('cut');
    await room.call('scene.load', { scene: { objects: OBJECTS }, paused: true });
    await play(room);
    const { at } = (await room.call('object.get', { id: 6 })).now;
    assert.ok((await room.call('tear', { from: [at[0], 0], to: [at[0], 9] })).pieces.length > 1);
    const { hash } = await room.call('world.get');
    await host.restart('SIGKILL');
    const again = host.server.room('cut');
    assert.equal((await again.call('world.get')).hash, hash);
    await again.call('world.reset', { keep: true });
    assert.deepEqual(
      (await again.call('world.get')).objects.map(({ id }) => id),
      [1, 2, 3, 4, 5, 6, 7],
    );
  });

  it('are refused with the place where their outline crosses itself', async () => {
    const room = await loadPaused(server, { name: 'empty' });
    const points = [
      [0, 0],
      [2, 2],
      [2, 0],
      [0, 2],
    ];
    await assertRefused(
      room.call('spawn', { kind: 'body', at: [0, 3], shape: 'polygon', points }),
      -32602,
      /points crosses itself at \[1, 1\]/,
    );
  });
});
