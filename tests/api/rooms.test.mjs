import assert from 'node:assert/strict';
import { cpus } from 'node:os';
import { after, before, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import jsQR from 'jsqr';

import { assertRefused, until } from '../support/client.mjs';
import { batchOf, emptyRoom, metric } from '../support/raw.mjs';
import { startServer } from '../support/server.mjs';

const ball = { kind: 'ball', at: [0, 4], radius: 0.2 };
const grabsIn = async (room) => (await room.call('world.get')).counts.grabs;
const tickOf = async (room) => (await room.call('world.get')).tick;

describe('rooms', () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  /** A room in which 36,000 ticks take minutes. */
  async function heavyRoom(on = server, side = 100) {
    const room = await emptyRoom(on);
    await room.call('world.set', { sleep: false, substeps: 64, iterations: 15 });
    await room.call('spawn', {
      kind: 'cloth',
      from: [-3, 8],
      to: [3, 2],
      columns: side,
      rows: side,
      shear: false,
    });
    return room;
  }

  async function startLongStep(room, caller = room) {
    const step = caller.call('world.step', { ticks: 36_000 });
    await until(async () => (await tickOf(room)) > 0);
    return { step };
  }

  test('a process that was stopped catches up a quarter of a second at most', async () => {
    const own = await startServer();
    const room = await emptyRoom(own, { paused: false });
    const began = performance.now();
    const tick = await tickOf(room);
    own.process.kill('SIGSTOP');
    await sleep(1500);
    own.process.kill('SIGCONT');
    await until(async () => (await metric(own, 'weft_dropped_ticks_total')) > 0);
    const ticks = (await tickOf(room)) - tick;
    const awakeTicks = (performance.now() - began - 1500) * 0.06;
    // It may have been a quarter of a second behind already.
    assert.ok(ticks <= awakeTicks + 2 * 15 + 1, `${ticks} ticks`);
    await own.stop();
  });

  test('slow motion makes fewer ticks, and is no part of the hash', async () => {
    const room = await emptyRoom(server);
    const { hash } = await room.call('world.get');
    await room.call('world.set_speed', { speed: 0.1 });
    assert.equal((await room.call('world.get')).hash, hash);
    const began = performance.now();
    await room.call('world.resume');
    await until(async () => (await tickOf(room)) >= 3);
    assert.ok(performance.now() - began >= 499);
  });

  test('during a long step reads are answered, edits wait, and viewers are told', async () => {
    const room = await heavyRoom();
    const socket = await server.connect(room);
    await socket.call('stream.start');
    const { step } = await startLongStep(room);
    await socket.notification('room.changed', ({ slow }) => slow === true);

    const edit = socket.call('spawn', ball);
    await socket.call('ping');
    assert.equal((await room.call('world.get')).objects.length, 1);
    const paused = await room.call('world.pause');
    assert.deepEqual(await step, paused);
    assert.equal((await edit).id, 2);
    await socket.notification('room.changed', ({ slow }) => slow === false);
  });

  test('a reset or a load ends a step, also from the socket that began it', async () => {
    for (const [method, params] of [['world.reset'], ['scene.load', { name: 'empty' }]]) {
      const room = await heavyRoom();
      const socket = await server.connect(room);
      const { step } = await startLongStep(room, socket);
      assert.equal((await socket.call(method, params)).tick, 0);
      assert.ok((await step).tick < 36_000);
    }
  });

  test('more heavy rooms than cores slow only themselves, and say so', async () => {
    const own = await startServer({ args: ['--store', 'memory'] });
    const heavy = [];
    while (heavy.length < Math.min(cpus().length, 6) + 1) heavy.push(await heavyRoom(own, 140));
    for (const room of heavy) await room.call('world.resume');
    for (const room of heavy) await until(async () => (await room.call('room.get')).slow);

    // Were it to wait its turn behind them, it would manage one of these to each of their ticks.
    const light = await emptyRoom(own);
    const first = await tickOf(heavy[0]);
    for (let n = 0; n < 200; n++) await light.call('world.get');
    assert.ok((await tickOf(heavy[0])) - first < 100);
    assert.equal(await metric(own, 'weft_slow_rooms'), heavy.length);
    await own.stop();
  });

  test('SIGTERM ends a step, answers it, saves, and closes sockets with 1012', async () => {
    const first = await startServer();
    const room = await heavyRoom(first);
    const socket = await first.connect(room);
    const { step } = await startLongStep(room, socket);
    first.process.kill('SIGTERM');
    const { tick } = await step;
    assert.deepEqual([await socket.closed, await first.exited], [1012, 0]);

    const second = await startServer({ dataDir: first.dataDir });
    assert.equal(await tickOf(second.room(room.name)), tick);
    await second.stop('SIGINT');
  });

  test('an idle room is unloaded and comes back; one with a socket stays', async () => {
    const own = await startServer({ args: ['--room-idle', '1'] });
    const room = await emptyRoom(own);
    await room.call('spawn', ball);
    const socket = await own.connect('watched');
    await until(async () => (await metric(own, 'weft_rooms')) === 1);
    assert.ok((await tickOf(socket)) > 0);
    assert.equal((await room.call('world.get')).objects.length, 1);
    await own.stop();
  });

  test('a grab ends with its socket, with silence, and over HTTP ten seconds after its last drag', async () => {
    const room = await emptyRoom(server);
    const hold = async (caller, x) => caller.call('grab', await room.call('spawn', { ...ball, at: [x, 4] }));
    const [closing, silent, steady] = await Promise.all(
      ['a', 'b', 'c'].map((client) => server.connect(room, { client })),
    );
    const { person } = await silent.call('person.set', { name: 'Phone' });
    await hold(closing, 0);
    await hold(silent, 1);
    const kept = await hold(steady, 2);
    const { grab } = await hold(room, 3);
    await closing.close();
    await until(async () => (await grabsIn(room)) === 3);

    await sleep(1000);
    const dragged = performance.now();
    await room.call('drag', { grab, to: [3, 5] });
    silent.ws.pause();
    await until(async () => (await grabsIn(room)) === 2);
    const { you, people } = await (await server.connect(room, { client: 'b' })).call('room.get');
    assert.deepEqual([you.person, you.name, people.length], [person, 'Phone', 2]);

    await until(async () => (await grabsIn(room)) === 1);
    assert.ok(performance.now() - dragged >= 10_000);
    await steady.call('release', { grab: kept.grab });
  });

  test('viewers hear of settings, objects and people; other sockets stay quiet', async () => {
    const room = await emptyRoom(server);
    const [viewer, script] = [await server.connect(room), await server.connect(room)];
    await viewer.call('stream.start');
    await script.call('world.set', { gravity: 2 });
    assert.deepEqual(Object.keys(await viewer.notification('room.changed', (c) => c.settings)), ['settings']);
    const { id } = await script.call('spawn', ball);
    await script.call('object.set', { id, color: 'red' });
    assert.deepEqual(await viewer.notification('object.changed'), { id });

    await assertRefused(script.call('person.set', { name: 'two\nlines' }), -32602, /name/);
    await script.call('person.set', { name: 'Robot', color: '#123456' });
    await viewer.notification('room.changed', ({ people }) => people?.[1]?.name === 'Robot');
    viewer.notifications.length = 0;
    await script.close();
    await viewer.notification('room.changed', ({ people }) => people?.length === 1);
    assert.deepEqual(script.notifications, []);
  });

  test('a subscription gives what a recorded step gives, and its events', async () => {
    const room = await emptyRoom(server);
    const [follower, other] = [await server.connect(room), await server.connect(room)];
    const { id } = await room.call('spawn', { ...ball, mass: 2 });
    const hook = await room.call('spawn', { ...ball, at: [0, 6], pinned: true });
    const link = await room.call('spawn', { kind: 'link', a: hook, b: { id }, break_force: 15 });
    const record = [{ quantity: 'y', id }];
    const { subscription } = await follower.call('subscribe', {
      quantities: record,
      every: 5,
      events: ['break'],
    });

    const { series } = await follower.call('world.step', { ticks: 20, record, every: 5 });
    const rows = () => follower.notifications.flatMap(({ params }) => params.rows ?? []);
    assert.deepEqual(
      rows(),
      series.rows.filter(([tick]) => tick > 0),
    );
    assert.equal((await follower.notification('event', ({ type }) => type === 'break')).id, link.id);

    await assertRefused(other.call('unsubscribe', { subscription }), -32001);
    await follower.call('unsubscribe', { subscription });
    await follower.call('world.step', { ticks: 20 });
    assert.deepEqual([rows().length, other.notifications], [4, []]);
    await assertRefused(follower.call('subscribe', {}), -32602, /at least one/);
    await assertRefused(follower.call('subscribe', { quantities: [{ quantity: 'y', id: 99 }] }), -32001);
  });

  test("a subscriber hears of somebody else's cut", async () => {
    const room = await emptyRoom(server);
    const follower = await server.connect(room);
    await follower.call('subscribe', { events: ['tear'] });
    const { id } = await room.call('spawn', { kind: 'rope', from: [0, 8], to: [1, 8] });
    await room.call('tear', { id, between: [2, 3] });
    assert.deepEqual(await follower.notification('event'), { tick: 0, type: 'tear', id, links: [[2, 3]] });
  });

  test('a named save brings its moment back', async () => {
    const room = await emptyRoom(server);
    const name = 'Lesson 1';
    await room.post(
      batchOf([
        ['spawn', ball],
        ['world.step', { ticks: 9 }],
        ['scene.save', { name }],
      ]),
    );
    const { hash } = await room.call('world.get');
    await room.call('scene.load', { name: 'cloth' });
    assert.ok((await room.call('scene.list')).scenes.some((scene) => scene.name === name && scene.saved));
    await room.call('scene.load', { name });
    assert.equal((await room.call('world.get')).hash, hash);

    await assertRefused(room.call('scene.save', { name: 'cloth' }), -32005, /built-in/);
    await room.call('scene.delete', { name });
    await assertRefused(room.call('scene.delete', { name }), -32001);
  });

  test('a QR code reads back as its text', async () => {
    const text = 'http://192.168.1.7:8080/r/lab/#key=0123456789abcdef';
    const { size, rows } = await server.room().call('share.qr', { text });
    const [scale, border] = [4, 4];
    const side = (size + 2 * border) * scale;
    const module = (pixel) => Math.floor(pixel / scale) - border;
    const pixels = Uint8ClampedArray.from({ length: side * side * 4 }, (_, n) =>
      rows[module((n >> 2) / side)]?.[module((n >> 2) % side)] === '1' ? 0 : 255,
    );
    assert.equal(jsQR(pixels, side, side).data, text);
  });
});
