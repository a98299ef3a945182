// A lesson handed out in copies.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';

import { assertNear, assertRefused, until } from '../support/client.mjs';
import { makeLesson, PLOTTED } from '../support/lesson.mjs';
import { restartable, startServer } from '../support/server.mjs';

const [FORBIDDEN, NOT_FOUND, OVER_LIMIT] = [-32002, -32001, -32003];

const roleIn = async (room) => (await room.call('access.check')).role;
const objectCount = async (room) => (await room.call('world.get')).objects.length;
const savesOf = async (room) =>
  (await room.call('scene.list')).scenes.filter(({ saved }) => saved).map(({ name }) => name);
const BALL = { kind: 'ball', at: [3, 3], radius: 0.2 };

describe('copies of a lesson', () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  test('a copy is the start, paused, with the named saves', async () => {
    const lesson = await makeLesson(server);
    const { hash } = await lesson.host.call('world.get');
    await lesson.host.call('scene.save', { name: 'Part 2' });
    await lesson.host.call('world.step', { ticks: 30 });
    assert.equal((await lesson.host.call('scene.get_start')).differs, false);
    await lesson.host.call('spawn', BALL);
    assert.equal((await lesson.host.call('scene.get_start')).differs, true);

    const copy = await lesson.copyFor('one', { name: 'Group 1' });
    const world = await copy.call('world.get');
    assert.deepEqual([world.hash, world.tick, world.paused], [hash, 0, true]);
    assert.deepEqual(await savesOf(copy), ['Part 2']);
    const { you, access, copy: origin } = await copy.call('room.get');
    assert.deepEqual([you.role, you.name, access], ['edit', 'Group 1', 'private']);
    assert.deepEqual(origin, { lesson: lesson.name, name: 'Group 1' });
    assert.equal('copy' in (await lesson.host.call('room.get')), false);
    await assertRefused(copy.call('copy.create'), FORBIDDEN, new RegExp(lesson.name));
  });

  test('a token gets one copy however often it asks, and another only on request', async () => {
    const lesson = await makeLesson(server);
    const pupil = lesson.as('one');
    assert.deepEqual(await pupil.call('copy.find'), { copies: [] });
    const made = await Promise.all([1, 2, 3, 4].map(() => pupil.call('copy.create', { name: 'First' })));
    for (const each of made) assert.deepEqual(each, made[0]);
    const second = await pupil.call('copy.create', { name: 'Second', another: true });
    assert.deepEqual(await pupil.call('copy.find'), { copies: [made[0], second] });
    assert.deepEqual(await lesson.as('two').call('copy.find'), { copies: [] });

    const tokenless = server.room(lesson.name);
    assert.notEqual((await tokenless.call('copy.create')).room, (await tokenless.call('copy.create')).room);
    assert.deepEqual(await tokenless.call('copy.find'), { copies: [] });
  });

  test('the host lists them with their names and how many pupils are in each', async () => {
    const lesson = await makeLesson(server);
    const named = await lesson.copyFor('one', { name: '<b>=1+1' });
    const unnamed = await lesson.copyFor('two');
    for (const copy of [named, unnamed]) await copy.call('person.set', { name: 'Renamed' });
    for (const client of ['one', 'one', 'stranger', 'teacher']) await server.connect(named, { client });
    await (await server.connect(named)).call('auth', { key: named.edit_key });
    const expected = [
      { room: named.name, name: '<b>=1+1', people: 2 },
      { room: unnamed.name, name: 'Renamed', people: 0 },
    ];
    assert.deepEqual((await lesson.host.call('room.copies')).copies, expected);
    await assertRefused(lesson.as('one').call('room.copies'), FORBIDDEN);
  });

  test('pupils see into each other’s copies only while the host shares them', async () => {
    const lesson = await makeLesson(server);
    const [own, other] = [await lesson.copyFor('one'), await lesson.copyFor('two', { name: 'Two' })];
    const peeking = server.room(other.name, { client: 'one' });
    for (const key of [own.edit_key, lesson.keys.edit_key, lesson.keys.view_key])
      assert.equal(await roleIn(server.room(other.name, { client: 'one', key })), 'none');
    await assertRefused(peeking.call('world.get'), FORBIDDEN, /somebody else's copy/);
    assert.deepEqual(await own.call('copy.peers'), { copies: [] });

    await lesson.host.call('copies.set', { shared: true });
    assert.deepEqual(await own.call('copy.peers'), { copies: [{ room: other.name, name: 'Two' }] });
    assert.equal(await roleIn(peeking), 'view');
    const socket = await server.connect(other, { client: 'one' });
    await socket.call('stream.start');

    await lesson.host.call('copies.set', { shared: false });
    assert.equal(await roleIn(peeking), 'none');
    await socket.notification('room.changed', ({ you }) => you?.role === 'none');
  });

  test('a private lesson gives copies only for a key', async () => {
    const lesson = await makeLesson(server, { access: 'private' });
    await assertRefused(lesson.as('one').call('copy.create'), FORBIDDEN, /private/);
    await server.room(lesson.name, { client: 'one', key: lesson.keys.view_key }).call('copy.create');
  });

  test('whoever is host of the lesson now is host of every copy', async () => {
    const lesson = await makeLesson(server);
    const copy = await lesson.copyFor('one');
    const role = (options) => roleIn(server.room(copy.name, options));
    const oldKey = lesson.keys.host_key;
    assert.deepEqual([await role({ key: oldKey }), await role({ client: 'teacher' })], ['host', 'host']);
    assert.deepEqual((await copy.call('access.check', { keys: [oldKey] })).keys, ['host']);

    const { person } = (await lesson.as('helper').call('room.get')).you;
    await lesson.host.call('room.set_role', { person, role: 'host' });
    assert.equal(await role({ client: 'helper' }), 'host');
    await lesson.host.call('room.set_role', { person, role: 'view' });
    assert.equal(await role({ client: 'helper' }), 'none');

    const thief = await server.connect(copy, { client: 'thief' });
    await thief.call('auth', { key: oldKey });
    const { host_key: newKey } = await lesson.host.call('room.replace_keys');
    assert.deepEqual([await role({ key: oldKey }), await role({ key: newKey })], ['none', 'host']);
    await assertRefused(thief.call('world.get'), FORBIDDEN);

    const inside = server.room(copy.name, { client: 'teacher' });
    const { you } = await inside.call('room.get');
    await assertRefused(inside.call('room.kick', { person: you.person }), FORBIDDEN, /lesson/);
    await inside.call('room.replace_keys');
    assert.deepEqual([await role({ key: copy.edit_key }), await roleIn(copy)], ['none', 'edit']);
  });

  test('a former host keeps nothing in a copy, whatever they did there', async () => {
    const lesson = await makeLesson(server);
    const [first, second] = [await lesson.copyFor('one'), await lesson.copyFor('two')];
    const { person } = (await lesson.as('helper').call('room.get')).you;
    await lesson.host.call('room.set_role', { person, role: 'host' });
    const [inFirst, inSecond] = [first, second].map(({ name }) => server.room(name, { client: 'helper' }));
    const { edit_key: handedOut } = await inFirst.call('room.get_keys');
    const inside = (client, key) => roleIn(server.room(first.name, { client, key }));
    assert.deepEqual(
      [await inside('friend', handedOut), await inside('mate', first.edit_key)],
      ['edit', 'edit'],
    );
    const { host_key: key } = await inSecond.call('room.replace_keys');
    const { you } = await second.call('room.get');
    await assertRefused(inSecond.call('room.set_role', { person: you.person, role: 'host' }), FORBIDDEN);

    await lesson.host.call('room.kick', { person });
    await lesson.host.call('room.replace_keys');
    assert.deepEqual([await roleIn(inFirst), await roleIn(inSecond)], ['none', 'none']);
    assert.deepEqual([await inside('friend', handedOut), await inside('mate')], ['none', 'edit']);
    assert.equal(await roleIn(server.room(second.name, { key })), 'edit');
  });

  test('a maker who was removed does not inherit the copy', async () => {
    const lesson = await makeLesson(server);
    const copy = await lesson.copyFor('one');
    const { person } = (await copy.call('room.get')).you;
    await server.room(copy.name, { client: 'teacher' }).call('room.kick', { person });
    await lesson.host.call('room.delete');
    assert.equal(await roleIn(copy), 'none');
  });

  test('a copy that cannot save its work is left as it is, and the others get the lesson', async () => {
    const lesson = await makeLesson(server);
    const [full, other] = [await lesson.copyFor('one'), await lesson.copyFor('two')];
    for (let i = 0; i < 64; i++) await full.call('scene.save', { name: `Save ${i}` });
    await full.call('spawn', BALL);
    const { sent, failed } = await lesson.host.call('copies.send');
    assert.deepEqual([sent, failed.map(({ room }) => room)], [[other.name], [full.name]]);
    assert.match(failed[0].message, /64 saves/);
    assert.equal(await objectCount(full), 2);
  });

  test('stepping through a moment again and again pushes out no experiment', async () => {
    const copy = await (await makeLesson(server)).copyFor('one');
    await copy.call('world.step', { ticks: 200 });
    for (let i = 0; i < 40; i++) {
      await copy.call('history.seek', { tick: 100 });
      await copy.call('world.step');
    }
    const { runs } = await copy.call('plots.get');
    assert.deepEqual([runs.length, runs[0].series[0].ticks.length, runs.at(-1).run], [30, 201, 41]);
  });

  test('what is locked in the lesson is locked in a copy, but not for the host', async () => {
    const lesson = await makeLesson(server);
    await lesson.host.call('object.set', { id: PLOTTED, locked: true });
    await lesson.host.call('scene.set_start');
    const copy = await lesson.copyFor('one');
    await assertRefused(copy.call('object.remove', { id: PLOTTED }), FORBIDDEN, /locked/);
    await server.room(copy.name, { client: 'teacher' }).call('object.remove', { id: PLOTTED });
  });

  test('copies follow what the lesson lets editors do, unless they have their own choice', async () => {
    const lesson = await makeLesson(server);
    const [follower, exception] = [await lesson.copyFor('one'), await lesson.copyFor('two')];
    await server.room(exception.name, { client: 'teacher' }).call('room.set_editing', { editing: 'all' });
    await lesson.host.call('room.set_editing', { editing: 'play' });
    await assertRefused(follower.call('spawn', BALL), FORBIDDEN);
    await assertRefused(follower.call('room.set_editing', { editing: 'all' }), FORBIDDEN);
    await follower.call('world.step');
    await exception.call('spawn', BALL);
    await server.room(follower.name, { client: 'teacher' }).call('spawn', BALL);
    await lesson.host.call('room.set_editing', { editing: 'all' });
    await follower.call('spawn', BALL);
  });

  test('a corrected lesson replaces each world, and the work stays as a save', async () => {
    const lesson = await makeLesson(server);
    const [busy, idle, left] = await Promise.all(['a', 'b', 'c'].map((client) => lesson.copyFor(client)));
    await busy.call('spawn', BALL);
    await busy.call('world.step', { ticks: 20 });
    const work = await busy.call('world.get', { detail: true });
    const socket = await server.connect(busy, { client: 'a' });
    await socket.call('stream.start');

    await lesson.host.call('world.set', { gravity: 3 });
    await lesson.host.call('scene.set_start');
    const { hash } = await lesson.host.call('world.get');
    const { sent, failed } = await lesson.host.call('copies.send', { rooms: [idle.name, busy.name] });
    assert.deepEqual([sent.sort(), failed], [[busy.name, idle.name].sort(), []]);
    assert.equal((await socket.notification('world.replaced')).from_lesson, true);
    await busy.call('world.reset');
    for (const copy of [busy, idle]) assert.equal((await copy.call('world.get')).hash, hash);
    assert.notEqual((await left.call('world.get')).hash, hash);

    assert.deepEqual([await savesOf(busy), await savesOf(idle)], [['My work 1'], []]);
    await busy.call('scene.load', { name: 'My work 1' });
    assert.deepEqual((await busy.call('world.get', { detail: true })).objects, work.objects);
    await assertRefused(lesson.host.call('copies.send', { rooms: ['main'] }), NOT_FOUND, /not a copy/);
  });

  test('a save that a pupil wrote over is never lost to the lesson’s', async () => {
    const lesson = await makeLesson(server);
    for (const name of ['Kept', 'Mended', 'Untouched']) await lesson.host.call('scene.save', { name });
    const copy = await lesson.copyFor('one');
    await copy.call('spawn', BALL);
    for (const name of ['Kept', 'Mended']) await copy.call('scene.save', { name });
    for (const y of [5, 6]) await lesson.host.call('spawn', { ...BALL, at: [3, y] });
    for (const name of ['Mended', 'Untouched', 'New']) await lesson.host.call('scene.save', { name });
    await lesson.host.call('copies.send');

    const counts = {};
    for (const name of await savesOf(copy)) {
      await copy.call('scene.load', { name });
      counts[name] = await objectCount(copy);
    }
    assert.deepEqual(counts, { Kept: 2, Mended: 3, 'My save 1': 2, 'My work 1': 2, New: 3, Untouched: 3 });
  });

  test('the host deletes copies, and their pupils may begin anew', async () => {
    const lesson = await makeLesson(server);
    const [first, second] = [await lesson.copyFor('one'), await lesson.copyFor('two')];
    const third = await lesson.copyFor('three');
    const socket = await server.connect(first, { client: 'one' });
    await assertRefused(first.call('room.delete'), FORBIDDEN);
    const result = await lesson.host.call('copies.delete', { rooms: [first.name] });
    assert.deepEqual(result, { deleted: [first.name], failed: [] });
    assert.equal(await socket.closed, 4004);
    await server.room(second.name, { key: lesson.keys.host_key }).call('room.delete');
    assert.deepEqual(await lesson.listed(), [third.name]);

    const anew = await lesson.copyFor('one');
    assert.notEqual(anew.name, first.name);
    assert.deepEqual((await lesson.host.call('copies.delete')).deleted, [third.name, anew.name]);
    assert.deepEqual(await lesson.listed(), []);
  });

  test('a lesson without a host gives its visitor a room to host, and stays free', async () => {
    const lesson = server.room(undefined, { client: 'one' });
    const { room, host_key: key } = await lesson.call('copy.create');
    const roles = [{ key }, { client: 'one' }, {}].map((options) => roleIn(server.room(room, options)));
    assert.deepEqual(await Promise.all(roles), ['host', 'host', 'none']);
    await lesson.call('room.create', { access: 'watch' });
    assert.deepEqual((await lesson.call('room.copies')).copies, []);
  });

  test('a lesson has at most 200 copies, and the longest name leaves theirs a name', async () => {
    const lesson = await makeLesson(server, { name: 'x'.repeat(64) });
    for (let i = 0; i < 200; i++) await lesson.as(`pupil-${i}`).call('copy.create');
    await assertRefused(lesson.as('late').call('copy.create'), OVER_LIMIT, /200 copies/);
    assert.equal(await roleIn(await lesson.copyFor('pupil-7')), 'edit');
    assert.equal(new Set(await lesson.listed()).size, 200);
  });

  test('a copy records the lesson’s plots and its pupils’, run by run', async () => {
    const lesson = await makeLesson(server);
    const copy = await lesson.copyFor('one');
    const follow = async (client, quantity) =>
      (await server.connect(copy, { client })).call('subscribe', { quantities: [{ quantity, id: PLOTTED }] });
    await follow('teacher', 'x');
    await follow('one', 'y');
    const record = [{ quantity: 'y', id: PLOTTED }];
    const { rows } = (await copy.call('world.step', { ticks: 20, record, from_start: true })).series;
    await copy.call('world.reset');
    await follow('one', 'vy');
    await copy.call('world.step', { ticks: 6 });

    const { runs } = await server.room(copy.name, { client: 'teacher' }).call('plots.get');
    const columns = runs.map(({ run, series }) => [run, ...series.map(({ column }) => column)]);
    assert.deepEqual(columns, [
      [1, 'Stone y'],
      [2, 'Stone y', 'Stone vy'],
    ]);
    const [{ ticks, values, name, quantity }] = runs[0].series;
    assert.deepEqual([name, quantity, ticks], ['Stone', record[0], rows.map(([tick]) => tick)]);
    rows.forEach(([, , y], i) => assertNear(values[i], y, 1e-6));
    assertNear(runs[1].series[1].values.at(-1), -0.981, 1e-4);
    assert.deepEqual(await lesson.host.call('plots.get'), { runs: [] });
  });

  test('a long run is thinned evenly, and a short one before it stays whole', async () => {
    const copy = await (await makeLesson(server)).copyFor('one');
    await copy.call('world.step', { ticks: 100 });
    await copy.call('world.reset');
    for (let i = 0; i < 4; i++) await copy.call('world.step', { ticks: 30_000 });
    const [short, long] = (await copy.call('plots.get')).runs.map(({ series }) => series[0].ticks);
    assert.equal(short.length, 101);
    assert.equal(long.length, 60_001);
    assert.ok(long.every((tick, i) => tick === 2 * i));
  });
});

for (const signal of ['SIGTERM', 'SIGKILL']) {
  test(`a class is as it was after ${signal}`, async (t) => {
    const host = await restartable(t);
    const lesson = await makeLesson(host);
    await lesson.host.call('room.set_editing', { editing: 'play' });
    const copy = await lesson.copyFor('one', { name: 'Group 1' });
    await copy.call('world.step', { ticks: 10 });
    await host.restart(signal);

    // The copy opens first, and brings its lesson.
    const again = host.room(copy.name, { client: 'one' });
    const { editing, you } = await again.call('room.get');
    assert.deepEqual([editing, you.role], ['play', 'edit']);
    assert.equal(await roleIn(host.room(copy.name, { key: lesson.keys.host_key })), 'host');
    const { room, name, edit_key: key } = await lesson.as('one').call('copy.create');
    assert.deepEqual([room, name, key], [copy.name, 'Group 1', copy.edit_key]);
    if (signal === 'SIGKILL') return;
    await again.call('world.step', { ticks: 5 });
    const { runs } = await again.call('plots.get');
    assert.deepEqual([runs.length, runs[0].series[0].ticks.length], [1, 16]);
  });
}

test('a run does not go on in another world that has its tick', async (t) => {
  const host = await restartable(t);
  const copy = await (await makeLesson(host)).copyFor('one');
  await copy.call('world.step', { ticks: 30 });
  await copy.call('scene.save', { name: 'Half a second' });
  await copy.call('scene.load', { name: 'Half a second' });
  await host.restart();
  const again = host.room(copy.name, { client: 'one' });
  await again.call('world.step');
  const { runs } = await again.call('plots.get');
  assert.deepEqual(
    runs.map(({ series }) => series[0].ticks.length),
    [31, 2],
  );
});

test('a deleted lesson leaves each copy to its maker, and its name gives no hold on them', async (t) => {
  const host = await restartable(t);
  const lesson = await makeLesson(host);
  const copy = await lesson.copyFor('one');
  await host.server.connect(copy, { client: 'one' });
  await lesson.host.call('room.delete');
  assert.equal(await roleIn(copy), 'host');

  const usurper = await makeLesson(host, { name: lesson.name });
  await usurper.copyFor('two');
  await host.restart();
  const roles = [{ client: 'one' }, { client: 'teacher' }, { key: usurper.keys.host_key }];
  const found = await Promise.all(roles.map((options) => roleIn(host.room(copy.name, options))));
  assert.deepEqual(found, ['host', 'none', 'none']);
});

test('a copy that is left running is paused when it is unloaded, and frees its lesson', async (t) => {
  const server = await startServer({ args: ['--room-idle', '1', '--admin-key', 'the-admin-key'] });
  t.after(() => server.stop());
  const lesson = await makeLesson(server);
  const copy = await lesson.copyFor('one');
  await copy.call('world.resume');
  const admin = server.room('main', { key: 'the-admin-key' });
  const loaded = async () => (await admin.call('room.list')).rooms.filter((room) => room.loaded);
  await until(async () => (await loaded()).length === 1);
  const { paused, tick } = await copy.call('world.get');
  assert.ok(paused && tick > 0);
  assert.equal((await copy.call('plots.get')).runs[0].series[0].ticks.at(-1), tick);
});

test('a copy that has expired leaves the list', async (t) => {
  const server = await startServer({ args: ['--room-expiry-days', `${2 / 86_400}`] });
  t.after(() => server.stop());
  const lesson = await makeLesson(server);
  await lesson.copyFor('one');
  await until(async () => (await lesson.listed()).length === 0);
  assert.deepEqual(await lesson.as('one').call('copy.find'), { copies: [] });
});

test('a server on which only the admin makes rooms makes no copies for others', async (t) => {
  const server = await startServer({ args: ['--restrict-rooms', '--admin-key', 'the-admin-key'] });
  t.after(() => server.stop());
  await assertRefused(server.room('main').call('copy.create'), FORBIDDEN, /only the admin/);
});

test('pupils and a host at work together, on a server that has to unload rooms for them', async (t) => {
  const server = await startServer({ args: ['--max-rooms', '8'] });
  t.after(() => server.stop());
  const lesson = await makeLesson(server);
  const tokens = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j'];
  // A room may go, or find no place, under any call. It must never fail in another way, or hang.
  const mayBeRefused = (call) =>
    call.catch((error) => assert.ok([NOT_FOUND, OVER_LIMIT, -32004].includes(error.code), error.message));
  const work = async (client) => {
    const copy = await lesson.copyFor(client);
    await copy.call('spawn', BALL);
    await copy.call('world.step', { ticks: 5 });
  };
  for (let round = 0; round < 12; round++) {
    const method = ['copies.send', 'room.copies', 'copies.delete', 'room.replace_keys'][round % 4];
    await Promise.all([...tokens.map(work), lesson.host.call(method)].map(mayBeRefused));
  }

  const own = [];
  for (const client of tokens) own.push((await lesson.copyFor(client)).name);
  assert.deepEqual((await lesson.listed()).sort(), own.sort());
  for (const room of own) assert.equal(await roleIn(server.room(room, { client: 'teacher' })), 'host');
});
