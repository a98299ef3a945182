import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { contoursOf } from '../../client-web/src/kinds/water/contours.js';
import { wetTileNear } from '../../client-web/src/kinds/water/tiles.js';
import { assertNear, until } from '../support/client.mjs';
import { startServer } from '../support/server.mjs';
import { joinRoom } from './support.mjs';
import { DAM_BREAK, kbitsASecond, waterBytes } from './water-bytes.mjs';

const EVERYWHERE = [-Infinity, -Infinity, Infinity, Infinity];

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

async function watch(t, objects, settings = {}) {
  const room = server.room();
  await room.call('scene.load', { scene: { settings, objects }, paused: true });
  return { room, session: await joinRoom(t, server.url, room.name) };
}

const water = (from, to, fields) => ({ kind: 'water', from, to, ...fields });

/** As lists of places in metres. */
const outlinesOf = (pool) =>
  contoursOf(pool, EVERYWHERE).map((flat) =>
    Array.from({ length: flat.length / 2 }, (_, i) =>
      [0, 1].map((axis) => pool.origin[axis] + flat[2 * i + axis] * pool.spacing),
    ),
  );

/** Each particle is drawn, and all that is drawn is near a particle. */
async function assertShowsParticles({ room, session }) {
  const { positions, spacing } = await room.call('object.get', { id: 1 });
  const [pool] = session.latest.pools;
  assert.equal(session.latest.particleCount, positions.length);
  const drops = Array.from({ length: pool.drops.count }, (_, i) => pool.drops.positions.subarray(2 * i));
  const isNear = (places, [x, y], reach) => places.some((at) => Math.hypot(at[0] - x, at[1] - y) <= reach);
  for (const at of positions)
    assert.ok(wetTileNear(pool, at, spacing) || isNear(drops, at, spacing / 8), `${at} is not shown`);
  for (const at of [...outlinesOf(pool).flat(), ...drops])
    assert.ok(isNear(positions, at, 1.5 * spacing), `there is no water at ${at[0]}, ${at[1]}`);
}

test('the outline lies a quarter of a spacing outside the water, wherever that is between nodes', async (t) => {
  for (const shift of [0, 0.01, 0.025, 0.04]) {
    const { room, session } = await watch(t, [water([shift, 1 + shift], [2 + shift, 2 + shift])]);
    const { positions } = await room.call('object.get', { id: 1 });
    const top = Math.max(...positions.map(([, y]) => y)) + 0.025;
    const [outline, ...others] = outlinesOf(session.latest.pools[0]);
    assert.equal(others.length, 0);
    const surface = outline.filter(([x, y]) => x > 0.2 && x < 1.8 && y > 1.5);
    assert.ok(surface.length > 30);
    for (const [, y] of surface) assertNear(y - top, 0.0125, 0.006);
  }
});

test('steps, erasing, undo and a seek show the present particles', async (t) => {
  const watched = await watch(t, [water([-8, 2], [-6.5, 4]), { kind: 'circle', at: [-7, 1], radius: 0.3 }]);
  const { session } = watched;
  const shown = async (method, params) => {
    const before = session.latest;
    await session.call(method, params);
    await until(() => session.latest !== before);
    await assertShowsParticles(watched);
  };
  for (const ticks of [1, 30, 1, 1, 25]) {
    await session.step(ticks);
    await assertShowsParticles(watched);
  }
  await shown('water.erase', { at: [-7.5, 0.2], radius: 0.5 });
  assert.ok(session.latest.particleCount < 1200);
  await shown('undo');
  await shown('history.seek', { tick: 20 });
});

test('a world that replaces one with the same history shows its own water', async (t) => {
  const watched = await watch(t, [water([0, 0], [1, 1])]);
  const { epoch } = watched.session.latest;
  await watched.room.call('scene.load', { scene: { objects: [water([3, 3], [4, 4])] }, paused: true });
  await until(() => watched.session.latest.epoch > epoch);
  await assertShowsParticles(watched);
});

test('waters that are alike are one pool without a seam, and each owns its part', async (t) => {
  const { session } = await watch(t, [
    water([0, 0], [2, 1]),
    water([4, 0], [5, 1], { color: 'gold' }),
    water([2, 0], [3.5, 1]),
    water([6, 0], [7, 1], { spacing: 0.1 }),
  ]);
  const { pools } = session.latest;
  assert.deepEqual(
    pools.map((pool) => [pool.object.id, outlinesOf(pool).length]),
    [
      [1, 1],
      [2, 1],
      [4, 1],
    ],
  );
  assert.deepEqual(
    [1, 3].map((x) => wetTileNear(pools[0], [x, 0.5], 0).owner),
    [0, 2],
  );
});

test('fine water in the corners of the widest world is in its place, in few bytes', async (t) => {
  const corners = [-1000, 999.8].map((side) =>
    water([side, side], [side + 0.2, side + 0.2], { spacing: 0.01 }),
  );
  const settings = { bounds: [-1000, -1000, 1000, 1000] };
  const { session } = await watch(t, corners, settings);
  const rightmost = outlinesOf(session.latest.pools[0]).map((outline) =>
    Math.max(...outline.map(([x]) => x)),
  );
  assertNear(rightmost[0], -999.8, 0.005);
  assertNear(rightmost[1], 1000, 0.005);
  assert.ok((await waterBytes(server, { settings, objects: corners }, 0)).keyframe < 1500);
});

test('a dam break of 20,000 particles takes under 2 Mbit/s', async () => {
  const { ticks } = await waterBytes(server, DAM_BREAK, 240);
  assert.ok(kbitsASecond(ticks) < 2000, `${kbitsASecond(ticks)} kbit/s`);
});

test('water that sleeps adds nothing to a frame', async (t) => {
  const { room, session } = await watch(t, [water([0, 0], [1, 0.5])], { bounds: [0, 0, 1, 2] });
  await session.step(1800);
  await room.call('world.resume');
  await until(() => session.latest.resting && !session.latest.paused, 'the water to sleep');
  const socket = await server.connect(room);
  await socket.call('stream.start');
  await until(() => socket.frames.length > 2);
  // The header, and a section with no points.
  assert.ok(socket.frames[2].length < 20, `${socket.frames[2].length} bytes`);
});
