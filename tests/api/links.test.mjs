import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import { assertNear, assertRefused } from '../support/client.mjs';
import { loadPaused } from '../support/paused-room.mjs';
import { startServer } from '../support/server.mjs';

const WINCH = {
  objects: [
    { id: 1, kind: 'ball', at: [0, 8], pinned: true },
    { id: 2, kind: 'body', at: [0, 6] },
    { id: 3, kind: 'link', a: { id: 1 }, b: { id: 2, offset: [0, 0.5] }, drive: '1.5 + t' },
  ],
};

describe('a driven link', () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  const heightOf = async (room) => (await room.get(2)).now.at[1];

  it('follows its formula, and goes back to its length without one', async () => {
    const room = await loadPaused(server, { scene: WINCH });
    await room.step(60);
    assertNear(await heightOf(room), 5, 1e-3);
    await room.call('object.set', { id: 3, drive: null });
    await room.step(120);
    assertNear(await heightOf(room), 6, 1e-3);
  });

  it('refuses a formula that is wrong or not finite, and changes nothing', async () => {
    const room = await loadPaused(server, { scene: WINCH });
    const hash = await room.hash();
    await assertRefused(room.call('object.set', { id: 3, drive: '1 / t' }), -32602, /drive is not finite/);
    await assertRefused(room.call('object.set', { id: 3, drive: '1 +' }), -32602, /drive/);
    assert.equal(await room.hash(), hash);
  });
});
