// How the npm package connects, loses its connection and comes back.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { after, describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { until } from '../support/client.mjs';
import { freePort, startServer } from '../support/server.mjs';
import { install, opener, run } from './js/install.mjs';
import { startRelay } from './js/relay.mjs';

const { weft, folder } = await install();
const open = opener(weft.Room);
const server = await startServer();
after(() => server.stop());

const ONE_BALL = { scene: { objects: [{ kind: 'ball', at: [0, 8] }] }, paused: true };
const HEIGHT = { quantity: 'y', id: 1 };

/** A server of the test's own, which comes back on the same port. */
async function ownServer(t, args = []) {
  let running = await startServer({ args });
  t.after(() => running.stop());
  return {
    url: running.room().url,
    stop: (signal) => running.stop(signal),
    start: async () => (running = await startServer({ args, port: running.port, dataDir: running.dataDir })),
  };
}

async function openThroughRelay(t, options, hosted = false) {
  const relay = await startRelay(t, server.port);
  const http = server.room();
  const room = open(t, `${relay.url}/r/${http.name}/`, null, options);
  if (hosted) await room.auth({ key: (await room.room.create({ access: 'private' })).host_key });
  await room.scene.load(ONE_BALL);
  return { relay, http, room };
}

const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

describe('the first connection', () => {
  it('fails with its cause', async (t) => {
    const nowhere = open(t, `http://127.0.0.1:${await freePort()}/r/main/`);
    await assert.rejects(nowhere.ping(), /^ConnectionFailed: no connection to .*ECONNREFUSED/);
    await assert.rejects(nowhere.ready, weft.ConnectionFailed);
    await assert.rejects(open(t, `${server.url}/r/no.such/`).ping(), /ConnectionFailed.*is no room's name/);

    const mute = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
    t.after(() => mute.close());
    await once(mute, 'listening');
    const waiting = open(t, `127.0.0.1:${mute.address().port}`, null, { connectTimeoutMs: 500 });
    await assert.rejects(waiting.ping(), /ConnectionFailed.*within 500 ms/);
  });

  it('sends nothing under a wrong key', async (t) => {
    const http = server.room();
    await http.call('room.create', { access: 'open' });
    const room = open(t, http.url, 'wrong');
    await assert.rejects(room.scene.load({ name: 'empty' }), weft.Forbidden);
    assert.ok((await room.closed) instanceof weft.Forbidden);
    assert.equal((await http.call('world.get')).scene, 'playground');
  });
});

describe('after a restart', () => {
  it('shows the key again, restores subscriptions and the stream, and then sends what waited', async (t) => {
    // A token does not stay an admin across a restart, so only the key can let it in again.
    const own = await ownServer(t, ['--admin-key', 'the-admin-key-of-this-test']);
    const room = open(t, own.url, 'the-admin-key-of-this-test');
    const [states, ticks, events] = [[], [], []];
    room.on('state', (state) => states.push(state));
    await room.scene.load(ONE_BALL);
    await room.spawn({ kind: 'ball', id: 2, at: [3, 8] });
    const quantities = [HEIGHT, { quantity: 'y', id: 2 }];
    const rows = await room.subscribe({ quantities }, ({ tick }) => ticks.push(tick));
    await room.object.remove({ id: 2 });
    await room.subscribe({ events: 'spawn' }, ({ id }) => events.push(id));
    const snapshots = await room.snapshots({ rate: 15 });

    for (const [i, signal] of ['SIGTERM', 'SIGKILL'].entries()) {
      await own.stop(signal);
      await until(() => room.state === 'reconnecting');
      const waited = room.batch([
        ['room.list'],
        ['spawn', { kind: 'ball', id: 5 + i, at: [i, 2] }],
        ['world.step'],
      ]);
      await own.start();
      await waited;
    }
    for await (const { tick, objects } of snapshots) if (tick === 2 && objects.has(6)) break;
    assert.deepEqual([ticks, events, rows.gaps, snapshots.gaps], [[1, 2], [5, 6], 2, 2]);
    assert.deepEqual(states, ['open', 'reconnecting', 'open', 'reconnecting', 'open']);
  });

  it('never sends a call that has given up waiting', async (t) => {
    const own = await ownServer(t);
    const room = open(t, own.url, null, { connectTimeoutMs: 2000 });
    await room.scene.load(ONE_BALL);
    await own.stop();
    await until(() => room.state === 'reconnecting');
    await assert.rejects(room.world.step(), weft.ConnectionFailed);
    await own.start();
    await until(() => room.state === 'open');
    assert.equal((await room.world.get()).tick, 0);
  });
});

describe('a lost connection', () => {
  it('rejects a call that was sent, and does not send it again', async (t) => {
    const { relay, http, room } = await openThroughRelay(t);
    relay.mute();
    const step = room.world.step();
    await until(async () => (await http.call('world.get')).tick === 1);
    relay.cut();
    await assert.rejects(step, /^OutcomeUnknown: world\.step may or may not have run/);
    assert.equal((await room.world.get()).tick, 1);
  });

  it('is noticed by its silence', async (t) => {
    const { relay, room } = await openThroughRelay(t, { silenceMs: 1500 });
    relay.mute();
    await assert.rejects(room.world.get(), weft.OutcomeUnknown);
    await room.ready;
    assert.equal(relay.connections, 2);
  });

  it('comes back with the key that replaced its own', async (t) => {
    const { relay, room } = await openThroughRelay(t, {}, true);
    await room.room.replace_keys();
    relay.cut();
    await until(() => relay.connections === 2);
    assert.equal((await room.room.get()).you.role, 'host');
  });

  it('is not what a busy program or a slow reply is taken for', async (t) => {
    const { relay, room } = await openThroughRelay(t, { silenceMs: 1500 });
    const asked = room.world.get();
    block(2000);
    await asked;
    relay.pauseMs = 200;
    assert.ok((await room.rpc.discover()).methods.length > 60);
    assert.equal(relay.connections, 1);
  });

  it('is not what a long step is taken for, whatever waits behind it', async (t) => {
    const { relay, http, room } = await openThroughRelay(t, { silenceMs: 1500 });
    await room.scene.load({ name: 'stress', paused: true });
    const step = room.world.step({ ticks: 36_000 });
    const behind = Array.from({ length: 300 }, () => room.world.set({ gravity: 5 }));
    await sleep(3000);
    await http.call('world.pause');
    assert.ok((await step).tick < 36_000);
    await Promise.all(behind);
    assert.equal(relay.connections, 1);
  });
});

describe('the end', () => {
  it('comes with the room, which is not made anew', async (t) => {
    const { relay, room } = await openThroughRelay(t, {}, true);
    const feed = await room.subscribe({ quantities: [HEIGHT] });
    assert.deepEqual(await room.room.delete(), {});
    await assert.rejects(feed.next(), weft.RoomDeleted);
    await assert.rejects(room.ping(), weft.RoomDeleted);
    await sleep(300);
    assert.deepEqual([room.state, relay.connections], ['closed', 1]);
  });

  it('comes when the host removes the caller', async (t) => {
    const host = open(t, server.room().url);
    await host.room.create({ access: 'open' });
    const guest = open(t, host.url);
    await host.room.kick({ person: (await guest.room.get()).you.person });
    assert.match(String(await guest.closed), /^RoomClosed: the host removed/);
  });

  it('of a wait comes with `callTimeoutMs`, and of all with `close`', async (t) => {
    const { relay, room } = await openThroughRelay(t, { callTimeoutMs: 2000 });
    const feed = await room.subscribe({ quantities: [HEIGHT] });
    relay.mute();
    await assert.rejects(room.ping(), weft.CallTimeout);
    const [call, read] = [room.ping(), feed.next()];
    room.close();
    await assert.rejects(call, weft.RoomClosed);
    assert.deepEqual([(await read).done, await room.closed], [true, undefined]);
  });

  it('leaves Node nothing to wait for, and no rejection unhandled', async () => {
    const program = `
      import { Room } from 'weft-client';
      const [url, nowhere] = process.argv.slice(2);
      new Room(url).close();
      new Room(url, 'wrong');
      new Room(nowhere);
      const room = new Room(url, null, { callTimeoutMs: 1e6 });
      await room.subscribe({ events: 'tear' });
      await room.snapshots();
      room.close();
      process.on('exit', () => console.log(room.state));`;
    writeFileSync(join(folder, 'leave.js'), program);
    const nowhere = `http://127.0.0.1:${await freePort()}`;
    assert.equal(await run('node', ['leave.js', server.room().url, nowhere], folder), 'closed\n');
  });
});
