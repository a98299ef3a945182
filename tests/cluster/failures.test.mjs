// Three servers and 30 busy rooms behind nginx, while one part after another fails.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { assertRefused, until } from '../support/client.mjs';
import { BusyRoom } from './busy-room.mjs';
import { Cluster } from './cluster.mjs';
import { startPostgres } from './postgres.mjs';

const SERVICE_RESTART = 1012;
const UNAVAILABLE = -32004;

let postgres;
before(async () => (postgres = await startPostgres()));
after(() => postgres.stop());

const editedSince = (rooms, time) => Promise.all(rooms.map((room) => room.editedSince(time)));
const readiness = async (server) => (await fetch(`${server.url}/readyz`)).status;

/** Runs a scenario, then checks that no room lost an acknowledged edit or ever had two worlds. */
function scenario(name, run) {
  test(name, async (t) => {
    const cluster = await Cluster.start(postgres, 3);
    let rooms = [];
    t.after(async () => {
      const halted = Promise.all(rooms.map((room) => room.halt()));
      await cluster.stop();
      await halted;
    });
    rooms = await Promise.all(Array.from({ length: 30 }, (_, i) => BusyRoom.start(cluster, `busy-${i}`)));

    const [victim] = cluster.servers;
    const names = cluster.roomsOf(victim);
    const [its, others] = [true, false].map((is) => rooms.filter((room) => names.includes(room.name) === is));
    assert.ok(its.length > 0 && others.length > 0);
    await run({ t, cluster, rooms, victim, its, others });

    await editedSince(rooms, Date.now());
    await Promise.all(rooms.map((room) => room.finish()));
    t.diagnostic(`${rooms.reduce((sum, room) => sum + room.acknowledgedCount, 0)} edits were acknowledged`);
  });
}

function assertUndisturbed(rooms) {
  for (const room of rooms) assert.deepEqual([room.closes, room.refusals], [[], []], room.name);
}

scenario("a killed server's rooms run elsewhere within 10 s, and the others never notice", async (s) => {
  await s.victim.stop('SIGKILL');
  const killed = Date.now();
  await Promise.all(s.its.map((room) => until(() => room.viewerEditTime > killed)));
  const seconds = (Date.now() - killed) / 1000;
  s.t.diagnostic(`its ${s.its.length} rooms took edits again after ${seconds} s`);
  assert.ok(seconds < 10);
  assertUndisturbed(s.others);
});

scenario(
  'a server frozen past its lease writes nothing when it wakes, and sends its clients on',
  async (s) => {
    // From here on the database notes who writes which room.
    s.cluster.query(`
    CREATE TABLE writes (room text, writer text);
    CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      INSERT INTO writes VALUES (coalesce(NEW.room, OLD.room), current_setting('application_name'));
      RETURN NULL;
    END $$;
    CREATE TRIGGER note AFTER INSERT OR UPDATE OR DELETE ON weft_records FOR EACH ROW EXECUTE FUNCTION note()`);
    const [[holder]] = s.cluster.query(`SELECT holder FROM weft_leases WHERE room = '${s.its[0].name}'`);
    const forwarded = await s.cluster.servers[1].connect(s.its[0]);

    s.victim.process.kill('SIGSTOP');
    await until(() => s.cluster.roomsOf(s.victim).length === 0 || sleep(300), 'its rooms to move');
    assert.equal(await forwarded.closed, SERVICE_RESTART);
    s.cluster.query('DELETE FROM writes');
    s.victim.process.kill('SIGCONT');

    await editedSince(s.its, Date.now());
    for (const room of s.its) assert.deepEqual(room.closes, [SERVICE_RESTART], room.name);
    const writers = s.cluster.query('SELECT DISTINCT writer FROM writes').flat();
    assert.ok(writers.length > 0 && !writers.some((writer) => writer.includes(holder)), `${writers}`);
    assertUndisturbed(s.others);
  },
);

scenario('a fourth server and a rolling restart never give a room two worlds', async ({ cluster, rooms }) => {
  await cluster.addServer();
  for (let turn = 0; turn < 4; turn++) await editedSince(rooms, Date.now());
  assertUndisturbed(rooms);

  for (const index of cluster.servers.keys()) {
    await cluster.restart(index);
    await editedSince(rooms, Date.now());
  }
  for (const room of rooms) assert.deepEqual(new Set(room.closes), new Set([SERVICE_RESTART]), room.name);
});

const outages = [
  { name: 'away for 20 s', ms: 20_000, begin: () => postgres.stop(), end: () => postgres.start() },
  { name: 'hung', ms: 0, begin: () => postgres.suspend(), end: () => postgres.resume() },
];
for (const outage of outages) {
  scenario(`with PostgreSQL ${outage.name}, rooms freeze, refuse edits and recover`, async (s) => {
    await outage.begin();
    const began = Date.now();
    try {
      const ticks = await Promise.all(s.rooms.map(frozenTick));
      for (const server of s.cluster.servers) {
        assert.equal((await fetch(`${server.url}/healthz`)).status, 200);
        assert.equal(await readiness(server), 503);
      }
      await assertRefused(s.victim.room('new').call('world.get'), UNAVAILABLE, /PostgreSQL/);
      await sleep(Math.max(0, began + outage.ms - Date.now()));
      assert.deepEqual(await Promise.all(s.rooms.map(frozenTick)), ticks);
      for (const room of s.rooms) assert.ok(Math.max(room.viewerEditTime, room.scriptEditTime) < began);
    } finally {
      await outage.end();
    }

    const back = Date.now();
    await editedSince(s.rooms, back);
    s.t.diagnostic(`all rooms took edits again ${(Date.now() - back) / 1000} s after its return`);
    for (const server of s.cluster.servers) await until(async () => (await readiness(server)) === 200);
    for (const { socket } of s.rooms) {
      const { tick } = await socket.call('world.get');
      await until(async () => (await socket.call('world.get')).tick > tick);
    }
  });
}

/** Waits until a room has told its viewer that the store is down and has stopped, and gives its tick. */
async function frozenTick({ socket }) {
  await socket.notification('room.changed', ({ storage }) => storage === 'down');
  await assertRefused(socket.call('world.pause'), UNAVAILABLE, /nothing was changed.*PostgreSQL/);
  return until(async () => {
    const { tick } = await socket.call('world.get');
    await sleep(1000);
    return (await socket.call('world.get')).tick === tick && tick;
  }, 'the room to freeze');
}
