import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';

import { JSONRPCClient } from 'json-rpc-2.0';

import { assertRefused, until } from '../support/client.mjs';
import { batchOf, emptyRoom, rawConnection } from '../support/raw.mjs';
import { startServer } from '../support/server.mjs';

const ball = { kind: 'ball', at: [0, 4], radius: 0.2 };

describe('JSON-RPC', () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  test('a stock client drives the server over HTTP and over a socket', async () => {
    const room = await emptyRoom(server);
    const overHttp = new JSONRPCClient(async (call) =>
      overHttp.receive(await room.post(JSON.stringify(call))),
    );
    const { ws } = await server.connect(room);
    const overSocket = new JSONRPCClient((call) => ws.send(JSON.stringify(call)));
    ws.on('message', (text) => overSocket.receive(JSON.parse(text)));

    const { id } = await overHttp.request('spawn', ball);
    assert.deepEqual(await overSocket.request('world.step', { ticks: 10 }), { tick: 10 });
    assert.ok((await overHttp.request('object.get', { id })).positions[0][1] < 4);
    await assertRefused(overSocket.request('object.get', { id: 99 }), -32001);
  });

  test('an id comes back as it was sent', async () => {
    const room = server.room();
    for (const id of [0, -3, 1.5, 'a"b', '', null]) {
      const reply = await room.post(JSON.stringify({ jsonrpc: '2.0', id, method: 'ping' }));
      assert.deepEqual(reply, { jsonrpc: '2.0', id, result: {} });
    }
  });

  test('a malformed message gets the code and the cause', async () => {
    const room = server.room();
    const cases = [
      ['{"jsonrpc":', -32700, /line 1/],
      ['', -32700, /./],
      [Buffer.from([0x22, 0xff, 0x22]), -32700, /./],
      ['[]', -32600, /empty/],
      ['7', -32600, /object/],
      ['{"id":1,"method":"ping"}', -32600, /jsonrpc is missing/],
      ['{"jsonrpc":"2.0","method":1}', -32600, /method is 1/],
      ['{"jsonrpc":"2.0","id":{},"method":"ping"}', -32600, /id is/],
      ['{"jsonrpc":"2.0","id":1,"method":"ping","params":3}', -32600, /params is 3/],
      ['{"jsonrpc":"2.0","id":1,"method":"ping","param":{}}', -32600, /"param"/],
      ['{"jsonrpc":"2.0","id":1,"method":"world.gte"}', -32601, /world\.get/],
      ['{"jsonrpc":"2.0","id":1,"method":"world.step","params":[5]}', -32602, /name/],
    ];
    for (const [body, code, pattern] of cases) {
      const { error } = await room.post(body);
      assert.equal(error.code, code, `${body}`);
      assert.match(error.message, pattern);
    }
  });

  test('a notification takes effect and gets no reply, even when it fails', async () => {
    const room = await emptyRoom(server);
    const notifications = [
      { jsonrpc: '2.0', method: 'spawn', params: ball },
      { jsonrpc: '2.0', method: 'nothing' },
      { jsonrpc: '2.0', method: 'world.step' },
    ];
    const response = await room.fetch('rpc', { method: 'POST', body: JSON.stringify(notifications) });
    assert.equal(response.status, 204);

    const socket = await server.connect(room);
    for (const { method, params } of notifications) socket.notify(method, params);
    const world = await socket.call('world.get');
    assert.deepEqual([world.objects.length, world.tick, socket.notifications], [2, 2, []]);
  });

  test('a batch runs in order and goes on after a refusal', async () => {
    const room = await emptyRoom(server);
    const calls = JSON.parse(batchOf([['spawn', ball], ['object.get', { id: 9 }], ['world.get']]));
    const replies = await room.post(JSON.stringify([...calls, 5]));
    assert.deepEqual(
      replies.map(({ id, error }) => [id, error?.code]),
      [
        [0, undefined],
        [1, -32001],
        [2, undefined],
        [null, -32600],
      ],
    );
    assert.equal(replies[2].result.objects.length, 1);
  });

  test('a batch has no ticks inside it but those that it asks for', async () => {
    const reads = Array(3000).fill(['world.get']);
    const calls = [...reads, ['world.step', { ticks: 3 }], ['world.resume'], ...reads];
    const ticks = (await server.room().post(batchOf(calls))).map(({ result }) => result.tick);
    assert.deepEqual([...new Set(ticks)], [ticks[0], ticks[0] + 3]);
  });

  test('a socket that does not wait for replies gets them all, in order', async () => {
    const socket = await server.connect(await emptyRoom(server));
    const order = [];
    const methods = ['world.step', 'world.get', 'nothing'];
    const calls = Array.from({ length: 1500 }, (_, n) =>
      socket
        .call(methods[n % 3])
        .catch(() => {})
        .then(() => order.push(n)),
    );
    await Promise.all(calls);
    assert.deepEqual(order, [...order.keys()]);
    assert.equal((await socket.call('world.get')).tick, 500);
  });

  test('a command sent just before closing takes effect', async () => {
    const room = await emptyRoom(server);
    const socket = await server.connect(room);
    socket.notify('spawn', ball);
    await socket.close();
    await until(async () => (await room.call('world.get')).objects.length === 1);
  });

  test('a socket outlives broken text and a binary message', async () => {
    const socket = await server.connect(server.room());
    socket.ws.send('{');
    socket.ws.send(Buffer.from('{}'));
    await socket.call('world.get');
    assert.deepEqual(
      socket.notifications.map(({ error }) => error.code),
      [-32700, -32600],
    );
  });

  test('snapshots come only between stream.start and stream.stop', async () => {
    const room = await emptyRoom(server);
    const socket = await server.connect(room);
    await socket.call('world.step', { ticks: 7 });
    assert.equal(socket.frames.length, 0);

    await assertRefused(socket.call('stream.start', { rate: 20 }), -32602, /rate.*60, 30, 15, 5/);
    await assertRefused(socket.call('stream.start', { version: 2 }), -32602, /version/);
    await assertRefused(room.call('stream.start'), -32600, /WebSocket/);
    assert.equal((await socket.call('stream.start', { rate: 30 })).rate, 30);
    assert.equal((await until(() => socket.frames[0])).readUInt32LE(0), 7);
    await room.call('spawn', ball);
    assert.equal((await until(() => socket.frames[1])).readUInt32LE(0), 7);

    await socket.call('stream.stop');
    const count = socket.frames.length;
    await socket.call('world.step', { ticks: 7 });
    await socket.call('world.get');
    assert.equal(socket.frames.length, count);
  });

  test('empty lines before a request are skipped, but not without end', async () => {
    const connection = await rawConnection(server);
    const request = 'GET /healthz HTTP/1.1\r\n\r\n';
    connection.socket.write(`\r\n${request}\r\n\r\n${request}\r`);
    await until(() => connection.received.match(/200 OK/g)?.length === 2);
    connection.socket.write(`\n${request}${'\r\n'.repeat(9000)}`);
    await connection.ended;
    assert.deepEqual(connection.received.match(/(?<=HTTP\/1.1 )\d+/g), ['200', '200', '200', '431']);
  });

  test('HTTP/1.0 gets no 100 Continue', async () => {
    const connection = await rawConnection(server);
    const body = '{"jsonrpc":"2.0","id":1,"method":"ping"}';
    connection.socket.write(
      `POST /r/main/rpc HTTP/1.0\r\nExpect: 100-continue\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
    );
    await connection.ended;
    assert.match(connection.received, /^HTTP\/1.1 200 OK.*"result"/s);
  });

  test('a batch of many unknown methods gets every error, and the first get a suggestion', async () => {
    const socket = await server.connect(server.room());
    socket.ws.send(batchOf(Array(2000).fill(['world.gte'])));
    const replies = await until(() => socket.notifications[0]);
    assert.deepEqual(
      replies.map(({ id, error }) => [id, error.code]),
      replies.map((_, id) => [id, -32601]),
    );
    assert.equal(replies.length, 2000);
    assert.match(replies[0].error.message, /did you mean "world.get"/);
  });

  test('a pong waits for the end of a message that is half written', async () => {
    const room = await emptyRoom(server);
    await room.call('spawn', { kind: 'cloth', from: [-3, 8], to: [3, 2], columns: 200, rows: 200 });
    const socket = await server.connect(room);
    let pongs = 0;
    const ping = () => socket.ws.readyState === socket.ws.OPEN && socket.ws.ping();
    socket.ws.on('pong', () => ++pongs && ping());
    ping();
    const expected = await room.call('object.get', { id: 1 });
    for (let i = 0; i < 3; i++) assert.deepEqual(await socket.call('object.get', { id: 1 }), expected);
    const before = pongs;
    await until(() => pongs > before);
    await socket.close();
  });

  test('everyone in a crowd gets its list of people, which is too much to send to all at once', async () => {
    const room = await emptyRoom(server);
    const crowd = await Promise.all(Array.from({ length: 250 }, () => server.connect(room)));
    await Promise.all(crowd.map((socket) => socket.call('stream.start')));
    await crowd[0].call('person.set', { name: 'First' });
    const isCurrent = ({ people }) =>
      people?.length === crowd.length && people.some(({ name }) => name === 'First');
    await Promise.all(crowd.map((socket) => socket.notification('room.changed', isCurrent)));
    await Promise.all(crowd.map((socket) => socket.close()));
  });

  test('HTTP takes a chunked body, waits for nobody after Expect, and keeps the connection', async () => {
    const connection = await rawConnection(server);
    const body = '{"jsonrpc":"2.0","id":"chunked","method":"ping"}';
    const head = 'POST /r/main/rpc HTTP/1.1\r\nHost: localhost\r\n';
    connection.socket.write(`${head}Transfer-Encoding: chunked\r\nExpect: 100-continue\r\n\r\n`);
    await until(() => connection.received.includes('100 Continue'));
    connection.socket.write(`${body.length.toString(16)}\r\n${body}\r\n0\r\n\r\nnot HTTP\r\n\r\n`);
    await connection.ended;
    assert.match(connection.received, /200 OK.*"id":"chunked".*400 Bad Request/s);
  });
});
