// A lesson's copies run where the lesson does, whichever server their pupils reach.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { assertRefused } from '../support/client.mjs';
import { makeLesson } from '../support/lesson.mjs';
import { Cluster } from './cluster.mjs';
import { startPostgres } from './postgres.mjs';

let postgres, cluster;
before(async () => {
  postgres = await startPostgres();
  cluster = await Cluster.start(postgres, 2);
});
after(async () => {
  await cluster.stop();
  await postgres.stop();
});

test('a class is one across servers, and moves together when its server goes', async () => {
  const [owner, other] = cluster.servers;
  const lesson = await makeLesson(owner, { name: 'falling' });
  const rooms = [];
  for (const client of ['one', 'two']) {
    const { room } = await other.room('falling', { client }).call('copy.create');
    await (await other.connect(room, { client })).call('spawn', { kind: 'ball', at: [2, 2] });
    rooms.push(room);
  }
  assert.deepEqual(cluster.roomsOf(owner).sort(), ['falling', ...rooms].sort());
  const { copies } = await other.room('falling', { client: 'teacher' }).call('room.copies');
  assert.deepEqual(
    copies.map(({ people }) => people),
    [1, 1],
  );

  const { host_key: key } = await lesson.host.call('room.replace_keys');
  await assertRefused(other.room(rooms[0], { key: lesson.keys.host_key }).call('world.get'), -32002);
  await owner.stop('SIGKILL');
  assert.equal((await other.room(rooms[0], { key }).call('world.get')).objects.length, 2);
  assert.deepEqual(await other.room('falling', { key }).call('copies.send'), { sent: rooms, failed: [] });
  assert.equal((await other.room(rooms[1], { client: 'two' }).call('world.get')).objects.length, 1);
});
