import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { runInNewContext } from 'node:vm';

import { assertNear, assertRefused } from '../support/client.mjs';
import { loadPaused } from '../support/paused-room.mjs';
import { startServer } from '../support/server.mjs';

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const pausedRoom = (params = { name: 'empty' }) => loadPaused(server, params);

const landing = {
  id: 1712000000000.5,
  name: '<b>Landed</b>',
  conditions: [{ variable: 'y', operator: '==', value: 0 }],
  conditionLogic: 'AND',
  actions: [{ type: 'changeColor', payload: '#00ff00' }, { type: 'pause' }],
  enabled: true,
  triggered: false,
};

const pdata = {
  id: 7,
  color: '#ff0000',
  mass: 2,
  p0_fis: [0, 1, 0],
  v0_fis: [1, 0, 0.5],
  a0_fis: [0, 0, 0],
  fx: '-Math.sin(t)',
  fy: '0',
  fz: '',
  forces: [{ id: 'drag', vec: ['-0.1vx', '0', ''] }],
  isMassless: false,
  events: [landing],
  curr_fis: [0, 1, 0],
  curr_vel: [1, 0, 0.5],
  t: 0,
  trail_three: [],
  enSuelo: false,
};
const now = { at: pdata.p0_fis, velocity: pdata.v0_fis, angle: 0, angular_velocity: 0 };
const newborn = { kind: 'particle', ...pdata, now };

for (const [name, count] of [
  ['burst', 3000],
  ['vortex', 7500],
]) {
  test(`${name} holds ${count} particles, all within its bounds`, async () => {
    const room = await pausedRoom({ name });
    await room.step(1000);
    const { counts } = await room.call('world.get');
    const emitter = await room.get(1);
    assert.deepEqual([counts.particles, emitter.count, emitter.positions.length], [count, count, count]);
    assert.ok(emitter.positions.every(([x, y]) => Math.abs(x) <= 6 && y >= 0 && y <= 8));
  });
}

test('the volcano scene erupts on time, and its state lists lava and ash', async () => {
  const room = await pausedRoom({ name: 'volcano' });
  assert.equal((await room.call('world.step', { ticks: 1000, until: 'eruption' })).tick, 375);
  await room.step(191);
  const { erupting, pressure, lava, ash } = await room.get(1);
  assert.deepEqual([erupting, pressure], [true, 1]);
  assertNear(lava.length + ash.length, 1250, 250, 'the live count');
  assert.equal((await room.call('world.get')).counts.particles, lava.length + ash.length);
});

test('the formulas scene has its weavers, a kinematic particle and a projectile that changes colour', async () => {
  const room = await pausedRoom({ name: 'formulas' });
  const { objects } = await room.call('world.get');
  const colors = () => Promise.all(objects.map(async ({ id }) => (await room.get(id)).color));
  const first = await colors();
  await room.step(300);
  assert.equal(new Set(first).size, 22);
  assert.equal((await colors()).filter((color, index) => color !== first[index]).length, 1);
  assert.equal((await room.get(21)).isMassless, true);
});

test('PData is spawned as it is and reads back unchanged', async () => {
  const room = await pausedRoom();
  assert.deepEqual(await room.call('spawn', pdata), { id: 7 });
  assert.deepEqual(await room.get(7), newborn);
});

test('what object.get gives can be spawned, and is born afresh under a new id', async () => {
  const room = await pausedRoom();
  await room.call('spawn', { ...pdata, events: [{ ...landing, actions: [] }] });
  await room.step(60);
  const flown = await room.get(7);
  assert.deepEqual([flown.events[0].triggered, flown.enSuelo, flown.trail_three.length], [true, true, 60]);
  assert.deepEqual(flown.trail_three.at(-1), flown.curr_fis);

  const born = await room.get((await room.call('spawn', flown)).id);
  assert.deepEqual(born, { ...newborn, id: 8, events: [{ ...landing, actions: [] }] });
});

test('an event tells every client, recolours and pauses, and a reset undoes it all', async () => {
  const room = await pausedRoom({ scene: [pdata] });
  const sockets = [await server.connect(room), await server.connect(room)];
  await room.call('world.resume');
  for (const socket of sockets) {
    const { type, id, name } = await socket.notification('event');
    assert.deepEqual({ type, id, name }, { type: 'formula', id: 7, name: landing.name });
  }
  const { paused, tick } = await room.call('world.get');
  assert.deepEqual([paused, tick, (await room.get(7)).color], [true, 27, '#00ff00']);
  await room.call('world.reset');
  assert.deepEqual(await room.get(7), newborn);
});

test('a formula that turns non-finite is reported, and the room goes on', async () => {
  const room = await pausedRoom({ scene: [{ p0_fis: [0, 5, 0], fx: 'log(0.1 - t)' }] });
  const socket = await server.connect(room);
  assert.equal((await room.step(30)).tick, 30);
  assert.match(
    (await socket.notification('event', ({ type }) => type === 'formula_error')).message,
    /fx is not finite/,
  );
  assert.match((await room.get(1)).error, /fx is not finite/);
});

test('a bad formula is refused with its field and position, and nothing changes', async () => {
  const room = await pausedRoom({ scene: [pdata] });
  const hash = await room.hash();
  const refused = (method, params, pattern) => assertRefused(room.call(method, params), -32602, pattern);
  await refused('spawn', { p0_fis: [0, 0, 0], fy: '1,5' }, /fy .*position 2/);
  await refused('spawn', { kind: 'field', ax: 'process.exit()', ay: '0' }, /ax .*position 1/);
  await refused(
    'object.set',
    { id: 7, mass: 3, forces: [{ vec: ['', '', 'x=3'] }] },
    /forces\[0\]\.vec\[2\] .*position 2/,
  );
  await refused('object.set', { id: 7, fx: 'x+'.repeat(50_000) }, /fx .*1000 characters/);
  await refused('object.set', { id: 7, events: [{ actions: [{ type: 'eval' }] }] }, /type .*changeColor/);
  await refused('scene.load', { scene: [pdata, { p0_fis: [0, 0, 0], fz: '2*(' }] }, /\[1\]\.fz .*position 4/);
  assert.equal(await room.hash(), hash);
});

test('formula.check says where a mistake is', async () => {
  const room = server.room();
  assert.deepEqual(await room.call('formula.check', { formula: '2sin(t)' }), { valid: true });
  const { valid, position, fault } = await room.call('formula.check', { formula: '−2sinn(t)' });
  assert.deepEqual([valid, position], [false, 3]);
  assert.match(fault, /sinn/);
});

test('seeded random formulas have the value that JavaScript gives them', async () => {
  let seed = 1;
  const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  const forms = [
    ...['+', '-', '*', '/', '%', '<', '>=', '==', '!='].map((sign) => (a, b) => `${a} ${sign} ${b}`),
    ...['abs', 'atan', 'cbrt', 'round', 'sign'].map((name) => (a) => `Math.${name}(${a})`),
    (a, b) => `Math.max(${a}, ${b})`,
    (a, b) => `(${a}) * -(${b})`,
    (a, b) => `${a} ? ${b} : ${pick(['x', '-1'])}`,
    (a) => `(${a}) ** 2`,
  ];
  const grow = (depth) =>
    depth === 0 ? pick(['x', 'y', 'vz', '0', '2', '0.25']) : pick(forms)(grow(depth - 1), grow(depth - 1));
  const cases = Array.from({ length: 300 }, () => grow(3))
    .map((text) => ({ text, value: runInNewContext(text, { x: 3, y: -1.5, vz: 7 }) }))
    .filter(({ value }) => Math.abs(value) < 1e9);

  const objects = cases.map(({ text }) => ({ p0_fis: [3, -1.5, 0], v0_fis: [0, 0, 7], fx: text }));
  const settings = { particle_dt: 1, particle_ground: false };
  const room = await pausedRoom({ scene: { format: 'weft-scene', version: 1, settings, objects } });
  await room.step(1);
  for (const [index, { text, value }] of cases.entries()) {
    assertNear((await room.get(index + 1)).curr_vel[0], Number(value), 1e-9, text);
  }
});

test('each system can be edited live, and the edit undone', async () => {
  const room = await pausedRoom();
  for (const [object, change] of [
    [
      { kind: 'emitter', at: [0, 4] },
      { at: [1, 2], force: -5, history: 0 },
    ],
    [
      { kind: 'volcano', at: [0, 0] },
      { at: [2, 0], power: 2, max_particles: 300 },
    ],
    [{ p0_fis: [0, 1, 0] }, { fx: '-x', isMassless: true }],
    [
      { kind: 'field', ax: '1', ay: '0' },
      { ay: 'sin(x)', bounds: [0, 0, 1, 1] },
    ],
  ]) {
    const { id } = await room.call('spawn', object);
    const original = await room.get(id);
    const changed = await room.call('object.set', { id, ...change });
    assert.deepEqual({ ...changed, ...change }, changed);
    await room.call('undo');
    assert.deepEqual(await room.get(id), original);
  }
});

test('an export in mid-flight runs on to the same hash', async () => {
  const room = await pausedRoom({ name: 'volcano' });
  await room.call('spawn', { kind: 'emitter', at: [-3, 3], rate: 77.7 });
  await room.call('spawn', {
    ...pdata,
    fz: 'random()',
    events: [{ ...landing, actions: [landing.actions[0]] }],
  });
  await room.step(420);
  const twin = await pausedRoom({ scene: await room.call('scene.export') });
  await Promise.all([room.step(100), twin.step(100)]);
  assert.equal(await twin.hash(), await room.hash());
});

function simulatorFile(settings, ...particles) {
  const common = {
    id: 1712345678901.25,
    color: '#123456',
    mass: 4,
    t: 0,
    enSuelo: false,
    kinematicMode: 'position',
    events: [],
  };
  const particulas = particles.map((particle) => ({ ...common, trail_three: [[9, 9, 9]], ...particle }));
  return { version: '1.1', timestamp: '2026-01-01T00:00:00.000Z', settings, particulas };
}

test('a Particle-Simulator file has z up, standard gravity and RK4, and fx does not act', async () => {
  const particle = {
    p0_fis: [2, 0, 0],
    v0_fis: [0, 3, 0],
    fy: '100',
    forces: [{ id: 1, vec: ['-4*x', '0', ''] }],
  };
  const room = await pausedRoom({
    scene: simulatorFile({ gravity: true, friction: 0, collisibleGround: false }, particle, particle),
  });
  assert.equal(room.warnings.length, 1);
  assert.match(room.warnings[0], /fy/);
  await room.step(300);
  const { objects } = await room.call('world.get');
  assert.equal(objects.length, 2);
  const { curr_fis: position } = await room.get(objects[1].id);
  [2 * Math.cos(5), 15, -9.80665 * 12.5].forEach((expected, axis) =>
    assertNear(position[axis], expected, 1e-6),
  );
});

test("a Particle-Simulator file's settings carry over, and what cannot is named", async () => {
  const given = { gravity: false, friction: 0.7, collisibleGround: true, timeScale: 2, particleRadius: 0.4 };
  const room = await pausedRoom({
    scene: simulatorFile(given, {
      p0_fis: [0, 0, 0],
      fz: 'sin(t)',
      charge: 1,
      trailWidth: 2,
    }),
  });
  const { settings } = await room.call('world.get');
  assert.deepEqual(
    [settings.gravity_enabled, settings.particle_friction, settings.particle_ground],
    [false, 0.7, true],
  );
  for (const name of ['timeScale', 'particleRadius', 'fz', 'charge', 'trailWidth']) {
    assert.ok(
      room.warnings.some((warning) => warning.includes(name)),
      `${name} in ${room.warnings}`,
    );
  }
  await assertRefused(
    room.call('scene.load', { scene: { version: '1.0', particulas: [3] } }),
    -32602,
    /particulas\[0\]/,
  );
});
