import { setTimeout as sleep } from 'node:timers/promises';

import { until } from '../../support/client.mjs';
import { Relay } from '../../wire/relay.mjs';
import { joinRoom } from '../../wire/support.mjs';
import { colyseusArrayBytes, colyseusPointsBytes, jsonBytes } from './peers.mjs';
import { clothInWind, roomWith } from './scenes.mjs';

// Long enough for the volcano's first eruption.
const SECONDS = 12;
// More would outrun this process, and be sent fewer frames.
const ROOMS_AT_ONCE = 8;

/** The page's session behind a relay that counts every byte from the server, from the handshake on. */
async function countedViewer(server, scope, room) {
  const relay = await Relay.start(server.port);
  scope.after(() => relay.stop());
  return { relay, session: await joinRoom(scope, relay.url, room.name) };
}

async function compareCodecs(server, scope) {
  const { relay, session } = await countedViewer(server, scope, await clothInWind(server));
  const frames = [];
  const keep = ({ positions, pointCount }) => frames.push(positions.slice(0, 2 * pointCount));
  keep(session.latest);
  session.on('snapshot', keep);
  await sleep(1000 * SECONDS);
  session.close();

  const [{ step, count }] = session.latest.bodies;
  const row = (bytes) => ({
    'bytes a point a tick': +(bytes / count / frames.length).toFixed(3),
    'times Weft': +(bytes / relay.bytesDown).toFixed(1),
  });
  console.log(`The cloth scene in wind, ${frames.length} frames`);
  console.table({
    'Weft, all bytes on the socket': row(relay.bytesDown),
    '@colyseus/schema, one int16 array': row(colyseusArrayBytes(frames, step)),
    '@colyseus/schema, int16 points': row(colyseusPointsBytes(frames, step)),
    'JSON, millimetres': row(jsonBytes(frames)),
  });
}

export async function bandwidth(server, scope, room, { settle } = {}) {
  const { relay, session } = await countedViewer(server, scope, room);
  const joining = relay.bytesDown;
  if (settle) await until(() => session.latest.resting, 'the world to rest', 60_000);
  const rates = [];
  let frames = 0;
  session.on('snapshot', () => frames++);
  for (let second = 0; second < SECONDS; second++) {
    const [bytes, start] = [relay.bytesDown, performance.now()];
    await sleep(1000);
    rates.push((8 * (relay.bytesDown - bytes)) / (performance.now() - start));
  }
  return {
    'mean kbit/s': +(rates.reduce((sum, rate) => sum + rate) / SECONDS).toFixed(1),
    'worst second': +Math.max(...rates).toFixed(1),
    'frames a second': +(frames / SECONDS).toFixed(1),
    'kB to join': +(joining / 1000).toFixed(1),
  };
}

async function compareScenes(server, scope) {
  const { scenes } = await server.room().call('scene.list');
  const cases = scenes
    .filter(({ name }) => name !== 'stress')
    .map(({ name }) => [name, () => roomWith(server, name)]);
  const prepared = (name, prepare) => async () => {
    const room = await roomWith(server, name);
    await prepare(room);
    return room;
  };
  const fiercest = async (room) => {
    const { id } = (await room.call('world.get')).objects.find(({ kind }) => kind === 'volcano');
    await room.call('object.set', { id, power: 3, max_particles: 4000 });
  };
  const skip = async (room) => {
    await room.call('world.step', { ticks: 3600 });
    await room.call('world.resume');
  };
  cases.push(
    ['cloth in wind', () => clothInWind(server)],
    ['volcano, sliders at the top', prepared('volcano', fiercest)],
    ['cloth asleep', prepared('cloth', skip), { settle: true }],
    ['playground paused', prepared('playground', (room) => room.call('world.pause'))],
  );
  const measure = async ([name, open, options]) => {
    const room = await open();
    const row = await bandwidth(server, scope, room, options);
    await room.call('world.pause');
    return [name, row];
  };
  const table = {};
  for (let first = 0; first < cases.length; first += ROOMS_AT_ONCE) {
    const rows = await Promise.all(cases.slice(first, first + ROOMS_AT_ONCE).map(measure));
    Object.assign(table, Object.fromEntries(rows));
  }
  console.log(`One viewer, ${SECONDS} s`);
  console.table(table);
}

export async function measureBytes(server, scope) {
  await compareCodecs(server, scope);
  await compareScenes(server, scope);
}
