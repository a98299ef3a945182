import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import { assertRefused } from '../support/client.mjs';
import { startServer } from '../support/server.mjs';

describe('recording and following quantities', () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  async function emptyRoom() {
    const socket = await server.connect(server.room());
    await socket.call('scene.load', { name: 'empty', paused: true });
    return socket;
  }

  it('calls a column after its object, as text', async () => {
    const room = await emptyRoom();
    await room.call('spawn', { kind: 'ball', at: [0, 4], name: '=Bob, "B"' });
    await room.call('spawn', { kind: 'rope', from: [2, 8], to: [4, 8], name: 'Cord' });
    await room.call('spawn', { kind: 'ball', at: [-2, 4] });
    const record = [{ id: 1 }, { id: 2, point: 3 }, { id: 3 }, { id: 1, name: 'own' }].map((of) => ({
      quantity: 'y',
      ...of,
    }));
    const { csv } = await room.call('world.step', { record, format: 'csv' });
    assert.equal(csv.split('\r\n')[0], `tick,time,"'=Bob, ""B"" y",Cord point 3 y,y_3,own`);
  });

  it('follows an object that is not there yet if told not to check, and tells one world from the next', async () => {
    const room = await emptyRoom();
    const quantities = ['x', 'tension'].map((quantity) => ({ quantity, id: 1 }));
    await assertRefused(room.call('subscribe', { quantities }), -32001);
    await room.call('subscribe', { quantities, check: false });
    await room.call('world.step');
    await room.call('world.reset');
    await room.call('spawn', { kind: 'ball', at: [2, 4] });
    await room.call('world.step');
    const [before, later] = room.notifications
      .filter(({ method }) => method === 'samples')
      .map(({ params }) => params);
    assert.deepEqual(
      [before.rows[0].slice(2), later.rows[0].slice(2)],
      [
        [null, null],
        [2, null],
      ],
    );
    assert.equal(later.epoch, before.epoch + 1);
  });

  it('has no built-in scene whose description or plots state a number', async () => {
    const room = await emptyRoom();
    for (const { name, description } of (await room.call('scene.list')).scenes) {
      if (!description) continue;
      await room.call('scene.load', { name });
      const { plots = [] } = (await room.call('room.get')).presentation;
      // The tick rate is the one thing that nobody can change.
      const labels = [description.replace('60 times a second', ''), ...plots.flat().map((each) => each.name)];
      assert.doesNotMatch(labels.join(), /\d/, name);
    }
  });
});
