// Crowds and many rooms, each against a server that this starts on loopback.
// Usage: tests/bench/run load [CASE...]
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

import { startServer } from '../../support/server.mjs';
import { clothInWind, roomWith } from '../stream/scenes.mjs';
import { Visitor } from './visitor.mjs';

const WARM_UP_S = 2;
const MEASURE_S = 8;
const GIVE_UP_S = 120;

async function sleepingCloth(server) {
  const room = await roomWith(server, 'cloth');
  await room.call('world.step', { ticks: 1800 });
  await room.call('world.resume');
  return room;
}

const awakePlayground = (server) => roomWith(server, 'playground', { sleep: false });

/** Far more than a core steps in real time. */
async function largeCloth(server) {
  const room = server.room();
  const cloth = { kind: 'cloth', from: [-5, 15], to: [5, 5], columns: 500, rows: 500, pin: 'edge' };
  const settings = { bounds: [-16, 0, 16, 18], wind_enabled: true };
  await room.call('scene.load', { scene: { settings, objects: [cloth] } });
  return room;
}

const besideHeavy = (heavy, args = []) => ({ open: awakePlayground, rooms: 5, viewers: 1, heavy, args });

const CASES = {
  one: { open: clothInWind, rooms: 1, viewers: 1 },
  watchers: { open: clothInWind, rooms: 1, viewers: 500 },
  crowd: { open: clothInWind, rooms: 1, viewers: 500, dragging: 20 },
  audience: { open: clothInWind, rooms: 1, viewers: 2000 },
  room: { open: awakePlayground, rooms: 1, viewers: 1 },
  fewRooms: { open: awakePlayground, rooms: 10, viewers: 1 },
  rooms: { open: awakePlayground, rooms: 30, viewers: 1 },
  asleep: { open: sleepingCloth, rooms: 100, viewers: 1 },
  oneHeavy: besideHeavy(1),
  twoHeavy: besideHeavy(2),
  oneHeavyOneThread: besideHeavy(1, ['--threads', '1']),
  twoHeavyOneThread: besideHeavy(2, ['--threads', '1']),
};

/** Draws a small circle with a point of the cloth, sending as often as the page does. */
async function startDragging(visitor, index) {
  const [{ id }] = (await visitor.call('world.get')).objects;
  const point = 30 * (8 + 4 * Math.floor(index / 5)) + 3 + 6 * (index % 5);
  const { grab } = await visitor.call('grab', { id, point });
  const [x, y] = (await visitor.call('object.get', { id })).positions[point];
  let moves = 0;
  return setInterval(() => {
    const angle = performance.now() / 300;
    const to = [+(x + 0.15 * Math.cos(angle)).toFixed(4), +(y + 0.15 * Math.sin(angle)).toFixed(4)];
    visitor.notify('drag', { grab, to });
    if (++moves % 2 === 0) visitor.notify('cursor.move', { at: to });
  }, 16);
}

function processorSeconds(pid) {
  const nanoseconds = (task) => parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8'));
  return readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + nanoseconds(task), 0) / 1e9;
}

const peakMegabytes = (pid) =>
  (/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] * 1024) / 1e6;

async function observe(server, rooms, visitors) {
  const clockOf = async (room) => ({ tick: (await room.call('world.get')).tick, ms: performance.now() });
  const clocks = await Promise.all(rooms.map(clockOf));
  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  const counter = (name) => Number(new RegExp(`^weft_${name}_total (\\S+)`, 'm').exec(metrics)[1]);
  return {
    clocks,
    seconds: performance.now() / 1000,
    frames: visitors.map(({ frames }) => frames),
    bytes: visitors.reduce((sum, { bytes }) => sum + bytes, 0),
    server: processorSeconds(server.process.pid),
    generator: processorSeconds(process.pid),
    late: counter('late_ticks'),
    skipped: counter('skipped_frames'),
  };
}

const rounded = (value) => +value.toFixed(1);

const tickRates = (before, after) =>
  after.clocks.map(({ tick, ms }, i) => (1000 * (tick - before.clocks[i].tick)) / (ms - before.clocks[i].ms));

/** The first `count` rooms are the ones that should keep time, and the rest are heavy. */
function report({ empty, before, after }, count) {
  const seconds = after.seconds - before.seconds;
  const perSecond = (name) => (after[name] - before[name]) / seconds;
  const ticks = tickRates(before, after);
  const frames = after.frames
    .map((total, i) => rounded((total - before.frames[i]) / seconds))
    .sort((a, b) => a - b);
  return {
    'least ticks/s': rounded(Math.min(...ticks.slice(0, count))),
    'while joining': rounded(Math.min(...tickRates(empty, before).slice(0, count))),
    'heavy ticks/s': ticks.slice(count).map(rounded).join(', '),
    'frames/s: least, median, most': [frames[0], frames[frames.length >> 1], frames.at(-1)].join(', '),
    'late ticks, all rooms': after.late - empty.late,
    'skipped frames': after.skipped - before.skipped,
    'server % core': rounded(100 * perSecond('server')),
    'generator % core': rounded(100 * perSecond('generator')),
    'kbit/s a viewer': rounded((8 * perSecond('bytes')) / 1000 / after.frames.length),
  };
}

async function run({ open, rooms: roomCount, viewers, dragging = 0, heavy = 0, args }) {
  const server = await startServer({ args });
  const [rooms, visitors, timers] = [[], [], []];
  try {
    while (rooms.length < roomCount) rooms.push(await open(server));
    while (rooms.length < roomCount + heavy) rooms.push(await largeCloth(server));
    const empty = await observe(server, rooms, visitors);
    for (const { name } of rooms) {
      visitors.push(
        ...(await Promise.all(Array.from({ length: viewers }, () => Visitor.join(server.port, name)))),
      );
    }
    const joinSeconds = performance.now() / 1000 - empty.seconds;
    for (let i = 0; i < dragging; i++) timers.push(await startDragging(visitors[i], i));
    // Each page pings every two seconds.
    let turn = 0;
    const ping = () => visitors.forEach((visitor, i) => i % 20 === turn % 20 && visitor.call('ping'));
    timers.push(setInterval(() => ping(turn++), 100));

    const counted = visitors.slice(0, roomCount * viewers);
    await sleep(1000 * WARM_UP_S);
    const before = await observe(server, rooms, counted);
    await sleep(1000 * MEASURE_S);
    const after = await observe(server, rooms, counted);
    return {
      ...report({ empty, before, after }, roomCount),
      's to join': rounded(joinSeconds),
      dropped: visitors.filter(({ dropped }) => dropped).length,
      'peak MB': rounded(peakMegabytes(server.process.pid)),
    };
  } finally {
    timers.forEach(clearInterval);
    for (const visitor of visitors) visitor.leave();
    await server.stop();
  }
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES);
const table = {};
for (const name of chosen) {
  if (!Object.hasOwn(CASES, name))
    throw new Error(`there is no case '${name}'; the cases are ${Object.keys(CASES).join(', ')}`);
  const deadline = setTimeout(() => {
    throw new Error(`the case '${name}' did not end within ${GIVE_UP_S} s`);
  }, 1000 * GIVE_UP_S);
  table[name] = await run(CASES[name]);
  clearTimeout(deadline);
}
console.table(table);
