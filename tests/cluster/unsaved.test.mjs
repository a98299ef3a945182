// A room with saving off still holds its lease, or two servers could each run a world of that name.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertRefused, until } from '../support/client.mjs';
import { Cluster } from './cluster.mjs';
import { startPostgres } from './postgres.mjs';

test('an unsaved room has one world on all servers, freezes with its lease and goes on after', async (t) => {
  const postgres = await startPostgres();
  const cluster = await Cluster.start(postgres, 2);
  t.after(async () => {
    await cluster.stop();
    await postgres.stop();
  });
  const [here, there] = cluster.servers.map((server) => server.room('a'));
  await here.call('room.set_saving', { saving: false });
  await here.call('spawn', { kind: 'ball', at: [0, 5], id: 700 });
  assert.equal((await there.call('object.get', { id: 700 })).kind, 'ball');

  const steps = () => here.call('world.step').then(Boolean, () => false);
  await postgres.stop();
  try {
    await until(async () => !(await steps()));
    await assertRefused(here.call('world.step'), -32004, /nothing was changed.*PostgreSQL/);
    assert.equal((await here.call('room.get')).storage, 'down');
  } finally {
    await postgres.start();
  }
  await until(steps);
  assert.equal((await here.call('object.get', { id: 700 })).kind, 'ball');
  assert.deepEqual(cluster.query('SELECT count(*) FROM weft_records'), [['0']]);
});
