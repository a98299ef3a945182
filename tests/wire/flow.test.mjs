import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { Decoder } from '../../client-web/src/wire/decoder.js';
import { assertRefused, until } from '../support/client.mjs';
import { startServer } from '../support/server.mjs';

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const tickOf = (frame) => frame.readUInt32LE(0);
const epochOf = (frame) => frame.readUInt32LE(4);
const isKeyframe = (frame) => (frame[8] & 1) === 1;

async function windyRoom() {
  const room = server.room();
  await room.call('scene.load', { name: 'cloth' });
  await room.call('world.set', { wind_enabled: true });
  return room;
}

/** A client that acknowledges as seldom as it may. */
async function streamFrom(room, params) {
  const socket = await server.connect(room);
  socket.ws.on('message', (_, binary) => {
    if (binary && socket.frames.length % 6 === 0)
      socket.notify('stream.ack', { received: socket.frames.length });
  });
  socket.granted = await socket.call('stream.start', params);
  await until(() => socket.frames.length > 0);
  return socket;
}

async function letTicksPass(room, ticks) {
  const { tick } = await room.call('world.get');
  return until(async () => {
    const now = (await room.call('world.get')).tick;
    return now >= tick + ticks && now;
  });
}

test('a socket gets frames only between start and stop, the first a keyframe', async () => {
  const room = await windyRoom();
  const silent = await server.connect(room);
  const socket = await streamFrom(room);
  assert.equal(socket.granted.rate, 60);
  assert.ok(isKeyframe(socket.frames[0]));
  await until(() => socket.frames.length > 40);
  await socket.call('stream.stop');
  const count = socket.frames.length;
  await letTicksPass(room, 20);
  assert.deepEqual([socket.frames.length, silent.frames.length], [count, 0]);
});

test('other rates and versions are refused', async () => {
  const socket = await server.connect(server.room());
  await assertRefused(socket.call('stream.start', { rate: 20 }), -32602, /rate/);
  await assertRefused(socket.call('stream.start', { version: 2 }), -32602, /version/);
});

test('a lower rate gets fewer frames', async () => {
  const socket = await streamFrom(await windyRoom(), { rate: 5 });
  assert.equal(socket.granted.rate, 5);
  await until(() => socket.frames.length >= 9);
  const decoder = new Decoder();
  const times = socket.frames.slice(0, 9).map((frame) => decoder.decode(frame).time);
  assert.ok(times[8] - times[0] > 1200, `nine frames in ${times[8] - times[0]} ms`);
});

test('an edit while paused sends a frame with the same tick, and a reset a keyframe of a new epoch', async () => {
  const room = await windyRoom();
  const { tick } = await room.call('world.step', { ticks: 5 });
  const socket = await streamFrom(room);
  await room.call('tear', { at: [0, 5.5], radius: 0.3 });
  await until(() => socket.frames.length === 2);
  await room.call('world.reset');
  await until(() => socket.frames.length === 3);
  const [first, torn, reset] = socket.frames;
  assert.deepEqual([tickOf(torn), epochOf(torn), isKeyframe(torn)], [tick, epochOf(first), false]);
  assert.deepEqual([tickOf(reset), epochOf(reset) > epochOf(first), isKeyframe(reset)], [0, true, true]);
});

test('a stalled client gets no backlog and holds nobody up, and then a keyframe of the present', async () => {
  const room = await windyRoom();
  const quick = await streamFrom(room);
  const stalled = await server.connect(room);
  await stalled.call('stream.start');
  const tick = await letTicksPass(room, 180);
  const received = stalled.frames.length;
  assert.ok(received < 60, `${received} frames`);
  await until(() => tickOf(quick.frames.at(-1)) >= tick);

  stalled.notify('stream.ack', { received });
  const next = await until(() => stalled.frames[received]);
  assert.ok(isKeyframe(next) && tickOf(next) >= tick);
});
