// Visitors who take connections, memory and processor time without using them well leave enough for others.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { peakMegabytes } from '../support/budgets.mjs';
import { until } from '../support/client.mjs';
import { batchOf, metric, rawConnection, rawRequest } from '../support/raw.mjs';
import { buildDir, startServer } from '../support/server.mjs';

const OVER_LIMIT = -32003;
const MB = 1 << 20;
const ping = '{"jsonrpc":"2.0","id":1,"method":"ping"}';
const ball = { kind: 'ball', at: [0, 4], radius: 0.2 };
/** Each has a result of about 90 kB. */
const largeReads = (count) => Array(count).fill(['object.get', { id: 1 }]);
const headOf = (room, bytes) =>
  `POST /r/${room}/rpc HTTP/1.1\r\nContent-Length: ${bytes}\r\nConnection: close\r\n\r\n`;

/** A test with a server of that much memory. `open` makes bare connections, which end with the test. */
function crowded(name, megabytes, body) {
  test(name, { timeout: 120_000 }, async (t) => {
    const server = await startServer({ args: ['--memory-mb', `${megabytes}`] });
    const opened = [];
    t.after(() => {
      for (const { socket } of opened) socket.destroy();
      return server.stop();
    });
    await server.room('main').call('scene.load', { name: 'empty', paused: true });
    await server
      .room('main')
      .call('spawn', { kind: 'cloth', from: [-3, 8], to: [3, 2], columns: 29, rows: 29 });
    const earlier = await metric(server, 'weft_commands_total');
    server.untilCommands = (count) =>
      until(async () => (await metric(server, 'weft_commands_total')) >= earlier + count);
    await body(server, async (text, { reads = true } = {}) => {
      const connection = await rawConnection(server);
      opened.push(connection);
      if (!reads) connection.socket.pause();
      if (text) connection.socket.write(text);
      return connection;
    });
    // A sanitizer's own memory dwarfs the server's.
    if (/sanitizers|threads/.test(buildDir)) return;
    const peak = peakMegabytes(server);
    t.diagnostic(`at most ${Math.round(peak)} MB`);
    assert.ok(peak <= 1.5 * megabytes, `the server took ${peak} MB`);
  });
}

async function assertServes(server) {
  for (const path of ['/healthz', '/r/main/', '/r/main/src/main.js'])
    assert.equal((await rawRequest(server, path)).status, 200, path);
  assert.deepEqual(await server.room('main').call('ping'), {});
}

/** Waits until a batch of that many large reads is answered in full. */
function untilRoomFor(server, count) {
  const isWhole = (replies) => Array.isArray(replies) && replies.every(({ result }) => result);
  return until(async () => {
    await sleep(200);
    return isWhole(await server.room('main').post(batchOf(largeReads(count))));
  }, 'room for a large reply');
}

crowded('replies that are never read make way for others', 128, async (server, open) => {
  const body = batchOf(largeReads(180));
  for (let n = 0; n < 14; n++) {
    await open(headOf('main', body.length) + body, { reads: false });
    await server.untilCommands(181 * n + 180);
    await assertServes(server);
  }
  await untilRoomFor(server, 200);
});

crowded('sockets that never read are closed when others need the memory', 64, async (server) => {
  const sockets = [];
  while (sockets.length < 12) sockets.push(await server.connect('main'));
  for (const { ws } of sockets) {
    ws.pause();
    for (let id = 0; id < 200; id++)
      ws.send(JSON.stringify({ jsonrpc: '2.0', id, method: 'object.get', params: { id: 1 } }));
  }
  await assertServes(server);
  await untilRoomFor(server, 120);
  await until(async () => (await metric(server, 'weft_sockets')) < sockets.length);
});

crowded('with no room for replies, reads are refused and edits still reported', 128, async (server) => {
  const room = server.room('main');
  const step = ['world.step', { ticks: 600, record: [{ quantity: 'energy' }] }];
  const replies = await room.post(batchOf([['spawn', ball], ...largeReads(400), step]));
  assert.equal(replies.length, 402);
  assert.ok(replies[1].result);
  assert.equal(replies[400].error.code, OVER_LIMIT);
  assert.match(replies[400].error.message, /--memory-mb/);
  assert.equal(replies[0].result.id, 2);
  // If the memory ran out before the room came to the step, that was refused and not made.
  const { tick } = await room.call('world.get');
  assert.equal(replies[401].result?.tick ?? replies[401].error.code, tick === 0 ? OVER_LIMIT : 600);
});

crowded('whoever reads steadily gets all, though others wait for the memory', 128, async (server, open) => {
  const socket = await server.connect('main');
  const body = batchOf(largeReads(110));
  const { socket: reader } = await open(headOf('main', body.length) + body, { reads: false });
  const readers = [reader, socket.ws._socket];
  socket.ws.pause();
  socket.ws.send(body);
  await server.untilCommands(220);

  // Each takes a read of 64 KiB, five times a second.
  const slowly = readers.map((each) => () => each.pause());
  readers.forEach((each, n) => each.on('data', slowly[n]));
  const timer = setInterval(() => readers.forEach((each) => each.resume()), 200).unref();
  for (let second = 0; second < 5; second++) {
    const replies = await server.room('main').post(batchOf(largeReads(100)));
    assert.equal(replies.at(-1).error?.code, OVER_LIMIT);
    await sleep(1000);
  }
  clearInterval(timer);
  readers.forEach((each, n) => each.off('data', slowly[n]).resume());
  await until(() => reader.destroyed);
  assert.ok(reader.bytesRead > 110 * JSON.stringify(await socket.call('object.get', { id: 1 })).length);
  assert.ok(socket.notifications[0].every(({ result }) => result));
});

crowded('uploads that crawl make way for one that does not', 64, async (server, open) => {
  const slow = [];
  while (slow.length < 40) slow.push(await open(headOf('main', 60 * MB) + ' '.repeat(MB)));
  const timer = setInterval(() => slow.forEach(({ socket }) => socket.write(' ')), 100).unref();
  await until(() => slow.some(({ received }) => received.includes(`${OVER_LIMIT}`)));
  await assertServes(server);
  await until(async () => {
    await sleep(200);
    return (await server.room('main').post(ping.padEnd(4 * MB))).result;
  });
  clearInterval(timer);
});

crowded('a message whose parsed form would not fit is refused', 64, async (server) => {
  const body = `{"jsonrpc":"2.0","id":1,"method":"spawn","params":{"at":[${'[0],'.repeat(990_000)}0]}}`;
  const replies = await Promise.all(Array.from({ length: 3 }, () => server.room('main').post(body)));
  for (const { error } of replies) assert.equal(error.code, OVER_LIMIT, error.message);

  const socket = await server.connect('main');
  socket.ws.send(body);
  assert.equal(await socket.closed, 1013);
  assert.equal(socket.notifications[0].error.code, OVER_LIMIT);
  await assertServes(server);
});

crowded('the longest silent connections make way for new ones', 64, async (server, open) => {
  const socket = await server.connect('main');
  const silent = [];
  // An eighth of 64 MB is 512 connections.
  while (silent.length < 600)
    silent.push(await open(silent.length % 2 ? 'GET /healthz HTTP/1.1\r\nSlow: ' : ''));
  await assertServes(server);
  await Promise.all(silent.slice(0, 88).map(({ ended }) => ended));
  assert.ok(silent.slice(100).every((each) => !each.socket.destroyed));
  await socket.call('world.get');
});

crowded('requests that wait for a room leave connections for the page', 64, async (server, open) => {
  const room = server.room();
  const stepper = await server.connect(room);
  await stepper.call('spawn', { kind: 'cloth', from: [-3, 8], to: [3, 2], columns: 100, rows: 100 });
  const stepping = stepper.call('world.step', { ticks: 36_000 });
  await until(async () => (await room.call('world.get')).paused);
  const body = batchOf([['world.set', { gravity: 3 }]]);
  const waiting = [];
  while (waiting.length < 520) waiting.push(await open(headOf(room.name, body.length) + body));
  await until(() => waiting.some(({ received }) => / 503 .*limit of connections/s.test(received)));
  for (const path of ['/healthz', '/r/main/']) assert.equal((await rawRequest(server, path)).status, 200);
  stepping.catch(() => {});
});

crowded('a socket is answered ahead of floods that were sent before', 256, async (server) => {
  const quiet = await server.connect('quiet');
  const floods = [];
  while (floods.length < 8) floods.push(await server.connect('loud'));
  const unknown = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'x'.repeat(64) });
  const texts = [`[${Array(500).fill(unknown)}]`, `[${Array(250).fill(1)}]`, unknown, '{"a":'];
  floods.forEach(({ ws }, n) => {
    for (let sent = 0; sent < 40; sent++) ws.send(texts[n % texts.length]);
  });
  for (let n = 0; n < 2; n++) await quiet.call('ping');
  assert.ok(floods[0].notifications.length < 40 && floods[1].notifications.length < 40);
  await until(() => floods.every(({ notifications }) => notifications.length === 40), 'every reply', 100_000);
});
