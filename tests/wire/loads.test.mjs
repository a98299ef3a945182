// What links and joints carry, from the real server to the scale of the stress colours.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { Camera } from '../../client-web/src/canvas/camera.js';
import { LoadScale } from '../../client-web/src/render/load-scale.js';
import { assertNear, until } from '../support/client.mjs';
import { startServer } from '../support/server.mjs';
import { chainsOf, loadBytes } from './load-bytes.mjs';
import { joinRoom } from './support.mjs';

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const G = 9.81;
/** Half a level. */
const ROUNDING = 2 ** (1 / 16) - 1;

const OBJECTS = [
  // A bracket with 10 kg at its tip: a tie at 45 degrees above a level strut.
  { id: 1, kind: 'ball', at: [-6, 7], pinned: true },
  { id: 2, kind: 'ball', at: [-6, 5], pinned: true },
  { id: 3, kind: 'ball', at: [-4, 5], mass: 10 },
  { id: 4, kind: 'link', a: { id: 1 }, b: { id: 3 }, break_force: 500 },
  { id: 5, kind: 'link', a: { id: 2 }, b: { id: 3 } },
  // One body hangs from a hinge, and two stand on welds.
  { id: 6, kind: 'body', at: [4, 6], size: [0.2, 1], mass: 2 },
  { id: 7, kind: 'joint', type: 'hinge', a: 6, at: [4, 6.5] },
  { id: 8, kind: 'body', at: [6, 3], size: [0.4, 1], mass: 3 },
  { id: 9, kind: 'body', at: [6, 4], size: [0.4, 1], mass: 1 },
  { id: 10, kind: 'joint', type: 'weld', a: 8, at: [6, 2.5] },
  { id: 2 ** 40, kind: 'joint', type: 'weld', a: 8, b: 9, at: [6, 3.5] },
];
const FORCES = [
  [4, 10 * G * Math.SQRT2],
  [5, -10 * G],
  [7, 2 * G],
  [10, -4 * G],
  [2 ** 40, -G],
];

async function settled(t) {
  const room = server.room();
  await room.call('scene.load', { scene: { objects: OBJECTS }, paused: true });
  const session = await joinRoom(t, server.url, room.name);
  await session.step(300);
  return { room, session };
}

function assertForces({ loads }) {
  assert.equal(loads.size, FORCES.length);
  for (const [id, force] of FORCES)
    assertNear(loads.get(id).force, force, ROUNDING * Math.abs(force), `${id}`);
  assertNear(loads.get(4).limit, 500, ROUNDING * 500);
  assert.equal(loads.get(5).limit, Infinity);
}

test('tension and compression reach viewers who were there, or join while it is paused or asleep', async (t) => {
  const { room, session } = await settled(t);
  assertForces(session.latest);
  assertForces((await joinRoom(t, server.url, room.name)).latest);
  await room.call('world.resume');
  await until(() => session.latest.resting && !session.latest.paused);
  const { loads, tick } = session.latest;
  assertForces((await joinRoom(t, server.url, room.name)).latest);
  await until(() => session.latest.tick > tick + 30);
  assert.equal(session.latest.loads, loads, 'a sleeping room sent loads');
});

test('they follow a running world, and go with what breaks or is removed', async (t) => {
  const { room, session } = await settled(t);
  await room.call('world.resume');
  await room.call('object.set', { id: 6, mass: 20 });
  await until(() => Math.abs(session.latest.loads.get(7).force / (20 * G) - 1) < ROUNDING);
  await room.call('object.set', { id: 4, break_force: 100 });
  await room.call('object.remove', { id: 6 });
  await until(() => !session.latest.loads.has(4) && !session.latest.loads.has(7));
});

test('a thousand swinging joints cost under 2 bits each a frame', async () => {
  const { loads, frames } = await loadBytes(server, { scene: chainsOf(1000) }, 60);
  assert.ok(loads > 0 && (8 * loads) / frames / 1000 < 2, `${loads} bytes in ${frames} frames`);
});

test('the scale is the greatest force in view, and holds through a jolt or a lull', async (t) => {
  const { session } = await settled(t);
  const camera = new Camera();
  camera.resize(800, 450, { x: 0, y: 0, width: 800, height: 450 });
  const scale = new LoadScale();
  let nowMs = 0;
  const after = (ms, factor) => {
    const loads = new Map(
      [...session.latest.loads].map(([id, { force }]) => [id, { force: force * factor }]),
    );
    const picture = { ...session.latest, paused: false, resting: false, loads };
    for (const end = nowMs + ms; nowMs < end; nowMs += 20) scale.follow(picture, camera, nowMs);
    return scale.newtons;
  };
  assert.deepEqual(
    [after(100, 1), after(200, 50), after(2000, 0.1), after(100, 1), after(500, 10), after(3500, 0.1)],
    [150, 150, 150, 150, 1500, 15],
  );
  camera.fit([2, 2, 8, 7]);
  scale.follow(session.latest, camera, nowMs);
  assert.equal(scale.newtons, 50);
});
