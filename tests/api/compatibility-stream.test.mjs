// The decoder of 7b891c0, kept as it was written, follows today's stream: it shows the kinds that it knows as
// the commands tell of them, and passes over later kinds and sections.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, before, test } from 'node:test';

import { assertNear, until } from '../support/client.mjs';
import { loadPaused } from '../support/paused-room.mjs';
import { root, startServer } from '../support/server.mjs';
import { Decoder } from './7b891c0/decoder/decoder.js';
import { Reader } from './7b891c0/decoder/reader.js';

/** The kinds that it knows, with the fields that it takes as they are. */
const DESCRIBED_FIELDS = {
  rope: [],
  cloth: ['columns'],
  soft_body: [],
  ball: [],
  circle: ['at', 'radius'],
  box: ['at', 'size', 'angle'],
  ramp: ['from', 'to', 'thickness'],
  link: ['a', 'b', 'type', 'length', 'broken'],
  emitter: ['at', 'radius', 'lifetime', 'history'],
  volcano: ['at', 'power'],
  particle: [],
  field: ['bounds'],
};

// From protocol/stream.md.
const ERROR_SHARE = 1 / 8000;
const HEADER_BYTES = 9;
const [ERASED_SECTION, PIECES_SECTION] = [11, 12];
const POSE_SECTIONS = [13, 14, 15];

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

/** A viewer with the old decoder. `shown` decodes all that has come, and so throws what the decoder throws. */
async function watch(room) {
  const socket = await server.connect(room);
  const { frames } = socket;
  socket.ws.on('message', (_, binary) => binary && socket.notify('stream.ack', { received: frames.length }));
  await socket.call('stream.start', { version: 1 });
  await until(() => frames.length > 0);

  const decoder = new Decoder();
  let decoded = 0;
  let latest;
  const shown = () => {
    while (decoded < frames.length) latest = decoder.decode(frames[decoded++], latest);
    return latest;
  };
  return { frames, shown };
}

function sectionsOf(frame) {
  const body = frame.subarray(HEADER_BYTES);
  const reader = new Reader(new DataView(body.buffer, body.byteOffset, body.byteLength));
  for (let times = 2; times > 0; times--) reader.varint();
  const types = [];
  for (; !reader.done; reader.part()) types.push(reader.u8());
  return types;
}

function assertSent(section, viewers) {
  for (const { frames } of viewers)
    assert.ok(frames.flatMap(sectionsOf).includes(section), `section ${section}`);
}

function assertPlaces(flat, points, bound, what) {
  points
    .flat()
    .forEach((coordinate, i) => assertNear(flat[i], coordinate, bound, `${what}, coordinate ${i},`));
}

function assertSwarm({ count, positions }, points, bound, what) {
  assert.equal(count, points.length, what);
  assertPlaces(positions, points, bound, what);
}

function assertBody(shown, body, truth, bound) {
  const positions = shown.positions.subarray(2 * body.first);
  assertSwarm({ count: body.count, positions }, truth.positions, bound, `body ${body.id}`);
  assert.deepEqual([...body.pins], truth.pins);
  const nameOf = ([a, b]) => `${Math.min(a, b)}-${Math.max(a, b)}`;
  const intact = [...body.intact].flatMap((whole, i) => (whole ? nameOf(body.links.subarray(2 * i)) : []));
  assert.deepEqual(intact.sort(), truth.links.map(nameOf).sort());
}

function assertParticle({ position, trail, trailStart, trailEnd }, truth, bound) {
  const range = Math.max(...truth.curr_fis.map((value, axis) => Math.abs(value - truth.p0_fis[axis])));
  const allowed = Math.max(bound, range * ERROR_SHARE);
  assertPlaces(position, [truth.curr_fis], allowed, `particle ${truth.id}`);
  const points = { count: trailEnd - trailStart, positions: trail.subarray(3 * trailStart) };
  assertSwarm(points, truth.trail_three, allowed, `the trail of ${truth.id}`);
}

/** It knows a link's end only by its object and its point. */
const withoutOffset = (value) => (value?.offset ? { id: value.id, point: value.point } : value);

/** `truths` has the result of `object.get` for each object of a known kind, by id. */
function assertShows(shown, truths, bounds) {
  const [left, bottom, right, top] = bounds;
  const bound = Math.max(right - left, top - bottom) * ERROR_SHARE;
  assert.deepEqual(shown.space.bounds, bounds);
  assert.deepEqual([...shown.objects.keys()], [...truths.keys()]);
  for (const object of shown.objects.values()) {
    const truth = truths.get(object.id);
    for (const field of ['kind', ...DESCRIBED_FIELDS[truth.kind]])
      assert.deepEqual(object[field], withoutOffset(truth[field] ?? null), `${field} of ${object.id}`);
    assert.equal(object.color, truth.color ?? '');
  }

  const withTruths = (kind, states) => {
    const wanted = [...truths.values()].filter((truth) => truth.kind === kind);
    assert.equal(states.length, wanted.length, kind);
    return states.map((state, i) => [state, wanted[i]]);
  };
  for (const body of shown.bodies) assertBody(shown, body, truths.get(body.id), bound);
  for (const [state, truth] of withTruths('particle', shown.particles)) assertParticle(state, truth, bound);
  for (const [{ particles }, truth] of withTruths('emitter', shown.emitters))
    assertSwarm(particles, truth.positions, bound, `emitter ${truth.id}`);
  for (const [{ lava, ash, erupting }, truth] of withTruths('volcano', shown.volcanoes)) {
    assert.equal(erupting, truth.erupting);
    assertSwarm(lava, truth.lava, bound, 'lava');
    assertSwarm(ash, truth.ash, bound, 'ash');
  }
}

/** Steps once, which pauses, and holds that tick's frame against the room's own account. */
async function assertAllShowRoom(viewers, room) {
  const { tick } = await room.step(1);
  const { settings, objects } = await room.call('world.get');
  const truths = new Map();
  for (const { id, kind } of objects) if (kind in DESCRIBED_FIELDS) truths.set(id, await room.get(id));
  for (const { shown } of viewers) {
    await until(() => shown().paused && shown().tick === tick);
    assertShows(shown(), truths, settings.bounds);
  }
}

/** Enough frames in a row that most are predicted from the ones before. */
async function runLive(room, viewer) {
  const wanted = viewer.frames.length + 20;
  await room.call('world.resume');
  await until(() => viewer.frames.length >= wanted || viewer.shown().resting);
}

/** The ticks before a scene is looked at, where none would show too little. */
const TICKS_AHEAD = { volcano: 400 };

for (const file of readdirSync(join(root, 'server/scenes'))) {
  const name = basename(file, '.json');
  test(`it shows the scene ${name}, to an early and a late viewer`, async () => {
    const room = await loadPaused(server, { name });
    const early = await watch(room);
    await room.step(TICKS_AHEAD[name] ?? 10);
    await runLive(room, early);
    await assertAllShowRoom([early, await watch(room)], room);
  });
}

const OBJECTS = [
  { id: 1, kind: 'rope', from: [-6, 8], to: [-6, 6], points: 9 },
  { id: 3, kind: 'soft_body', at: [0, 0.6], shape: 'box', size: [1, 1] },
  { id: 5, kind: 'ball', at: [4, 8], color: 'teal' },
  { id: 6, kind: 'field', ax: '1', ay: '0', bounds: [3, 0, 5, 9] },
];

test('it passes over the pieces of a cut soft body, and over erased points', async () => {
  const room = await loadPaused(server, { scene: { objects: OBJECTS } });
  const viewers = [await watch(room)];
  await room.call('tear', { from: [0.03, 0], to: [0.03, 2] });
  await room.call('tear', { id: 1, between: [4, 5] });
  await room.call('object.remove', { id: 1, point: 8 });
  assert.equal((await room.get(3)).pieces, 2);
  await runLive(room, viewers[0]);
  viewers.push(await watch(room));
  await assertAllShowRoom(viewers, room);
  assertSent(ERASED_SECTION, viewers);
  assertSent(PIECES_SECTION, viewers);

  for (let edits = 3; edits > 0; edits--) await room.call('undo');
  assert.equal((await room.get(3)).pieces, 1);
  await assertAllShowRoom(viewers, room);
});

test('it passes over a later kind as that comes, changes and goes', async () => {
  const room = await loadPaused(server, { scene: { objects: OBJECTS } });
  const viewers = [await watch(room)];
  for (const [method, params] of [
    ['spawn', { id: 2, kind: 'label', at: [1, 5], text: 'Between two bodies' }],
    ['object.set', { id: 2, at: [2, 5], text: 'Größer' }],
    ['object.remove', { id: 2 }],
    ['undo'],
  ]) {
    await room.call(method, params);
    viewers.push(await watch(room));
    await assertAllShowRoom(viewers, room);
  }

  // In one batch, so that a frame replaces the ball with the label.
  const batch = [
    { method: 'object.remove', params: { id: 5 } },
    { method: 'spawn', params: { id: 5, kind: 'label', at: [4, 8], text: 'No longer a ball' } },
  ];
  await room.post(JSON.stringify(batch.map((call, id) => ({ jsonrpc: '2.0', id, ...call }))));
  assert.equal((await room.get(5)).kind, 'label');
  await runLive(room, viewers[0]);
  await assertAllShowRoom(viewers, room);
});

test('it passes over bodies, joints, forces and all that turns', async () => {
  const objects = [
    ...OBJECTS,
    { id: 2, kind: 'body', at: [-3, 5], angular_velocity: 90 },
    { id: 4, kind: 'ball', at: [2, 5], rolls: true, angular_velocity: 200 },
    { id: 7, kind: 'joint', type: 'hinge', a: 2, at: [-3, 5.4], motor_speed: 90, motor_max: 50 },
    { id: 8, kind: 'force', on: { id: 4 }, fx: 'sin(t)' },
    { id: 9, kind: 'box', at: [6, 2], size: [1, 1], velocity: [-0.1, 0], angular_velocity: 30 },
    { id: 10, kind: 'link', a: { id: 2, offset: [0.5, 0] }, b: { id: 1, point: 8 }, solid: true },
    { id: 11, kind: 'link', a: { id: 4 }, b: { id: 5 }, drive: '3.6 + 0.1 sin(t)' },
  ];
  const room = await loadPaused(server, { scene: { objects } });
  const viewers = [await watch(room)];
  await room.call('grab', { id: 2, offset: [0.2, 0.2] });
  await room.call('pin', { id: 2, offset: [0, 0.4] });
  await runLive(room, viewers[0]);
  viewers.push(await watch(room));
  await assertAllShowRoom(viewers, room);
  for (const section of POSE_SECTIONS) assertSent(section, viewers);
  await room.call('object.remove', { id: 2 });
  await assertAllShowRoom(viewers, room);
});
