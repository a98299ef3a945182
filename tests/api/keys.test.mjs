import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { assertRefused } from '../support/client.mjs';
import { root, scratchFolder, startServer } from '../support/server.mjs';

const ADMIN = 'the-admin-key-of-this-test';
const [NOT_FOUND, OVER_LIMIT] = [-32001, -32003];

let server;
before(async () => (server = await startServer({ args: ['--admin-key', ADMIN] })));
after(() => server.stop());

async function hostedRoom(access) {
  const room = server.room();
  const keys = await room.call('room.create', { access });
  return { room, keys, host: server.room(room.name, { key: keys.host_key }) };
}

const kindsOf = async (room, keys) => (await room.call('access.check', { keys: Object.values(keys) })).keys;

async function visitor(room, client, key) {
  const caller = server.room(room.name, { client, key });
  return Object.assign(caller, { person: (await caller.call('room.get')).you.person });
}

test('access.check says what each key is without using it, and why a caller is shut out', async () => {
  const { room, keys, host } = await hostedRoom('private');
  const stranger = server.room(room.name, { client: 'stranger' });
  assert.deepEqual(await stranger.call('access.check', { keys: [...Object.values(keys), ADMIN, 'no', ''] }), {
    role: 'none',
    keys: ['host', 'edit', 'view', 'admin', 'none', 'none'],
    reason: 'private',
  });
  assert.equal((await stranger.call('access.check')).role, 'none');
  await kindsOf(room, Array(16).fill('key'));
  await assertRefused(kindsOf(room, Array(17).fill('key')), -32602);

  const pupil = await visitor(room, 'pupil', keys.view_key);
  assert.deepEqual(await pupil.call('access.check'), { role: 'view', keys: [] });
  await host.call('room.kick', { person: pupil.person });
  assert.equal((await pupil.call('access.check')).reason, 'removed');
});

test('the host key gives the same edit and view keys on every device', async () => {
  const { room, keys, host } = await hostedRoom('private');
  const expected = { edit_key: keys.edit_key, view_key: keys.view_key };
  assert.deepEqual(await host.call('room.get_keys'), expected);
  const socket = await server.connect(room, { client: 'phone' });
  await socket.call('auth', { key: keys.host_key });
  assert.deepEqual(await socket.call('room.get_keys'), expected);

  await socket.call('stream.start');
  const { edit_key, view_key } = await socket.call('room.replace_keys');
  await socket.notification('keys.changed');
  assert.deepEqual(await socket.call('room.get_keys'), { edit_key, view_key });
  await assertRefused(server.room(undefined, { key: ADMIN }).call('room.get_keys'), NOT_FOUND);
});

test('a promoted host gets keys of their own, which end with the others', async () => {
  const { room, keys, host } = await hostedRoom('private');
  const deputy = await visitor(room, 'deputy', keys.view_key);
  await host.call('room.set_role', { person: deputy.person, role: 'host' });
  const first = await deputy.call('room.get_keys');
  assert.deepEqual(await deputy.call('room.get_keys'), first);
  assert.deepEqual(await kindsOf(room, first), ['edit', 'view']);
  assert.deepEqual(await kindsOf(room, keys), ['host', 'edit', 'view']);

  await host.call('room.replace_keys');
  const second = await deputy.call('room.get_keys');
  assert.deepEqual(await kindsOf(room, first), ['none', 'none']);
  assert.deepEqual(await kindsOf(room, second), ['edit', 'view']);
});

test('a room takes 100 further pairs of keys, and ends none to take more', async () => {
  const { room, host } = await hostedRoom('watch');
  const admin = server.room(room.name, { key: ADMIN });
  const first = await admin.call('room.get_keys');
  for (let pairs = 1; pairs < 100; pairs++) await admin.call('room.get_keys');
  await assertRefused(admin.call('room.get_keys'), OVER_LIMIT, /100/);
  assert.deepEqual(await kindsOf(room, first), ['edit', 'view']);
  await host.call('room.get_keys');
  await host.call('room.replace_keys');
  await admin.call('room.get_keys');
});

test('a room from format 1 gives keys beside its own; they outlast a crash and are not stored', async () => {
  const fixture = (name) => join(root, 'tests/api/version-1', name);
  const old = JSON.parse(readFileSync(fixture('keys.json'), 'utf8'));
  const dataDir = scratchFolder();
  copyFileSync(fixture('weft.db'), join(dataDir, 'weft.db'));
  const first = await startServer({ dataDir, args: ['--log-level', 'debug'] });
  const keys = await first.room('checkpointed', { key: old.host_key }).call('room.get_keys');
  await first.stop('SIGKILL');
  const files = readdirSync(dataDir).map((name) => readFileSync(join(dataDir, name), 'latin1'));
  for (const key of Object.values(keys)) assert.ok(![...files, first.log].some((text) => text.includes(key)));

  const second = await startServer({ dataDir });
  const room = second.room('checkpointed', { key: old.host_key });
  assert.deepEqual(await kindsOf(room, keys), ['edit', 'view']);
  assert.deepEqual(await kindsOf(room, old), ['host', 'edit', 'view']);
  assert.deepEqual(await room.call('room.get_keys'), keys);
  await second.stop();
});

test('a removed person is listed, and is let back in with what their key gives, or to look', async () => {
  const { room, keys, host } = await hostedRoom('private');
  const { person } = await visitor(room, 'editor', keys.edit_key);
  const roles = async (by) =>
    (await by.call('room.get_roles')).people.map((each) => [each.person, each.role]);
  await host.call('room.kick', { person });
  assert.deepEqual(await roles(host), [[person, 'none']]);
  assert.equal((await host.call('room.readmit', { person })).role, 'edit');
  assert.deepEqual(await roles(host), []);

  await host.call('room.kick', { person });
  const newHost = server.room(room.name, { key: (await host.call('room.replace_keys')).host_key });
  assert.equal((await newHost.call('room.readmit', { person })).role, 'view');
  await newHost.call('room.set_role', { person, role: 'host' });
  assert.equal((await newHost.call('room.readmit', { person })).role, 'host', 'it changes only the removed');
  assert.deepEqual(await roles(newHost), [[person, 'host']]);
});

test('a held moment is forked as it was, after edits, steps and a load', async () => {
  const room = server.room();
  const socket = await server.connect(room);
  await room.call('scene.load', { name: 'projectile', paused: true });
  await assertRefused(socket.call('room.fork', { to: 'unheld', held: true }), NOT_FOUND);
  await assertRefused(room.call('room.hold'), -32600);
  await room.call('world.step', { ticks: 7 });
  const { hash } = await room.call('world.get');
  await room.call('world.step', { ticks: 5 });
  assert.deepEqual(await socket.call('room.hold', { tick: 7 }), { tick: 7 });
  await room.call('scene.load', { name: 'cloth' });

  await assertRefused(socket.call('room.fork', { to: 'main', held: true }), -32005);
  await assertRefused(socket.call('room.fork', { to: 'both', held: true, tick: 7 }), -32602);
  await socket.call('room.fork', { to: 'held', held: true });
  const fork = server.room('held');
  assert.equal((await fork.call('world.get')).hash, hash);
  await fork.call('world.reset');
  assert.equal((await fork.call('room.get')).scene, 'projectile');
});

test('over the budget for held moments, the newest is kept and others give way', async () => {
  const room = server.room();
  const objects = [{ kind: 'cloth', from: [-4, 8], to: [4, 1], columns: 200, rows: 200 }];
  await room.call('scene.load', { scene: { format: 'weft-scene', version: 1, objects }, paused: true });
  const sockets = [];
  for (let count = 0; count < 20; count++) {
    sockets.push(await server.connect(room));
    await sockets.at(-1).call('room.hold');
  }
  await assertRefused(sockets.at(-2).call('room.fork', { to: 'gave-way', held: true }), NOT_FOUND);
  await sockets.at(-1).call('room.fork', { to: 'newest', held: true });
});
