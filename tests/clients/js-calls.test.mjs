// Calls, batches, subscriptions and snapshots of the npm package, against the real server.
import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { inspect } from 'node:util';

import { assertNear, until } from '../support/client.mjs';
import { startServer } from '../support/server.mjs';
import { install, opener } from './js/install.mjs';
import { startRelay } from './js/relay.mjs';

const { weft } = await install();
const open = opener(weft.Room);
const server = await startServer({ args: ['--max-batch', '50', '--max-message-bytes', '200000'] });
after(() => server.stop());

const HEIGHT = { quantity: 'y', id: 1 };
const FALL = { scene: { settings: { damping: 1 }, objects: [{ kind: 'ball', at: [0, 8] }] }, paused: true };

async function openFall(t) {
  const room = open(t, server.room().url);
  await room.scene.load(FALL);
  return room;
}

async function readAll(feed) {
  await feed.close();
  const items = [];
  for await (const item of feed) items.push(item);
  return items;
}

describe("a room's URL", () => {
  it('is taken as people paste it', async (t) => {
    const { url, port } = server;
    const proxy = (await startRelay(t, port, '/r/physics')).url;
    const cases = [
      [`${url}/r/lab/`, 'lab'],
      [` ${url}/r/Lab\n`, 'lab'],
      [new URL(`${url}/r/lab/?embed#other`), 'lab'],
      [`ws://127.0.0.1:${port}/r/lab/ws`, 'lab'],
      [`127.0.0.1:${port}/r/lab/rpc`, 'lab'],
      [`${url}/r/r/ws`, 'r'],
      [`${url}/r/ws`, 'ws'],
      [url, 'main'],
      [`${proxy}/r/lab`, 'lab'],
      [`${(await startRelay(t, port, '/weft')).url}/`, 'main'],
    ];
    for (const [pasted, name] of cases) assert.equal((await open(t, pasted).room.get()).room, name, pasted);
  });

  it('may hold the key, which then shows nowhere', async (t) => {
    const http = server.room();
    const keys = await http.call('room.create', { access: 'private' });
    const room = open(t, `${http.url}?embed#key=${keys.edit_key}`);
    assert.equal((await room.room.get()).you.role, 'edit');
    assert.equal(room.url, http.url);
    assert.ok(!inspect(room, { showHidden: true, depth: 9 }).includes(keys.edit_key));
    const given = open(t, `${http.url}#key=${keys.edit_key}`, keys.view_key);
    assert.equal((await given.room.get()).you.role, 'view');
  });

  it('is refused at once if it is none', () => {
    for (const url of [undefined, '', '/r/main/', 'ftp://127.0.0.1/', 'http://#key=secret'])
      assert.throws(
        () => new weft.Room(url),
        (error) => error instanceof TypeError && !/secret/.test(inspect(error)),
      );
    assert.throws(() => new weft.Room(server.url, { key: 'k' }), /key must be a string/);
  });
});

describe('calls', () => {
  it('may be made at once, in any number, and run in order with the params that they had', async (t) => {
    const room = open(t, server.room().url);
    room.scene.load({ name: 'empty', paused: true });
    const params = { kind: 'ball', at: new Float64Array([0, 4]) };
    const spawns = Array.from({ length: 600 }, (_, i) => room.spawn(Object.assign(params, { name: `${i}` })));
    assert.deepEqual(
      (await Promise.all(spawns)).map(({ id }) => id),
      spawns.map((_, i) => i + 1),
    );
    assert.equal((await room.call('object.get', { id: 7 })).name, '6');
  });

  it('reject with the class of their code', async (t) => {
    const room = await openFall(t);
    const cases = [
      [room.call('world.stpe'), weft.UnknownMethod, -32601, /world\.step/],
      [room.call(7), weft.InvalidRequest, -32600, /method/],
      [room.world.step({ ticks: 0 }), weft.InvalidParams, -32602, /ticks/],
      [
        room.object.set({ id: 1, static_friction: NaN }),
        weft.InvalidParams,
        -32602,
        /static_friction is NaN/,
      ],
      [room.object.get({ id: 9 }), weft.NotFound, -32001, /9/],
      [room.room.list(), weft.Forbidden, -32002, /role host/],
      [room.spawn({ kind: 'ball', id: 1, at: [0, 1] }), weft.AlreadyExists, -32005, /1/],
    ];
    const errors = await Promise.all(cases.map(([call]) => call.catch((error) => error)));
    cases.forEach(([, Class, code, pattern], i) => {
      assert.ok(errors[i] instanceof Class && errors[i] instanceof weft.WeftError, inspect(errors[i]));
      assert.deepEqual([errors[i].code, errors[i].name], [code, Class.name]);
      assert.match(errors[i].message, pattern);
    });
  });

  it('get the refusal of a whole message, which names no id, and their neighbours do not', async (t) => {
    const room = await openFall(t);
    const outcomes = await Promise.allSettled([
      room.world.step({ ticks: 3000 }),
      room.object.push({ id: 1, impulse: [0, 1] }),
      room.batch(Array(51).fill(['ping'])),
      room.person.set({ name: '\ud800' }),
      room.ping(),
    ]);
    const names = outcomes.map(({ reason }) => reason?.name);
    assert.deepEqual(names, [undefined, undefined, 'OverLimit', 'ParseError', undefined]);

    const reconnected = new Promise((done) => room.on('state', (state) => state === 'open' && done()));
    await assert.rejects(room.scene.parse({ text: 'x'.repeat(300_000) }), /too large/);
    await reconnected;
    assert.equal((await room.world.get()).tick, 3000);
  });
});

describe('a batch', () => {
  it('gives its results in order', async (t) => {
    const room = await openFall(t);
    const results = await room.batch([['world.step', { ticks: 5 }], ['ping'], ['world.step']]);
    assert.deepEqual(results, [{ tick: 5 }, {}, { tick: 6 }]);
    assert.deepEqual(await room.batch([]), []);
    await assert.rejects(room.batch(['world.get']), TypeError);
  });

  it("names the call that failed, and keeps the others' results", async (t) => {
    const room = await openFall(t);
    const error = await room
      .batch([['world.step'], ['object.get', { id: 9 }], ['world.step']])
      .catch((e) => e);
    assert.ok(error instanceof weft.BatchError && error.errors[0] instanceof weft.NotFound);
    assert.match(error.message, /1 of 3 calls failed, the first at index 1 \(object\.get\)/);
    assert.deepEqual(error.results, [{ tick: 1 }, error.errors[0], { tick: 2 }]);
  });
});

describe('a subscription', () => {
  it('gives each its own rows and events, by callback or in a loop', async (t) => {
    const room = await openFall(t);
    const hits = [];
    await room.subscribe({ events: 'contact' }, (event) => hits.push(event));
    // The reply to `subscribe` waits for the edit to be stored, and its first row does not.
    room.world.set({ gravity: 10 });
    const heights = await room.subscribe({ quantities: [HEIGHT], every: 30, from_start: true });
    await room.world.step({ ticks: 90 });

    assert.deepEqual(heights.columns, ['tick', 'time', 'y_1']);
    const samples = await readAll(heights);
    assert.deepEqual(
      samples.map(({ tick }) => tick),
      [0, 30, 60, 90],
    );
    assertNear(samples[2].values.y_1, 3, 0.01);
    assert.deepEqual(samples[2].row, [60, 1, samples[2].values.y_1]);
    assert.deepEqual(
      hits.map(({ type, id, other }) => [type, id, other]),
      [['contact', 1, 0]],
    );
  });

  it('ends on the server too, however it is left', async (t) => {
    const room = await openFall(t);
    const leave = [
      (feed) => feed.close(),
      (feed) => room.unsubscribe(feed),
      ({ subscription }) => room.unsubscribe({ subscription }),
      async (feed) => {
        for await (const { tick } of feed) return assert.equal(tick, 0);
      },
    ];
    for (const each of leave) {
      const feed = await room.subscribe({ quantities: [HEIGHT], from_start: true });
      await each(feed);
      assert.equal(await feed.closed, undefined);
      await assert.rejects(room.call('unsubscribe', { subscription: feed.subscription }), weft.NotFound);
    }
    await assert.rejects(room.subscribe({ quantities: [{ quantity: 'y', id: 9 }] }), weft.NotFound);
  });

  it('may be closed by its callback, also for a row that overtook the reply', async (t) => {
    const room = await openFall(t);
    room.world.set({ gravity: 10 });
    const feed = await room.subscribe({ quantities: [HEIGHT], from_start: true }, () => feed.close());
    assert.equal(await feed.closed, undefined);
  });

  it('says how much it dropped, and goes on', async (t) => {
    const room = await openFall(t);
    const feed = await room.subscribe({ quantities: [HEIGHT], buffer: 3 });
    await room.world.step({ ticks: 10 });
    await assert.rejects(feed.next(), (error) => error instanceof weft.Overflow && error.missed === 7);
    assert.deepEqual(
      (await readAll(feed)).map(({ tick }) => tick),
      [8, 9, 10],
    );
  });

  it('ends with an error when its caller may no longer look', async (t) => {
    const host = open(t, server.room().url);
    await host.room.create({ access: 'watch' });
    const feed = await open(t, host.url).subscribe({ events: 'spawn' });
    await host.room.set_access({ access: 'private' });
    await assert.rejects(feed.next(), weft.Forbidden);
  });
});

describe('snapshots', () => {
  it('keep coming, since they are acknowledged, and stop with the last feed', async (t) => {
    const room = await openFall(t);
    const [unread, feed] = [await room.snapshots(), await room.snapshots()];
    let count = 0;
    room.on('snapshot', () => count++);
    await room.world.set({ gravity: 0.1 });
    await room.world.resume();
    // The server sends no more than 180 without an acknowledgement.
    for await (const snapshot of feed) {
      assertNear(weft.listPoints(snapshot)[0].y, 8 - (0.1 * (snapshot.tick / 60) ** 2) / 2, 0.005);
      if (count > 190) break;
    }
    assert.equal((await readAll(unread)).length, 8);
    assert.ok(unread.missed > 180);
    await room.world.step();
    const before = count;
    await room.world.step({ ticks: 5 });
    await room.world.get();
    assert.equal(count, before);
  });

  it('describe every kind of the built-in scenes', async (t) => {
    const room = open(t, server.room().url);
    let latest;
    await room.snapshots((snapshot) => (latest = snapshot));
    for (const { name } of (await room.scene.list()).scenes.filter((scene) => scene.name !== 'stress')) {
      const { epoch } = await until(() => latest);
      await room.scene.load({ name, paused: true });
      await until(() => latest.epoch > epoch);
      const kinds = (objects) => [...objects.values()].map(({ id, kind }) => [id, kind]);
      assert.deepEqual(kinds(latest.objects), kinds((await room.world.get()).objects), name);
    }
  });
});
