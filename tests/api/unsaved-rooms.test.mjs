// Rooms whose saving is switched off.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';

import { ADMIN, cappedServer, clothLoad, limitFiles, OVER_LIMIT, tally } from '../support/budgets.mjs';
import { assertRefused, until } from '../support/client.mjs';
import { makeLesson } from '../support/lesson.mjs';
import { restartable } from '../support/server.mjs';

const [FORBIDDEN, UNAVAILABLE, ALREADY_EXISTS] = [-32002, -32004, -32005];
const BALL = { kind: 'ball', at: [0, 5] };

const setSaving = (room, saving) => room.call('room.set_saving', { saving });
const storageOf = async (room) => (await room.call('room.get')).storage;

/** The world's hash, with the names of the named and the automatic saves. */
async function contentOf(room) {
  const { scenes } = await room.call('scene.list');
  const saves = scenes.filter(({ saved, automatic }) => saved || automatic).map(({ name }) => name);
  return { hash: (await room.call('world.get')).hash, saves };
}

async function build(room) {
  await room.call('scene.load', { name: 'empty', paused: true });
  await room.call('spawn', { ...BALL, id: 1 });
  for (const name of ['kept', 'dropped', 'replaced']) await room.call('scene.save', { name });
}

/** Changes each thing that a room stores: its world, its start and both kinds of save. */
async function changeAll(room) {
  await room.call('scene.delete', { name: 'dropped' });
  await room.call('scene.delete', { name: 'automatic-1' });
  await room.call('scene.load', { name: 'empty', paused: true });
  await room.call('spawn', { ...BALL, id: 2 });
  await room.call('scene.set_start');
  await room.call('object.push', { id: 2, impulse: [1, 0] });
  await room.call('world.step', { ticks: 400 });
  for (const name of ['new', 'replaced']) await room.call('scene.save', { name });
}

function recordsIn(dataDir) {
  const script =
    'import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute("SELECT room, name, hex(data) FROM records"))';
  return execFileSync('python3', ['-c', script, join(dataDir, 'weft.db')], { encoding: 'utf8' }).trim();
}

for (const signal of ['SIGKILL', 'SIGTERM']) {
  test(`after ${signal} a room is as it was when saving was switched off`, async (t) => {
    const host = await restartable(t);
    await build(host.room('a'));
    const before = await contentOf(host.room('a'));
    await host.restart('SIGTERM');
    const records = recordsIn(host.dataDir);

    for (const name of ['a', 'never-stored']) {
      assert.deepEqual(await setSaving(host.room(name), false), { saving: false });
      assert.equal(await storageOf(host.room(name)), 'off');
    }
    await changeAll(host.room('a'));
    await build(host.room('never-stored'));
    await host.restart(signal, () => assert.equal(recordsIn(host.dataDir), records));
    assert.deepEqual(await contentOf(host.room('a')), before);
    assert.equal(await storageOf(host.room('a')), 'ok');
  });
}

for (const wasStored of [true, false]) {
  test(`switching on stores all of a room that was ${wasStored ? 'stored' : 'never stored'}`, async (t) => {
    const host = await restartable(t);
    if (!wasStored) await setSaving(host.room('a'), false);
    await build(host.room('a'));
    await setSaving(host.room('a'), false);
    await changeAll(host.room('a'));
    const changed = await contentOf(host.room('a'));
    assert.deepEqual(changed.saves, ['kept', 'new', 'replaced', 'automatic-2']);
    assert.deepEqual(await setSaving(host.room('a'), true), { saving: true });

    await host.restart('SIGKILL');
    assert.deepEqual(await contentOf(host.room('a')), changed);
    await host.room('a').call('world.reset');
    assert.deepEqual((await host.room('a').call('object.get', { id: 2 })).now.at, BALL.at);
    assert.equal((await host.room('a').call('scene.load', { name: 'replaced' })).tick, 400);
  });
}

test('only the host switches, and changes of access and deletion outlast a crash', async (t) => {
  const host = await restartable(t);
  const old = await host.room('a').call('room.create', { access: 'open' });
  await build(host.room('a'));
  const before = await contentOf(host.room('a'));
  await assertRefused(setSaving(host.room('a'), false), FORBIDDEN, /needs the role host/);
  const owner = host.room('a', { key: old.host_key });
  await setSaving(owner, false);
  await changeAll(owner);
  await owner.call('room.set_access', { access: 'private' });
  const { host_key: key } = await owner.call('room.replace_keys');

  await host.restart('SIGKILL');
  await assertRefused(host.room('a', { key: old.host_key }).call('world.get'), FORBIDDEN);
  assert.deepEqual(await contentOf(host.room('a', { key })), before);
  await setSaving(host.room('a', { key }), false);
  await host.room('a', { key }).call('room.delete');
  await host.restart('SIGKILL', () => assert.equal(recordsIn(host.dataDir), ''));
});

test("an unsaved room is somebody's, and a host does not get it stored", async (t) => {
  const host = await restartable(t);
  await setSaving(host.room('a'), false);
  await assertRefused(host.room('b').call('room.fork', { to: 'a' }), ALREADY_EXISTS, /saving off/);
  await host.room('a').call('spawn', BALL);
  await assertRefused(host.room('a').call('room.create', { access: 'open' }), ALREADY_EXISTS, /edited/);

  await setSaving(host.room('c'), false);
  await host.room('c').call('room.create', { access: 'private' });
  await assertRefused(host.room('c').call('world.get'), FORBIDDEN);
  await host.restart('SIGTERM', () => assert.equal(recordsIn(host.dataDir), ''));
});

test('viewers are told, and a class is always saved', async (t) => {
  const server = await cappedServer(t);
  const lesson = await makeLesson(server);
  const viewer = await server.connect(lesson.name);
  await viewer.call('stream.start');
  await setSaving(lesson.host, false);
  await viewer.notification('room.changed', ({ storage }) => storage === 'off');
  await assertRefused(lesson.copyFor('one'), FORBIDDEN, /not being saved/);
  await setSaving(lesson.host, true);
  const copy = await lesson.copyFor('one');
  for (const { name } of [lesson, copy])
    await assertRefused(setSaving(server.room(name, { key: ADMIN }), false), FORBIDDEN, /always saved/);
});

test('a room works on while the store is down, and is stored once it is back', async (t) => {
  const host = await restartable(t);
  const room = host.room('a');
  await build(room);
  limitFiles(host.server, 0);
  await assertRefused(room.call('spawn', BALL), UNAVAILABLE, /unknown/);
  await assertRefused(room.call('spawn', BALL), UNAVAILABLE, /nothing was changed/);
  await setSaving(room, false);
  await changeAll(room);
  await assertRefused(setSaving(room, true), UNAVAILABLE, /nothing was changed/);
  assert.equal(await storageOf(room), 'off');

  limitFiles(host.server, 'unlimited');
  await until(() => setSaving(room, true).catch(() => false));
  const changed = await contentOf(room);
  await host.restart('SIGKILL');
  assert.deepEqual(await contentOf(host.room('a')), changed);
});

test('a full disk refuses nothing but switching on', async (t) => {
  const host = await restartable(t);
  await host.room('large').call('scene.load', clothLoad(250));
  // Crumpled, it compresses badly.
  await host.room('large').call('world.set', { gust: 30 });
  await host.room('large').call('world.step', { ticks: 20 });
  await host.server.stop();

  const room = (await cappedServer(t, { 'disk-mb': 1 }, host.dataDir)).room('a');
  await assertRefused(room.call('spawn', BALL), OVER_LIMIT, /--disk-mb/);
  await setSaving(room, false);
  await build(room);
  await room.call('spawn', { kind: 'emitter', at: [0, 5], rate: 5000 });
  await changeAll(room);
  await assertRefused(setSaving(room, true), OVER_LIMIT, /--disk-mb/);
  assert.equal(await storageOf(room), 'off');
});

test('it outlasts the idle time, and is the last to make way for other rooms', async (t) => {
  const server = await cappedServer(t, { 'room-idle': 1, 'max-rooms': 3 });
  const admin = await server.connect('main', { headers: { authorization: `Bearer ${ADMIN}` } });
  const loaded = async () =>
    (await admin.call('room.list')).rooms.filter((room) => room.loaded).map(({ room }) => room);
  await setSaving(server.room('unsaved'), false);
  await build(server.room('unsaved'));
  await build(server.room('stored'));
  await until(async () => !(await loaded()).includes('stored'));
  for (const name of ['stored', 'third']) await server.room(name).call('world.get');
  assert.deepEqual(await loaded(), ['main', 'third', 'unsaved']);

  for (const name of ['third', 'fourth']) await server.connect(name);
  assert.deepEqual(await loaded(), ['fourth', 'main', 'third']);
});

test('a caller may send five times as many commands', async (t) => {
  const room = (await cappedServer(t, { 'max-commands': 2 })).room();
  await setSaving(room, false);
  const calls = Array.from({ length: 100 }, (_, id) => ({ jsonrpc: '2.0', id, method: 'history.get' }));
  const replies = await room.post(JSON.stringify(calls));
  assert.deepEqual(tally(replies.slice(0, 44)), { ok: 44 });
  assert.equal(replies.at(-1).error.code, OVER_LIMIT);
});
