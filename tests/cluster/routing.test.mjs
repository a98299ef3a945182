// However a request comes in, it gets to the one live world.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import WebSocket from 'ws';

import { assertRefused, HttpRoom, SocketClient, until } from '../support/client.mjs';
import { runWeft, runWeftWith } from '../support/command.mjs';
import { scratchFolder, startServer } from '../support/server.mjs';
import { ALLOWED_ORIGIN, Cluster } from './cluster.mjs';
import { startPostgres } from './postgres.mjs';

let postgres, cluster, owner, other;
before(async () => {
  postgres = await startPostgres();
  cluster = await Cluster.start(postgres, 2, { tls: true });
  [owner, other] = cluster.servers;
});
after(async () => {
  await cluster.stop();
  await postgres.stop();
});

/** Makes a paused room on the first server, and gives its hash. */
async function ownedRoom(name) {
  await owner.room(name).call('world.step', { ticks: 20 });
  return (await owner.room(name).call('world.get')).hash;
}

test('every route works through a server that is not the owner', async () => {
  const hash = await ownedRoom('routes');
  const room = other.room('ROUTES');
  assert.equal((await (await room.fetch('state')).json()).hash, hash);
  assert.match(await (await room.fetch('recording')).text(), /^weft-recording/);
  const scene = await (await room.fetch('scene')).text();
  await room.call('scene.load', { name: 'empty' });
  assert.ok((await room.fetch('scene', { method: 'PUT', body: scene })).ok);

  const socket = await other.connect(room);
  await socket.call('stream.start');
  await until(() => socket.frames.length > 0);
  const { id } = await socket.call('spawn', { kind: 'ball', at: [0, 8] });
  await owner.room('routes').call('object.get', { id });
  assert.deepEqual(cluster.roomsOf(other), []);
});

test('keys and the Origin rule hold through another server', async () => {
  const { view_key: key } = await owner.room('locked').call('room.create', { access: 'private' });
  await assertRefused(other.room('locked').call('world.get'), -32002);
  await other.room('locked', { key }).call('world.get');
  await assertRefused(other.room('locked', { key }).call('world.pause'), -32002);
  await assert.rejects(other.connect('locked', { headers: { origin: 'http://elsewhere.test' } }), /403/);
});

test("an allowed site can read the owner's answer, and that the owner has gone", async (t) => {
  const headers = { origin: ALLOWED_ORIGIN };
  const callVia = async (name) => {
    const body = '{"jsonrpc":"2.0","id":1,"method":"world.get"}';
    const reply = await other.room(name).fetch('rpc', { method: 'POST', headers, body });
    return [reply.status, reply.headers.get('access-control-allow-origin')];
  };
  await ownedRoom('shown');
  assert.deepEqual(await callVia('shown'), [200, ALLOWED_ORIGIN]);
  await (await other.connect('shown', { headers })).call('ping');

  const dying = createServer((socket) => socket.once('data', () => socket.destroy())).listen(0, '127.0.0.1');
  t.after(() => dying.close());
  await once(dying, 'listening');
  cluster.query(`INSERT INTO weft_leases (room, holder, address, expires)
                 VALUES ('left', 'nobody', '127.0.0.1:${dying.address().port}', now() + interval '1 hour')`);
  assert.deepEqual(await callVia('left'), [503, ALLOWED_ORIGIN]);
  cluster.query("DELETE FROM weft_leases WHERE room = 'left'");
});

test('a room whose lease names the wrong server gets an error, not a loop', async () => {
  cluster.query(`INSERT INTO weft_leases (room, holder, address, expires)
                 VALUES ('astray', 'nobody', '127.0.0.1:${other.port}', now() + interval '1 hour')`);
  await assertRefused(owner.room('astray').call('world.get'), -32004);
  cluster.query("DELETE FROM weft_leases WHERE room = 'astray'");
});

test('nginx serves commands and sockets under a sub-path and over TLS, and logs no token', async () => {
  const hash = await ownedRoom('proxied');
  const { url, tlsUrl, certificate, accessLog } = cluster.nginx;
  const room = new HttpRoom(`${url}/physics`, 'proxied', { client: 'a-secret-token' });
  assert.equal((await room.call('world.get')).hash, hash);
  assert.equal((await fetch(`${url}/physics`)).url, `${url}/physics/r/main/`);

  const address = `${tlsUrl.replace('https', 'wss')}/physics/r/proxied/ws`;
  const socket = new SocketClient(new WebSocket(address, { ca: certificate, origin: tlsUrl }));
  await once(socket.ws, 'open');
  assert.equal((await socket.call('world.get')).hash, hash);
  await socket.close();

  const log = readFileSync(accessLog, 'utf8');
  assert.ok(log.includes('/physics/r/proxied/rpc') && !log.includes('a-secret-token'), log);
});

test('weft call speaks TLS, and only to a server that it trusts', async () => {
  const hash = await ownedRoom('secure');
  const call = ['call', 'secure', 'world.get', '--url', `${cluster.nginx.tlsUrl}/physics/`];
  assert.match((await runWeft(...call)).stderr, /certificate/);
  const trusted = join(scratchFolder(), 'trusted.pem');
  writeFileSync(trusted, cluster.nginx.certificate);
  assert.equal(JSON.parse((await runWeftWith({ SSL_CERT_FILE: trusted }, ...call)).stdout).hash, hash);
});

test('weft copy takes rooms out of a running cluster and into another', async (t) => {
  const hash = await ownedRoom('copied');
  // A step is motion, but the edit after it takes it along into the store.
  await owner.room('copied').call('scene.set_start');
  const [folder, database] = [scratchFolder(), postgres.createDatabase()];
  assert.equal((await runWeft('copy', cluster.database, folder)).code, 0);
  assert.equal((await runWeft('copy', folder, database)).code, 0);
  const server = await startServer({ args: ['--store', database] });
  t.after(() => server.stop());
  assert.equal((await server.room('copied').call('world.get')).hash, hash);

  const back = await runWeft('copy', folder, cluster.database, '--overwrite');
  assert.match(back.stderr, /room copied was not copied: a server is running it/);
});

test('on SIGTERM a server closes the sockets that it forwards with 1012, and frees its rooms', async () => {
  await ownedRoom('stays');
  const forwarded = await other.connect('stays');
  await forwarded.call('stream.start');
  await other.room('moves').call('world.step', { ticks: 20 });
  const { hash } = await other.room('moves').call('world.get');

  await other.stop();
  assert.equal(await forwarded.closed, 1012);
  assert.deepEqual(cluster.roomsOf(other), []);
  assert.equal((await owner.room('moves').call('world.get')).hash, hash);
});
