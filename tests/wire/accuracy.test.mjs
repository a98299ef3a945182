import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { isBody, isRigid, positionOf } from '../../client-web/src/core/world.js';
import { Decoder } from '../../client-web/src/wire/decoder.js';
import { assertNear, until } from '../support/client.mjs';
import { startServer } from '../support/server.mjs';
import { assertPlaces, errorBound, joinRoom, seededRandom } from './support.mjs';

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const linkNames = (links) => links.map(([a, b]) => `${Math.min(a, b)}-${Math.max(a, b)}`).sort();

function assertBody(snapshot, body, truth, bound) {
  assert.equal(body.count, truth.positions.length);
  assertPlaces(snapshot.positions.subarray(2 * body.first), truth.positions, bound);
  assert.deepEqual([...body.pins], truth.pins);
  assert.deepEqual([...body.outline], truth.outline ?? []);
  const intact = [...body.rest]
    .map((rest, i) => [body.links[2 * i], body.links[2 * i + 1], rest])
    .filter((_, i) => body.intact[i]);
  assert.deepEqual(linkNames(intact), linkNames(truth.links));
  const totalRest = (links) => links.reduce((sum, [, , rest]) => sum + rest, 0);
  assertNear(totalRest(intact), totalRest(truth.links), 2e-4 * totalRest(intact));
}

function assertSwarm({ count, positions }, truth, bound) {
  assert.equal(count, truth.length);
  assertPlaces(positions, truth, bound);
}

function assertParticle({ position, trail, trailStart, trailEnd }, truth, bound) {
  const range = Math.max(...truth.curr_fis.map((value, axis) => Math.abs(value - truth.p0_fis[axis])));
  const allowed = Math.max(bound, range / 8000);
  assertPlaces(position, [truth.curr_fis], allowed, 3);
  assert.equal(trailEnd - trailStart, truth.trail_three.length);
  assertPlaces(trail.subarray(3 * trailStart), truth.trail_three, allowed, 3);
}

/** Holds a snapshot of a paused room against all that the commands tell of it. */
async function assertShowsRoom(snapshot, room) {
  const world = await room.call('world.get');
  const bound = errorBound(world.settings.bounds);
  assert.equal(snapshot.tick, world.tick);
  assert.deepEqual(
    [...snapshot.objects.values()].map(({ id, kind }) => ({ id, kind })),
    world.objects,
  );
  const { points, links, particles, grabs } = world.counts;
  assert.deepEqual(
    [snapshot.pointCount, snapshot.linkCount, snapshot.particleCount, snapshot.grabs.length],
    [points, links, particles, grabs],
  );
  const truthOf = ({ id }) => room.call('object.get', { id });
  for (const body of snapshot.bodies) assertBody(snapshot, body, await truthOf(body), bound);
  for (const body of snapshot.posed.filter(isRigid))
    assertPlaces(positionOf(snapshot, body), [(await truthOf(body)).now.at], bound);
  for (const state of snapshot.emitters)
    assertSwarm(state.particles, (await truthOf(state.object)).positions, bound);
  for (const state of snapshot.particles) assertParticle(state, await truthOf(state.object), bound);
  for (const { object, lava, ash, pressure } of snapshot.volcanoes) {
    const truth = await truthOf(object);
    assertNear(pressure, truth.pressure, 1e-6);
    assertSwarm(lava, truth.lava, bound);
    assertSwarm(ash, truth.ash, bound);
  }
}

/** A viewer at any rate, which decodes all that comes. */
async function watch(room, rate) {
  const socket = await server.connect(room);
  const decoder = new Decoder();
  const viewer = { keyframes: 0 };
  socket.ws.on('message', (data, binary) => {
    if (!binary) return;
    viewer.latest = decoder.decode(data, viewer.latest);
    viewer.keyframes += viewer.latest.keyframe;
    socket.notify('stream.ack', { received: socket.frames.length });
  });
  await socket.call('stream.start', { rate });
  await until(() => viewer.latest);
  return viewer;
}

async function assertAllShowRoom(viewers, room) {
  const { tick } = await room.call('world.step');
  for (const viewer of viewers) {
    await until(() => viewer.latest.paused && viewer.latest.tick === tick);
    await assertShowsRoom(viewer.latest, room);
  }
}

for (const name of ['playground', 'cloth', 'burst', 'vortex', 'volcano', 'formulas', 'pendulums']) {
  test(`${name} stays within the error bound for an early, a slow and a late viewer`, async () => {
    const room = server.room();
    await room.call('scene.load', { name, paused: true });
    await room.call('world.set', { wind_enabled: true });
    const viewers = [await watch(room, 60), await watch(room, 5)];
    await room.call('world.step', { ticks: 400 });
    await room.call('world.resume');
    await until(() => viewers[0].latest.tick > 490);
    viewers.push(await watch(room, 60));
    await until(() => viewers[0].latest.tick > 520);
    await assertAllShowRoom(viewers, room);
  });
}

test('errors do not add up over hundreds of predicted frames', async () => {
  const room = server.room();
  await room.call('scene.load', { name: 'cloth', paused: true });
  await room.call('world.set', { wind_enabled: true });
  await room.call('spawn', { kind: 'emitter', at: [0, 4], radius: 3, force: -30, lifetime: 100, rate: 5 });
  await room.call('spawn', { p0_fis: [1, 5, 0], fx: '-x', fy: '9.81 - (y - 5)', v0_fis: [0, 1, 0.01] });
  await room.call('world.resume');
  const viewer = await watch(room, 60);
  await until(() => viewer.latest.tick >= 600, 'ten seconds of frames', 60_000);
  await assertAllShowRoom([viewer], room);
});

test('the bound holds in a tiny world far from the origin, and for a particle that flies far', async () => {
  const room = server.room();
  const objects = [
    { kind: 'cloth', from: [999.1, 999.45], to: [999.4, 999.2], columns: 30, rows: 25 },
    { kind: 'emitter', at: [999.2, 999.2], speed: 0.1, force: -1 },
    { p0_fis: [1e12, 5, 0], v0_fis: [0.5, 0, 0] },
    { p0_fis: [0, 5, 0], v0_fis: [1e9, 1e3, 0] },
  ];
  const scene = { format: 'weft-scene', version: 1, settings: { bounds: [999, 999, 999.5, 999.5] }, objects };
  await room.call('scene.load', { scene, paused: true });
  const viewer = await watch(room, 60);
  for (let round = 0; round < 8; round++) await assertAllShowRoom([viewer], room);
});

test('a soft body’s pieces follow a cut, a new colour, an erasure and their undoing', async () => {
  const room = server.room();
  const objects = [{ kind: 'soft_body', at: [0, 5], radius: 1 }];
  await room.call('scene.load', { scene: { format: 'weft-scene', version: 1, objects }, paused: true });
  const early = await watch(room, 60);
  const { outline, positions } = await room.call('object.get', { id: 1 });
  const side = (sign) => outline.filter((point) => Math.sign(positions[point][0] - 0.01) === sign);
  const asText = (pieces) => JSON.stringify(pieces.map((piece) => [...piece]).sort());
  async function untilAllShow(pieces) {
    for (const viewer of [early, await watch(room, 60)])
      await until(() => asText(viewer.latest.bodies[0].pieces) === asText(pieces), asText(pieces));
  }

  await untilAllShow([outline]);
  await room.call('tear', { from: [0.01, 3], to: [0.01, 7] });
  const { outlines: halves } = await room.call('object.get', { id: 1 });
  const oldPointsOf = (half) => half.filter((point) => outline.includes(point)).sort((a, b) => a - b);
  assert.equal(asText(halves.map(oldPointsOf)), asText([side(1), side(-1)]));
  await untilAllShow(halves);
  await room.call('object.set', { id: 1, color: 'red' });
  await until(() => early.latest.bodies[0].color === 'red');
  await untilAllShow(halves);
  await room.call('object.remove', { id: 1, point: oldPointsOf(halves[0])[0] });
  await untilAllShow([halves[1]]);
  await room.call('undo');
  await untilAllShow(halves);
  await room.call('undo');
  await room.call('undo');
  await untilAllShow([outline]);
});

test('the picture stays true through seeded random edits', async (t) => {
  const seed = Number(process.env.SEED ?? 1);
  t.diagnostic(`seed ${seed}`);
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const place = () => [10 * random() - 5, 2 + 5 * random()];

  const room = server.room();
  await room.call('scene.load', { name: 'empty', paused: true });
  const session = await joinRoom(t, server.url, room.name);
  const slow = await watch(room, 15);
  const some = (test = () => true) => pick([...session.latest.objects.values()].filter(test))?.id ?? 1;
  const edits = [
    () => [
      'spawn',
      { kind: 'cloth', from: [-3 * random() - 1, 7], to: [3 * random(), 4], columns: 9, rows: 7 },
    ],
    () => ['spawn', { kind: 'rope', from: place(), to: place() }],
    () => ['spawn', { kind: pick(['soft_body', 'ball', 'circle']), at: place(), radius: 0.4 }],
    () => ['spawn', { kind: 'body', at: place(), size: [2, 0.5], angular_velocity: 200 }],
    () => ['spawn', { kind: 'ball', at: place(), rolls: true }],
    () => ['spawn', { kind: 'joint', type: 'hinge', a: some(isRigid), break_force: 60 }],
    () => ['spawn', { kind: 'force', on: { id: some(isRigid) }, fy: 't' }],
    () => ['spawn', { kind: 'emitter', at: place(), rate: 100, lifetime: 0.4 }],
    () => ['spawn', { p0_fis: [...place(), 0], fx: '-x' }],
    () => ['spawn', { kind: 'link', a: { id: some(isBody) }, b: { id: some(isBody) }, break_force: 20 }],
    () => ['object.set', { id: some(), color: pick(['red', 'teal']) }],
    () => ['object.set', { id: some(({ kind }) => kind === 'emitter'), force: 50 * random() }],
    () => ['object.remove', { id: some() }],
    () => ['tear', { from: place(), to: place() }],
    () => ['pin', { at: place(), radius: 3 }],
    () => ['world.set', { bounds: [-8 - random(), 0, 8, 9] }],
    () => ['world.step', { ticks: pick([1, 2, 10, 100]) }],
    () => [pick(['undo', 'undo', 'redo'])],
  ];
  let applied = 0;
  for (let round = 0; round < 25; round++) {
    for (let edit = 0; edit < 8; edit++)
      await session.call(...pick(edits)()).then(
        () => applied++,
        () => {},
      );
    await assertAllShowRoom([session, slow], room);
  }
  assert.ok(applied > 120, `only ${applied} edits were applied`);
});
