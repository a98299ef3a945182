// What durability and history cost for the `playground` scene, kept awake.
// Usage: tests/bench/run storage
import { execFileSync } from 'node:child_process';
import { closeSync, fdatasyncSync, openSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';

import { startPostgres } from '../../cluster/postgres.mjs';
import { scratchFolder, startServer } from '../../support/server.mjs';

const CROWD = 30;
const HISTORY_TICKS = 7200;

/** The median and the worst time of `count` runs, one after another. */
async function timed(count, work) {
  const times = [];
  for (let i = 0; i < count; i++) {
    const began = performance.now();
    await work(i);
    times.push(performance.now() - began);
  }
  times.sort((a, b) => a - b);
  return `${times[count >> 1].toFixed(2)} / ${times.at(-1).toFixed(2)}`;
}

async function playground(server) {
  const socket = await server.connect(server.room());
  await socket.call('scene.load', { name: 'playground', paused: true });
  await socket.call('world.set', { sleep: false });
  return socket;
}

async function measureEdits(args) {
  const server = await startServer({ args });
  const sockets = await Promise.all(Array.from({ length: CROWD }, () => playground(server)));
  const edit = (socket, i) => socket.call('world.set', { seed: i + 2 });
  const alone = await timed(200, (i) => edit(sockets[0], i));

  const began = performance.now();
  await Promise.all(sockets.map((socket) => timed(200, (i) => edit(socket, i))));
  const perSecond = Math.round((1000 * CROWD * 200) / (performance.now() - began));
  await server.stop();
  return { 'one edit, ms (median / worst)': alone, [`edits a second in ${CROWD} rooms`]: perSecond };
}

/** The least that an acknowledged edit can cost on this disk. */
async function measureBareSync() {
  const file = openSync(join(scratchFolder(), 'probe'), 'w');
  const time = await timed(200, () => writeSync(file, Buffer.alloc(4096), 0, 4096, 0) && fdatasyncSync(file));
  closeSync(file);
  return { 'one edit, ms (median / worst)': time };
}

const residentBytes = ({ process: { pid } }) =>
  1024 * /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1];

function storedKilobytes({ dataDir }, names) {
  const script = 'import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchone())';
  const sql = `SELECT sum(length(data)) FROM records WHERE name LIKE '${names}'`;
  return Math.round(execFileSync('python3', ['-c', script, join(dataDir, 'weft.db'), sql]) / 1000);
}

async function measureHistory() {
  const server = await startServer();
  const socket = await playground(server);
  await socket.call('world.step', { ticks: 1 });
  const before = residentBytes(server);
  await socket.call('world.step', { ticks: HISTORY_TICKS - 1 });
  const figures = {
    'two minutes of history, MB': +((residentBytes(server) - before) / 1e6).toFixed(1),
    'a checkpoint, kB': storedKilobytes(server, 'checkpoint'),
    'a stored room, kB': storedKilobytes(server, '%'),
    'a tick, ms': (await socket.call('world.get')).step_ms,
    'a seek far away, ms': await timed(40, (i) => socket.call('history.seek', { tick: 7000 - 127 * i })),
    'a seek while scrubbing, ms': await timed(100, (i) =>
      socket.call('history.seek', { tick: 1000 - 3 * i }),
    ),
  };
  await server.stop();
  return figures;
}

const postgres = await startPostgres();
console.table({
  'a bare fdatasync': await measureBareSync(),
  memory: await measureEdits(['--store', 'memory']),
  SQLite: await measureEdits([]),
  PostgreSQL: await measureEdits(['--store', postgres.url]),
});
await postgres.stop();
console.table(await measureHistory());
