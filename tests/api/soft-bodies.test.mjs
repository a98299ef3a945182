import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';

import { runWeft } from '../support/command.mjs';
import { loadPaused } from '../support/paused-room.mjs';
import { restartable, scratchFolder } from '../support/server.mjs';

it('cut jellies are replayed exactly, outlast a crash, and are mended by a restart', async (t) => {
  const host = await restartable(t);
  const room = await loadPaused(host.server, { name: 'jelly' });
  for (const [method, params] of [
    ['tear', { from: [-6, 0.5], to: [6, 1] }],
    ['tear', { at: [0, 1.5], radius: 0.4 }],
    ['undo'],
    ['object.remove', { id: 1, point: 0 }],
    ['tear', { from: [0.2, 0], to: [0.1, 4] }],
  ]) {
    await room.step(20);
    await room.call(method, params);
  }
  await room.step(40);
  await room.call('pin', { id: 1, point: 20 });
  const file = join(scratchFolder(), 'room.weftrec');
  writeFileSync(file, Buffer.from(await (await room.fetch('recording')).arrayBuffer()));
  assert.match((await runWeft('replay', file)).stdout, /hashes match/);

  const hash = await room.hash();
  await host.restart('SIGKILL');
  const again = host.server.room(room.name);
  assert.equal((await again.call('world.get')).hash, hash);
  await again.call('world.reset', { keep: true });
  const { pieces, cuts, erased } = await again.call('object.get', { id: 1 });
  assert.deepEqual([pieces, cuts, erased], [1, [], []]);
});

it('a subscriber hears of the links that a slice went through', async (t) => {
  const { server } = await restartable(t);
  const room = await loadPaused(server, {
    scene: { objects: [{ kind: 'soft_body', at: [0, 4], shape: 'box' }] },
  });
  const follower = await server.connect(room);
  await follower.call('subscribe', { events: ['tear'] });
  // Across the corner that is point 0: its two links of the outline, and its spoke.
  assert.deepEqual(await room.call('tear', { from: [-1, 4.17], to: [0, 3.17] }), { torn: 3 });
  const links = [
    [0, 1],
    [19, 0],
    [0, 20],
  ];
  assert.deepEqual(await follower.notification('event'), { tick: 0, type: 'tear', id: 1, links });
});
