import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';

import { assertRefused, until } from '../support/client.mjs';
import { batchOf, emptyRoom } from '../support/raw.mjs';
import { startServer } from '../support/server.mjs';

const ADMIN = 'the-admin-key-of-this-test';
const FORBIDDEN = -32002;
const ROLES = ['none', 'view', 'edit', 'host'];
const ball = { kind: 'ball', at: [0, 4], radius: 0.2 };

// Written out, and not read from the server, so that a new method fails here until someone decides its role.
const LEAST_ROLE = {
  none: 'access.check auth ping room.create',
  view: `copy.create copy.find copy.peers plots.get scene.get_start
    cursor.move formula.check history.get object.copy object.forces object.get outline.stroke
    person.set room.fork room.get room.hold scene.export
    scene.list rpc.discover share.qr stream.ack stream.start stream.stop subscribe unsubscribe world.get world.query`,
  edit: `drag grab history.seek keyboard.set object.paste object.push object.rebuild object.remove object.set
    object.transform pin redo release scene.delete scene.load scene.parse
    room.set_saving scene.save scene.set scene.set_start spawn tear undo water.erase world.pause world.reset world.resume world.set world.set_speed
    world.step`,
  host: `copies.delete copies.send copies.set room.copies room.set_editing
    room.delete room.get_keys room.get_roles room.kick room.list room.readmit room.replace_keys room.set_access
    room.set_role`,
};

describe('access', () => {
  let server;
  before(async () => (server = await startServer({ args: ['--admin-key', ADMIN] })));
  after(() => server.stop());

  async function hostedRoom(access, on = server) {
    const guest = on.room();
    const keys = await guest.call('room.create', { access });
    return { guest, keys, host: on.room(guest.name, { key: keys.host_key }) };
  }

  async function joinAs(room, client, key) {
    const socket = await server.connect(room, { client });
    if (key) await socket.call('auth', { key });
    await socket.call('stream.start');
    return Object.assign(socket, { person: (await socket.call('room.get')).you.person });
  }

  /** Each caller of a room with this access, as `[key, role]`. */
  function callers(access, keys) {
    const keyless = { open: 'edit', watch: 'view', private: 'none' }[access];
    return [
      [undefined, keyless],
      ['a-wrong-key', keyless],
      [keys.view_key, access === 'open' ? 'edit' : 'view'],
      [keys.edit_key, 'edit'],
      [keys.host_key, 'host'],
      [ADMIN, 'host'],
    ];
  }

  for (const access of ['open', 'watch', 'private']) {
    test(`every method of the table against every caller, access ${access}`, async () => {
      const { guest, keys, host } = await hostedRoom(access);
      const needs = new Map(
        ROLES.flatMap((role) => LEAST_ROLE[role].split(/\s+/).map((name) => [name, role])),
      );
      const methods = (await host.call('rpc.discover')).methods.map(({ name }) => name);
      assert.deepEqual([...methods].sort(), [...needs.keys()].sort());

      for (const [key, role] of callers(access, keys)) {
        const socket = await server.connect(guest, {
          headers: key ? { authorization: `Bearer ${key}` } : {},
        });
        for (const method of methods) {
          // A caller who may use the method gets as far as its params, and changes nothing.
          const code = ROLES.indexOf(role) >= ROLES.indexOf(needs.get(method)) ? -32602 : FORBIDDEN;
          await assertRefused(server.room(guest.name, { key }).call(method, { no_such_field: 1 }), code);
          await assertRefused(socket.call(method, { no_such_field: 1 }), code);
        }
      }
    });

    test(`every route against every caller, access ${access}`, async () => {
      const { guest, keys } = await hostedRoom(access);
      const scene = { method: 'PUT', body: '{"format":"weft-scene","version":1,"objects":[]}' };
      const routes = [
        ['', 'none'],
        ['state', 'view'],
        ['scene', 'view'],
        ['recording', 'view'],
        ['scene', 'edit', scene],
      ];
      for (const [key, role] of callers(access, keys)) {
        for (const [route, needed, options] of routes) {
          const response = await server.room(guest.name, { key }).fetch(route, options);
          await response.arrayBuffer();
          assert.equal(
            response.status,
            ROLES.indexOf(role) >= ROLES.indexOf(needed) ? 200 : 403,
            `${role} ${route}`,
          );
        }
      }
    });
  }

  test('room.create takes no room that is somebody’s, but for the admin', async () => {
    const hosted = await hostedRoom('private');
    for (const room of [server.room('main'), hosted.guest, await emptyRoom(server)]) {
      await assertRefused(room.call('room.create', { access: 'open' }), -32005);
      await assertRefused(server.room().call('room.fork', { to: room.name }), -32005);
    }
    await server.room(hosted.guest.name, { key: ADMIN }).call('room.create', { access: 'private' });
    await assertRefused(hosted.host.call('world.get'), FORBIDDEN, /not one of this room's/);
  });

  test('a room that was only looked at and dragged can be claimed', async () => {
    const socket = await server.connect(server.room());
    await socket.call('person.set', { name: 'First' });
    await socket.call('grab', { at: [0, 4], radius: 20 });
    await socket.call('room.create', { access: 'private' });
    assert.equal((await socket.call('room.get')).you.role, 'host');
  });

  test('a role stays with a token, and without one only with its socket or request', async () => {
    const { guest, keys } = await hostedRoom('private');
    const first = await joinAs(guest, 'token', keys.host_key);
    assert.deepEqual(await first.call('auth', { key: keys.view_key }), { role: 'host' });
    await assertRefused(first.call('auth', { key: 'wrong' }), FORBIDDEN);
    await first.close();
    assert.equal((await joinAs(guest, 'token')).person, first.person);

    await joinAs(guest, undefined, keys.edit_key);
    const [, read] = await guest.post(batchOf([['auth', { key: keys.view_key }], ['world.get']]));
    assert.ok(read.result);
    await assertRefused(guest.call('world.get'), FORBIDDEN, /private/);
    await assertRefused((await server.connect(guest)).call('world.get'), FORBIDDEN);
  });

  test('of thirty watchers, only the one whom the host promotes may edit', async () => {
    const { guest, host } = await hostedRoom('watch');
    const pupils = await Promise.all(Array.from({ length: 30 }, (_, n) => joinAs(guest, `pupil-${n}`)));
    for (const pupil of pupils) await assertRefused(pupil.call('spawn', ball), FORBIDDEN, /only watch/);
    assert.equal((await host.call('room.get')).people.length, 30);

    const [chosen, other] = pupils;
    await host.call('room.set_role', { person: chosen.person, role: 'edit' });
    await chosen.notification('room.changed', ({ you }) => you?.role === 'edit');
    await chosen.call('grab', await chosen.call('spawn', ball));
    await assertRefused(other.call('spawn', ball), FORBIDDEN);

    await host.call('room.set_role', { person: chosen.person, role: 'view' });
    await until(async () => (await host.call('world.get')).counts.grabs === 0);
    await assertRefused(chosen.call('spawn', ball), FORBIDDEN);
  });

  test('someone who is shut out hears nothing more', async () => {
    const { guest, host } = await hostedRoom('watch');
    await host.call('world.pause');
    const watcher = await joinAs(guest, 'watcher');
    await watcher.call('subscribe', { quantities: [{ quantity: 'energy' }] });
    await host.call('room.set_access', { access: 'private' });
    await watcher.notification('room.changed', ({ you }) => you?.role === 'none');

    const heard = () => [watcher.frames.length, watcher.notifications.length];
    const before = heard();
    const events = [{ conditions: [{ variable: 't', operator: '>', value: 0 }], actions: [] }];
    await host.call('spawn', { p0_fis: [0, 1, 0], events });
    await host.call('world.set', { gravity: 1 });
    await host.call('world.step', { ticks: 20 });
    await assertRefused(watcher.call('world.get'), FORBIDDEN);
    assert.deepEqual(heard(), before);
  });

  test('a removed person is disconnected, and their token is refused', async () => {
    const { guest, keys, host } = await hostedRoom('open');
    const nuisance = await joinAs(guest, 'nuisance', keys.edit_key);
    await host.call('room.kick', { person: nuisance.person });
    assert.equal(await nuisance.closed, 4003);
    await assertRefused(joinAs(guest, 'nuisance', keys.edit_key), FORBIDDEN, /removed/);
    await assertRefused(host.call('room.kick', { person: 999 }), -32001);
    const { person } = await joinAs(guest, 'owner', keys.host_key);
    await assertRefused(host.call('room.kick', { person }), FORBIDDEN, /host key/);
  });

  test('new keys end what the old ones gave, also on open sockets', async () => {
    const { guest, keys, host } = await hostedRoom('private');
    const editors = [
      await joinAs(guest, 'editor', keys.edit_key),
      await joinAs(guest, undefined, keys.edit_key),
    ];
    const owner = await joinAs(guest, 'owner', keys.host_key);
    const fresh = await owner.call('room.replace_keys');
    for (const caller of [...editors, host]) await assertRefused(caller.call('world.get'), FORBIDDEN);
    assert.equal((await owner.call('room.get')).you.role, 'host');
    assert.deepEqual(await editors[0].call('auth', { key: fresh.edit_key }), { role: 'edit' });
  });

  test('a fork has keys of its own, unless it is open and hostless', async () => {
    const open = await emptyRoom(server);
    assert.deepEqual(await open.call('room.fork', { to: 'Plain-Fork' }), { room: 'plain-fork' });
    assert.ok((await open.call('room.fork', { to: 'watched-fork', access: 'watch' })).host_key);
    await assertRefused(open.call('room.fork', { to: 'no/name' }), -32602, /to is/);

    const { keys, host } = await hostedRoom('private');
    await host.call('world.step', { ticks: 5 });
    const fork = await server
      .room(host.name, { key: keys.view_key })
      .call('room.fork', { to: 'private-fork' });
    await assertRefused(server.room(fork.room, { key: keys.host_key }).call('world.get'), FORBIDDEN);
    const copy = await server.room(fork.room, { key: fork.view_key }).call('world.get');
    assert.deepEqual([copy.hash, copy.paused], [(await host.call('world.get')).hash, true]);
  });

  test('keys and roles outlast a crash, and no secret is stored, logged or shown', async () => {
    const args = ['--admin-key', ADMIN, '--log-level', 'debug'];
    const first = await startServer({ args });
    const { guest, keys, host } = await hostedRoom('watch', first);
    const client = 'a-secret-token';
    const pupil = await first.connect(guest, { client });
    const { person } = await pupil.call('person.set', { name: '<b>Pupil</b>' });
    await host.call('room.set_role', { person, role: 'edit' });
    const shown = JSON.stringify(await first.room(guest.name, { key: ADMIN }).call('room.get'));
    await first.stop('SIGKILL');

    const files = readdirSync(first.dataDir).map((name) => readFileSync(join(first.dataDir, name), 'latin1'));
    for (const secret of [...Object.values(keys), client, ADMIN]) {
      for (const text of [...files, first.log, shown]) assert.ok(!text.includes(secret));
    }

    const second = await startServer({ dataDir: first.dataDir });
    const { you } = await second.room(guest.name, { client }).call('room.get');
    assert.deepEqual([you.person, you.name, you.role], [person, '<b>Pupil</b>', 'edit']);
    await assertRefused(second.room(guest.name, { key: ADMIN }).call('spawn', ball), FORBIDDEN);
    await second.room(guest.name, { key: keys.edit_key }).call('spawn', ball);
    await second.stop();
  });

  test('--restrict-rooms leaves new rooms to the admin', async () => {
    const own = await startServer({ env: { WEFT_ADMIN_KEY: ADMIN, WEFT_RESTRICT_ROOMS: 'true' } });
    await own.room('main').call('spawn', ball);
    await assertRefused(own.room('new').call('world.get'), FORBIDDEN, /admin/);
    await assertRefused(own.room('new').call('room.create', { access: 'open' }), FORBIDDEN, /admin/);
    await assertRefused(own.room('main').call('room.fork', { to: 'new' }), FORBIDDEN, /admin/);
    await own.room('new', { key: ADMIN }).call('room.create', { access: 'open' });
    await own.room('new').call('spawn', ball);
    await own.stop();
  });
});
