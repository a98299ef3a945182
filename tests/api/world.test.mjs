import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import { JSONRPCClient } from 'json-rpc-2.0';

import { assertNear, assertRefused } from '../support/client.mjs';
import { startServer } from '../support/server.mjs';

describe('the world methods', () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  async function emptyRoom(options) {
    const room = server.room(undefined, options);
    await room.call('scene.load', { name: 'empty', paused: true });
    return room;
  }

  async function driveWith(client) {
    await client.request('scene.load', { name: 'empty', paused: true });
    const { id } = await client.request('spawn', { kind: 'rope', from: [0, 8], to: [2, 8], points: 11 });
    assert.deepEqual(await client.request('tear', { id, between: [5, 6] }), { torn: 1 });
    assert.deepEqual(await client.request('world.step', { ticks: 300 }), { tick: 300 });
    const rope = await client.request('object.get', { id });
    assert.equal(rope.pieces, 2);
    assert.deepEqual(rope.positions[0], [0, 8]);
    assertNear(rope.positions[10][1], 0, 0.1, 'the height of the loose end');
    await assertRefused(client.request('world.set', { gravty: 1 }), -32602, /did you mean "gravity"/);
  }

  it('serve a stock JSON-RPC client over HTTP', async () => {
    const room = server.room();
    const client = new JSONRPCClient(async (request) =>
      client.receive(await room.post(JSON.stringify(request))),
    );
    await driveWith(client);
  });

  it('serve a stock JSON-RPC client over a WebSocket', async () => {
    const { ws } = await server.connect(server.room());
    const client = new JSONRPCClient((request) => ws.send(JSON.stringify(request)));
    ws.on('message', (data) => client.receive(JSON.parse(data)));
    await driveWith(client);
  });

  it('start a new room with the playground, running', async () => {
    const { scene, paused, counts } = await server.room().call('world.get');
    assert.deepEqual({ scene, paused }, { scene: 'playground', paused: false });
    assert.ok(counts.points > 0);
  });

  it('answer bad input with its cause and leave the world as it was', async () => {
    const room = await emptyRoom();
    const { hash } = await room.call('world.get');
    const request = (method, params) => `{"jsonrpc":"2.0","id":1,"method":"${method}","params":${params}}`;
    const cloth = '{"kind":"cloth","from":[0,8],"to":[4,4],"columns":10000,"rows":10000}';
    for (const [body, code, cause] of [
      ['{"jsonrpc":"2.0","method":', -32700, /line 1, column \d+/],
      [Buffer.from(request('world.set', '{"\xff":1}'), 'latin1'), -32700, /UTF-8/],
      [request('world.set', '{"gravity":1e999}'), -32700, /too large/],
      [request('world.set', '['.repeat(100_000) + ']'.repeat(100_000)), -32003, /nesting/],
      [request('world.set', '{"gravity":"9.81"}'), -32602, /gravity is "9.81"; it must be a number/],
      [request('spawn', cloth), -32003, /100000000 points/],
      [request('object.get', '{"id":12}'), -32001, /id 12/],
      [request('world.stop', '{}'), -32601, /did you mean "world.step"/],
    ]) {
      const { error } = await room.post(body);
      assert.equal(error.code, code, error.message);
      assert.match(error.message, cause);
    }
    assert.equal((await room.call('world.get')).hash, hash);
  });

  it('throw a released point with the motion of drags that were stepped one by one', async () => {
    const room = await emptyRoom();
    await room.call('world.set', { gravity: 0, damping: 1 });
    const ball = await room.call('spawn', { kind: 'ball', at: [0, 4], radius: 0.1 });
    const { grab } = await room.call('grab', ball);
    for (let tick = 1; tick <= 10; tick++) {
      await room.call('drag', { grab, to: [tick * 0.05, 4] });
      await room.call('world.step');
    }
    await room.call('release', { grab });
    await room.call('world.step');
    assertNear((await room.call('object.get', ball)).velocities[0][0], 3, 0.1);
  });

  it('keep an undo list for each client token, across connections', async () => {
    const first = await emptyRoom({ client: 'first-token' });
    const second = server.room(first.name, { client: 'second-token' });
    await first.call('spawn', { kind: 'ball', at: [0, 4] });
    const kept = await second.call('spawn', { kind: 'ball', at: [2, 4] });

    const socket = await server.connect(first, { client: 'first-token' });
    assert.deepEqual(await socket.call('undo'), { method: 'spawn' });
    assert.deepEqual((await second.call('world.get')).objects, [{ ...kept, kind: 'ball' }]);
    await assertRefused(server.room(first.name).call('undo'), -32001, /nothing to undo/);
  });
});
