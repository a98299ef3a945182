import { setTimeout as sleep } from 'node:timers/promises';

import { startNginx } from '../../cluster/nginx.mjs';
import { SocketClient, until } from '../../support/client.mjs';
import { Relay } from '../../wire/relay.mjs';
import { joinRoom } from '../../wire/support.mjs';
import { clothInWind } from './scenes.mjs';

const TICK_MS = 1000 / 60;

function percentile(values, share) {
  const sorted = [...values].sort((a, b) => a - b);
  return +sorted[Math.min(Math.floor(share * sorted.length), sorted.length - 1)].toFixed(1);
}

/** Calls `act` on a steady schedule, however late each timer is. */
async function every(intervalMs, seconds, act) {
  const start = performance.now();
  for (let due = start; due < start + 1000 * seconds; due += intervalMs) {
    await sleep(Math.max(0, due - performance.now()));
    act(performance.now() - start);
  }
}

export async function measureLatency(server, scope) {
  const room = await clothInWind(server);
  const { id } = await room.call('spawn', { kind: 'ball', at: [3.5, 1], radius: 0.1 });
  const session = await joinRoom(scope, server.url, room.name);
  const { grab } = await session.call('grab', { id });

  async function time(command, shows) {
    const samples = [];
    for (let round = 0; round < 400; round++) {
      await sleep(20 + TICK_MS * Math.random());
      const start = performance.now();
      const shown = new Promise((resolve) => {
        const stop = session.on('snapshot', (snapshot) => shows(snapshot, round) && resolve(stop()));
      }).then(() => samples.push(performance.now() - start));
      await Promise.all([session.call(...command(round)), shown]);
    }
    return {
      'median ms': percentile(samples, 0.5),
      'p99 ms': percentile(samples, 0.99),
      'most ms': percentile(samples, 1),
    };
  }

  // A pointer's move in one frame at 1.2 m/s. A hand's force is limited, so a long jump would time that too.
  const move = 0.02;
  const height = (round) => 1 + move * ((round + 1) % 2);
  const drag = await time(
    (round) => ['drag', { grab, to: [3.5, height(round)] }],
    ({ positions, objects }, round) =>
      Math.abs(positions[2 * objects.get(id).first + 1] - height(round)) < move / 2,
  );
  const pin = await time(
    (round) => ['pin', { id, pinned: round % 2 === 0 }],
    ({ objects }, round) => objects.get(id).pins.length !== round % 2,
  );
  console.log(`From a command to the snapshot that shows it; two ticks are ${(2 * TICK_MS).toFixed(1)} ms`);
  console.table({ drag, pin });
}

/** Takes 30 frames a second, and acknowledges only what it has taken. */
async function readAtHalfSpeed(url, room, ackEvery, publishedAt) {
  const socket = await SocketClient.open(url, room.name);
  await socket.call('stream.start');
  const ages = [];
  let received = 0;
  let shown;
  await every(2 * TICK_MS, 40, (elapsedMs) => {
    if (received < socket.frames.length) {
      shown = socket.frames[received++].readUInt32LE(0);
      if (received % ackEvery === 0) socket.notify('stream.ack', { received });
    }
    if (elapsedMs > 10_000) ages.push(performance.now() - publishedAt(shown));
  });
  socket.terminate();
  return {
    'median age ms': percentile(ages, 0.5),
    'worst age ms': percentile(ages, 1),
    'frames a second': +(received / 40).toFixed(1),
  };
}

export async function measureSlowReaders(server, scope) {
  const nginx = await startNginx([server.port]);
  scope.after(() => nginx.stop());
  const room = await clothInWind(server);
  const arrivals = new Map();
  const quick = await joinRoom(scope, server.url, room.name);
  quick.on('snapshot', ({ tick }) => arrivals.set(tick, performance.now()));
  // The quick viewer may not have that very tick, if two were stepped at once.
  const publishedAt = (tick) => arrivals.get(tick) ?? arrivals.get(tick - 1) ?? performance.now();

  const rows = Object.entries({ direct: server.url, 'behind nginx': nginx.url }).flatMap(([path, url]) =>
    [1, 6].map(async (ackEvery) => [
      `${path}, an ack every ${ackEvery}`,
      await readAtHalfSpeed(url, room, ackEvery, publishedAt),
    ]),
  );
  const table = Object.fromEntries(await Promise.all(rows));
  console.log(
    `Readers at half speed, from 10 s to 40 s; a quick one beside them had ${(arrivals.size / 40).toFixed(1)} frames a second`,
  );
  console.table(table);
}

export async function measureJitter(server, scope) {
  const [warmUpS, seconds] = [2, 20];
  const room = await clothInWind(server);
  // It moves a metre a second, so its place tells what moment a picture shows.
  await room.call('spawn', { p0_fis: [0, 1, 0], v0_fis: [1, 0, 0], isMassless: true });
  const relay = await Relay.start(server.port, { latencyMs: 75, jitterMs: 30 });
  scope.after(() => relay.stop());
  const session = await joinRoom(scope, relay.url, room.name);
  await every(TICK_MS, warmUpS, () => session.picture(performance.now()));

  let snapshots = 0;
  session.on('snapshot', () => snapshots++);
  const [speeds, raw, waits] = [[], [], []];
  let last;
  await every(TICK_MS, seconds, () => {
    const now = performance.now();
    const [shown, latest] = [session.picture(now), session.latest].map(
      ({ particles }) => 1000 * particles[0].position[0],
    );
    if (last && now - last.now < TICK_MS / 2) return;
    if (last) {
      speeds.push((shown - last.shown) / (now - last.now));
      raw.push((latest - last.latest) / (now - last.now));
    }
    waits.push(latest - shown);
    last = { now, shown, latest };
  });
  const row = (list) => ({
    'refreshes off speed by over 25%': `${list.filter((speed) => Math.abs(speed - 1) > 0.25).length} of ${list.length}`,
  });
  console.log(
    `150 ms round trip, 30 ms of jitter each way: ${(snapshots / seconds).toFixed(1)} snapshots a second, ` +
      `a buffer of ${percentile(waits, 0.5)} ms`,
  );
  console.table({ 'the jitter buffer': row(speeds), 'the latest snapshot as it comes': row(raw) });
}

/** Each page has a line of its own, which goes silent for a time of its own. */
export async function measureOutages(server, scope) {
  const room = await clothInWind(server);
  const comebacks = Array.from({ length: 24 }, async (_, index) => {
    const relay = await Relay.start(server.port);
    scope.after(() => relay.stop());
    const session = await joinRoom(scope, relay.url, room.name);
    relay.silence();
    await sleep(100 + 850 * index);
    const [start, { tick }] = [performance.now(), await room.call('world.get')];
    relay.restore();
    await until(() => session.connection === 'online' && session.latest.tick >= tick);
    return performance.now() - start;
  });
  const times = await Promise.all(comebacks);
  console.log("From the network's return to a current picture, after silences of 0.1 to 20 s");
  console.table({ outage: { 'median ms': percentile(times, 0.5), 'most ms': percentile(times, 1) } });
}
