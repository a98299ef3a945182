// Bodies, joints and forces in the stream, from the real server.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { DEGREE, fromBoxAxes } from '../../client-web/src/core/geometry.js';
import { angleOf, positionOf } from '../../client-web/src/core/world.js';
import { presentOf } from '../../client-web/src/kinds/index.js';
import { DragPredictor } from '../../client-web/src/state/drag-predictor.js';
import { interpolate } from '../../client-web/src/state/interpolate.js';
import { emptySnapshot } from '../../client-web/src/wire/snapshot.js';
import { assertNear, until } from '../support/client.mjs';
import { startServer } from '../support/server.mjs';
import { bytesABody, MOVING_SCENES } from './moving-bodies.mjs';
import { assertPlaces, errorBound, joinRoom } from './support.mjs';

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const BOUND = errorBound([-8, 0, 8, 9]);
const WEIGHTLESS = { gravity_enabled: false, damping: 1 };

async function watched(t, objects, settings = {}) {
  const room = server.room();
  await room.call('scene.load', { scene: { settings, objects }, paused: true });
  return { room, session: await joinRoom(t, server.url, room.name) };
}

test('the corners of small and large bodies stay within the error bound, for an early and a late viewer', async (t) => {
  const sizes = [
    [0.02, 0.02],
    [0.7, 0.3],
    [5, 0.1],
  ];
  const objects = sizes.map((size, i) => ({
    kind: 'body',
    at: [4 * i - 5, 4.5],
    size,
    velocity: [0.13, -0.07],
    angular_velocity: 977 - 700 * i,
  }));
  const { room, session } = await watched(t, objects, WEIGHTLESS);
  for (let round = 0; round < 40; round++) {
    await session.step(1 + (round % 3));
    const viewers = round % 20 === 19 ? [session, await joinRoom(t, server.url, room.name)] : [session];
    for (const [i, size] of sizes.entries()) {
      const { now } = await room.call('object.get', { id: i + 1 });
      const offset = size.map((side) => side / 2);
      for (const { latest } of viewers)
        assertPlaces(positionOf(latest, { id: i + 1, point: 0, offset }), [fromBoxAxes(now, offset)], BOUND);
    }
  }
  assert.deepEqual(session.points(), []);
});

test('a ball’s turn shows while it rolls, and a shape’s pose while it moves', async (t) => {
  const { room, session } = await watched(
    t,
    [
      { kind: 'ball', at: [-5, 5], rolls: true, angular_velocity: -500 },
      { kind: 'box', at: [0, 2], size: [2, 0.2], angle: 10, velocity: [0.5, 0.1], angular_velocity: 45 },
      { kind: 'ramp', from: [4, 7], to: [6, 7], angular_velocity: 90 },
      { kind: 'circle', at: [5, 2], radius: 1 },
    ],
    WEIGHTLESS,
  );
  await session.step(60);
  const { latest } = session;
  const [ball, box, ramp] = latest.objects.values();
  assert.deepEqual(
    latest.posed.map(({ id }) => id),
    [1, 2, 3],
  );
  assertNear(angleOf(latest, ball), -500 * DEGREE, BOUND / ball.radius);
  assertPlaces(presentOf(latest, box).at, [[0.5, 2.1]], BOUND);
  assertNear(presentOf(latest, box).angle, 55, 0.1);
  assertPlaces(presentOf(latest, ramp).to, [[5, 8]], BOUND);

  await room.call('object.set', { id: 1, rolls: false });
  await until(() => session.latest.posed.length === 2);
  await room.call('world.resume');
  await until(() => session.latest.tick > 100);
  assert.equal(session.latest.resting, false);
});

test('pins, link ends and grabs keep their exact offsets', async (t) => {
  const { room, session } = await watched(t, [
    { kind: 'body', at: [0, 5], angle: 90 },
    { kind: 'ball', at: [3, 5] },
    { kind: 'link', a: { id: 1, offset: [0.1, 0.3] }, b: { id: 2 }, solid: true },
  ]);
  const { a, beamRadius } = session.latest.objects.get(3);
  assert.deepEqual(a, { id: 1, point: 0, offset: [0.1, 0.3] });
  assert.ok(beamRadius > 0);
  assertPlaces(positionOf(session.latest, a), [[-0.3, 5.1]], BOUND);

  await room.call('pin', { at: [0.123, 5.321] });
  const pin = await until(() => session.latest.objects.get(1).rigidPins[0]);
  assert.equal((await room.call('pin', pin)).pinned, false);
  await until(() => session.latest.objects.get(1).rigidPins.length === 0);

  await room.call('grab', { id: 1, offset: [0.4, -0.2] });
  assert.deepEqual((await until(() => session.latest.grabs[0])).offset, [0.4, -0.2]);
});

test('a force’s and a driven link’s readings follow their formulas, also before the first tick', async (t) => {
  const { session } = await watched(
    t,
    [
      { kind: 'body', at: [0, 5], mass: 2 },
      { kind: 'force', on: { id: 1 }, fx: '3m + t', torque: '-1', keys: { forward: 'ArrowUp' } },
      { kind: 'ball', at: [3, 5] },
      { kind: 'ball', at: [4, 5] },
      { kind: 'link', a: { id: 3 }, b: { id: 4 }, drive: '1 + t' },
    ],
    WEIGHTLESS,
  );
  assert.deepEqual(session.latest.objects.get(2).keys, ['arrowup']);
  assert.deepEqual(session.latest.readings.get(2), [6, 0, -1, 0]);
  await session.call('keyboard.set', { keys: ['ArrowUp'] });
  await session.step(30);
  assert.deepEqual(session.latest.readings.get(2), [6.5, 0, -1, 1]);
  assertNear(session.latest.readings.get(5)[0], 1.5, 1e-3);
});

test('a joint that breaks is described as broken', async (t) => {
  const { session } = await watched(t, [
    { kind: 'body', at: [0, 5], mass: 10 },
    { kind: 'joint', type: 'hinge', a: 1, at: [0, 5.5], break_force: 20 },
  ]);
  assert.deepEqual(session.latest.objects.get(2).ground, [0, 5.5]);
  assert.equal(session.latest.objects.get(2).broken, false);
  await session.step(10);
  assert.equal(session.latest.objects.get(2).broken, true);
});

test('a held body is drawn at the pointer, unless a joint holds it', async (t) => {
  const { session } = await watched(t, [
    { kind: 'body', at: [-3, 5] },
    { kind: 'body', at: [3, 5] },
    { kind: 'joint', type: 'hinge', a: 2 },
  ]);
  const picture = emptySnapshot();
  interpolate(session.latest, 1, picture);
  for (const [id, expected] of [
    [1, [0, 7]],
    [2, [3.4, 5.2]],
  ]) {
    const at = [0, 7];
    const grab = { id, point: 0, offset: [0.4, 0.2], endedAt: null, at, path: [{ time: 0, at }] };
    new DragPredictor(grab).apply(picture, 0, 50);
    assertPlaces(positionOf(picture, grab), [expected], BOUND);
  }
});

for (const [name, scene] of Object.entries(MOVING_SCENES)) {
  test(`a moving body costs under 2 bytes a tick: ${name}`, async () => {
    const { bytes, moved } = await bytesABody(server, scene(200), 90);
    assert.ok(moved > 200 * 45, `only ${moved} moves`);
    assert.ok(bytes / moved < 2, `${bytes / moved} bytes`);
  });
}

test('bodies at rest cost nothing', async () => {
  const flyer = { kind: 'body', at: [-7, 8], velocity: [2, 0], angular_velocity: 50 };
  const still = (count) =>
    Array.from({ length: count }, (_, i) => ({
      kind: 'body',
      at: [(i % 30) / 2 - 7, 1 + Math.floor(i / 30) / 2],
      size: [0.3, 0.3],
    }));
  const bytesWith = async (count) =>
    (await bytesABody(server, { settings: WEIGHTLESS, objects: [flyer, ...still(count)] }, 30)).bytes;
  // A header's two times may each take a byte more or less.
  assert.ok((await bytesWith(300)) <= (await bytesWith(40)) + 2 * 30);
});
