import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';

import { Decoder } from '../../client-web/src/wire/decoder.js';
import { Reader } from '../../client-web/src/codec/reader.js';
import { readSeries } from '../../client-web/src/codec/series.js';
import { angleOf, pointIndex } from '../../client-web/src/core/world.js';
import { interpolate } from '../../client-web/src/state/interpolate.js';
import { emptySnapshot, listPoints } from '../../client-web/src/wire/snapshot.js';
import { Decoder as ReleasedDecoder } from '../api/7b891c0/decoder/decoder.js';
import { assertNear } from '../support/client.mjs';
import { assertPlaces, errorBound, seededRandom } from './support.mjs';

const FOLDER = new URL('../../protocol/golden/', import.meta.url);
const STREAMS = readdirSync(FOLDER)
  .map((file) => basename(file, '.jsonl'))
  .filter((name) => name !== 'series');

function golden(name) {
  const text = readFileSync(new URL(`${name}.jsonl`, FOLDER), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const bytes = (hex) => Uint8Array.from(Buffer.from(hex, 'hex'));
const plain = (value) =>
  ArrayBuffer.isView(value) || value instanceof Set || Array.isArray(value)
    ? Array.from(value, plain)
    : value;

function assertParticles(particles, expected, bound, assertRest) {
  assert.equal(particles.count, expected.length);
  assertPlaces(particles.positions, expected, bound);
  expected.forEach(([, , ...rest], i) => assertRest(particles.ages[i], particles.spent[i], ...rest));
}

function assertSystems(snapshot, world, bound) {
  for (const kind of ['emitters', 'volcanoes', 'particles'])
    assert.equal(snapshot[kind].length, world[kind].length);
  world.emitters.forEach((expected, i) =>
    assertParticles(snapshot.emitters[i].particles, expected, bound, (age, _, ticks) =>
      assertNear(age, ticks / 60, 1e-6),
    ),
  );
  world.volcanoes.forEach(({ pressure, erupting, lava, ash }, i) => {
    const volcano = snapshot.volcanoes[i];
    assert.deepEqual([volcano.pressure, volcano.erupting], [pressure, erupting]);
    assertParticles(volcano.lava, lava, bound, (_, spent, cooled) => assertNear(spent, cooled, 1e-3));
    assertParticles(volcano.ash, ash, bound, (_, spent, age, lifetime) =>
      assertNear(spent, age / lifetime, 1e-6),
    );
  });
  world.particles.forEach(({ position, trail_length: length, trail_samples: samples }, i) => {
    const { trail, trailStart, trailEnd, ...particle } = snapshot.particles[i];
    assertPlaces(particle.position, [position], bound, 3);
    assert.equal(trailEnd - trailStart, length);
    samples.forEach((sample, n) => {
      const point = trailStart + [0, length >> 1, length - 1][n];
      assertPlaces(trail.subarray(3 * point), [sample], bound, 3);
    });
  });
}

function assertPoses({ posed, poses, readings }, world, bound) {
  assert.deepEqual([posed.length, readings.size], [world.poses?.length ?? 0, world.readings?.length ?? 0]);
  for (const { id, centre, radians } of world.poses ?? []) {
    const { slot, grid } = posed.find((object) => object.id === id);
    if (centre) assertPlaces(poses.subarray(3 * slot), [centre], bound / 2);
    assertNear(Math.sin((poses[3 * slot + 2] - radians) / 2), 0, grid.radians / 4 + 1e-8);
  }
  for (const { id, values } of world.readings ?? [])
    values.forEach((value, i) => assertNear(readings.get(id)[i], value, Math.abs(value) / 2 ** 16));
}

function assertLoads({ loads }, world) {
  const newtons = (level) => (Math.sign(level) * (2 ** (Math.abs(level) / 8) - 1)) / 100;
  const expected = (world.loads ?? []).filter(({ force, limit }) => force || limit);
  assert.equal(loads.size, expected.length);
  for (const { id, force, limit } of expected) {
    assertNear(loads.get(id).force, newtons(force), 1e-9 * Math.abs(newtons(force)));
    assertNear(1 / loads.get(id).limit, limit ? 1 / newtons(limit) : 0, 1e-12);
  }
}

function assertPools({ pools, space }, world) {
  assert.deepEqual(
    pools.map(({ object }) => object.id),
    (world.pools ?? []).map(({ id }) => id),
  );
  world.pools?.forEach((expected, i) => {
    const { tiles, drops, spacing } = pools[i];
    assert.ok([...tiles.keys()].every((key) => expected.tiles.some((tile) => tile.key === key)));
    for (const { key, fills, velocity, owner } of expected.tiles) {
      const tile = tiles.get(key);
      bytes(fills).forEach((fill, node) => assertNear(tile?.levels[node] ?? 0, fill / 16, 0.75));
      if (!tile) continue;
      assert.equal(tile.owner, owner);
      [tile.vx, tile.vy].forEach((sent, axis) =>
        assertNear(sent, velocity[axis], 1 + Math.abs(velocity[axis]) / 10),
      );
    }
    assert.equal(drops.count, expected.drops.length);
    const inMetres = (place) => place.map((nodes, axis) => space.bounds[axis] + (nodes - 8) * spacing);
    assertPlaces(drops.positions, expected.drops.map(inMetres), spacing / 16);
  });
}

function assertShows(snapshot, world) {
  const { tick, epoch, paused, cursors, grabs, bounds } = world;
  assert.deepEqual(
    [snapshot.tick, snapshot.epoch, snapshot.paused, snapshot.cursors, snapshot.grabs, snapshot.space.bounds],
    [tick, epoch, paused, cursors, grabs, bounds],
  );
  assertNear(snapshot.time, world.time_ms, 0.1);
  assert.deepEqual(
    [...snapshot.objects.keys()],
    world.objects.map(({ id }) => id),
  );
  for (const { cuts = [], ...expected } of world.objects) {
    const object = snapshot.objects.get(expected.id);
    assert.deepEqual(
      [...(object.cuts?.entries() ?? [])].filter(([, along]) => along > 0),
      cuts,
    );
    for (const [field, value] of Object.entries(expected))
      assert.deepEqual(plain(object[field]), value, field);
  }
  assert.equal(snapshot.pointCount, world.points.length);
  assertPlaces(snapshot.positions, world.points, errorBound(bounds));
  assertSystems(snapshot, world, errorBound(bounds));
  assertPoses(snapshot, world, errorBound(bounds));
  assertLoads(snapshot, world);
  assertPools(snapshot, world);
}

test('golden series decode to their values', () => {
  for (const { bytes: hex, values } of golden('series')) {
    const reader = new Reader(new DataView(bytes(hex).buffer));
    assert.deepEqual([...readSeries(reader, values.length).subarray(0, values.length)], values);
    assert.ok(reader.done);
  }
});

for (const name of STREAMS) {
  test(`the golden ${name} decode to what was encoded, wherever a viewer joins`, () => {
    const lines = golden(name);
    for (let first = 0; first < lines.length; first++) {
      const decoder = new Decoder();
      const snapshot = decoder.decode(bytes(lines[first].keyframe));
      assertShows(snapshot, lines[first].world);
      for (const { frame, world } of lines.slice(first + 1))
        assertShows(decoder.decode(bytes(frame), snapshot), world);
    }
  });
}

test('tears are told once and where they are, and earlier snapshots keep their links', () => {
  const decoder = new Decoder();
  const snapshots = golden('bodies').map(({ frame }) => decoder.decode(bytes(frame)));
  assert.deepEqual(
    snapshots.map(({ tears }) => tears.length / 2),
    [0, 0, 3, 0, 1, 0, 0, 0, 0],
  );
  assert.deepEqual(
    snapshots.slice(1, 3).map(({ linkCount }) => linkCount),
    [59, 56],
  );
  assert.ok(snapshots[1].bodies[0].intact.every(Boolean));
  const { tears, positions } = snapshots[2];
  assertNear(tears[0], (positions[2 * 2] + positions[2 * 3]) / 2, 1e-9);
});

test('the first released decoder passes over cuts and loads, wherever it joins', () => {
  for (const lines of ['cuts', 'loads'].map(golden)) {
    for (let first = 0; first < lines.length; first++) {
      const decoder = new ReleasedDecoder();
      lines.slice(first).forEach(({ frame, keyframe, world }, i) => {
        const { objects, bodies, positions } = decoder.decode(bytes(i === 0 ? keyframe : frame));
        assert.equal(objects.size, world.objects.length);
        assert.deepEqual(plain(bodies[0].intact), world.objects[0].intact);
        assertPlaces(positions, world.points, errorBound(world.bounds));
      });
    }
  }
});

test('the first released decoder passes over water, taps and drains, wherever it joins', () => {
  const lines = golden('water');
  for (let first = 0; first < lines.length; first++) {
    const decoder = new ReleasedDecoder();
    lines.slice(first).forEach(({ frame, keyframe, world }, i) => {
      const { objects, positions } = decoder.decode(bytes(i === 0 ? keyframe : frame));
      assert.deepEqual([...objects.keys()], [9]);
      assertPlaces(positions, world.points, errorBound(world.bounds));
    });
  }
});

test('drops go on from where they were, and water that is not sent stands still', () => {
  const decoder = new Decoder();
  const snapshots = golden('water').map(({ frame }) => decoder.decode(bytes(frame)));
  const falls = ({ pools: [{ drops }] }) =>
    Array.from({ length: drops.count }, (_, i) => drops.previous[2 * i + 1] - drops.positions[2 * i + 1]);
  assert.deepEqual(falls(snapshots[3]), [0.5, 0.5, 0]);
  const picture = emptySnapshot();
  interpolate(snapshots[5], 0.5, picture);
  assert.deepEqual(picture.pools[0].drops, snapshots[4].pools[0].drops);
  assert.deepEqual(
    snapshots.map(({ particleCount }) => particleCount),
    [365, 366, 367, 367, 368, 368, 364],
  );
  assert.equal(snapshots[4].pools[0].before, snapshots[3].pools[0].tiles);
  assert.equal(snapshots[5].pools[0].before, snapshots[5].pools[0].tiles);
});

test('a cut link sparks where the blade went, and a ripped one at its middle', () => {
  const decoder = new Decoder();
  const [, { tears, positions }] = golden('cuts').map(({ frame }) => decoder.decode(bytes(frame)));
  assertNear(tears[0], positions[2] + (0.25 * 63) / 254, 1e-9);
  assertNear(tears[2], positions[6] + 0.25 / 2, 1e-9);
});

test('erased points leave without a spark, are not listed or found, and come back', () => {
  const decoder = new Decoder();
  const snapshots = golden('erased').map(({ frame }) => decoder.decode(bytes(frame)));
  assert.deepEqual(
    snapshots.flatMap(({ tears }) => tears),
    [],
  );
  assert.deepEqual(
    snapshots.map((each) => listPoints(each).length),
    [5, 3, 3, 5],
  );
  assert.deepEqual(
    snapshots.map((each) => pointIndex(each, { id: 1, point: 4 })),
    [4, -1, -1, 4],
  );
});

test('a body is shown turning the way that it does, past half a turn a frame and past a word’s range', () => {
  const decoder = new Decoder();
  const snapshots = golden('poses').map(({ frame }) => decoder.decode(bytes(frame)));
  const picture = emptySnapshot();
  for (const frame of [2, 3, 4]) {
    for (const [id, radians] of [
      [10, -4],
      [11, -0.3],
      [12, 2.5],
    ]) {
      const [start, middle] = [0, 0.5].map((progress) => {
        interpolate(snapshots[frame], progress, picture);
        return angleOf(picture, picture.objects.get(id));
      });
      assertNear(middle - start, radians / 2, 2e-3);
    }
  }
});

test('a frame between two ticks leaves the motion as it was', () => {
  const decoder = new Decoder();
  const [, before, after, between] = golden('bodies').map(({ frame }) => decoder.decode(bytes(frame)));
  assert.deepEqual([after.moved, between.moved], [true, false]);
  assert.deepEqual(after.previous, before.positions);
  assert.deepEqual(between.previous, before.positions);
});

test('sections, kinds and fields of a later version are skipped', () => {
  const [, { keyframe, world }] = golden('shapes');
  const laterSection = [200, 3, 1, 2, 3];
  assertShows(new Decoder().decode(Uint8Array.from([...bytes(keyframe), ...laterSection])), world);

  const decoder = new Decoder();
  decoder.decode(bytes(keyframe));
  const header = [2, 0, 0, 0, 1, 0, 0, 0, 0xf0, 0, 0];
  const laterKind = [50, 3, 99, 0, 7];
  const fieldWithMore = [51, 5, 11, 0, 0, 42, 42];
  const described = [3, laterKind.length + fieldWithMore.length, ...laterKind, ...fieldWithMore];
  const { objects } = decoder.decode(Uint8Array.from([...header, ...described]));
  assert.equal(objects.has(50), false);
  assert.deepEqual(objects.get(51), { id: 51, kind: 'field', color: '', bounds: null });
});

test('a list of pieces replaces the one before, and a new description makes the body whole', () => {
  const section = (type, ...body) => [type, body.length, ...body];
  const stillFrame = (...sections) => Uint8Array.from([2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, ...sections.flat()]);
  const decoder = new Decoder();
  const line = golden('bodies').find(({ world }) => world.objects.some(({ kind }) => kind === 'soft_body'));
  const { bodies } = decoder.decode(bytes(line.keyframe));
  const { id, count, outline } = bodies.find(({ kind }) => kind === 'soft_body');
  const piecesIn = ({ objects }) => objects.get(id).pieces.map(plain);
  const whole = decoder.decode(stillFrame());
  assert.deepEqual(piecesIn(whole), [[...outline]]);
  assert.ok(bodies.every((body) => body.kind === 'soft_body' || body.pieces.length === 0));

  const halves = [
    [1, 0],
    [2, 3],
  ];
  assert.deepEqual(piecesIn(decoder.decode(stillFrame(section(12, id, 2, 2, 1, 0, 2, 2, 3)))), halves);
  assert.deepEqual(piecesIn(decoder.decode(stillFrame())), halves);
  assert.deepEqual(piecesIn(whole), [[...outline]]);
  assert.deepEqual(piecesIn(decoder.decode(stillFrame(section(12, id, 0)))), []);

  const [softBodyTag, noColor, radius, noLinks] = [2, 0, [0, 0, 0, 0], 0];
  const description = [softBodyTag, noColor, count, 0, ...radius, 0, 3, 0, 1, 2, noLinks];
  const described = section(3, id, description.length, ...description);
  assert.deepEqual(piecesIn(decoder.decode(stillFrame(described))), [[0, 1, 2]]);
  assert.throws(() => decoder.decode(stillFrame(section(12, id, 1, 1, count))), /a point that it lacks/);
});

test('a frame out of its chain is refused, and a keyframe mends the decoder', () => {
  const lines = golden('bodies');
  const decoder = new Decoder();
  assert.throws(() => decoder.decode(bytes(lines[1].frame)), /keyframe/);
  decoder.decode(bytes(lines[0].frame));
  assert.throws(() => decoder.decode(bytes(lines[1].frame).subarray(0, 20)), /cut short/);
  assert.throws(() => decoder.decode(bytes(lines[2].frame)), /keyframe/);
  assertShows(decoder.decode(bytes(lines[2].keyframe)), lines[2].world);
});

test('a damaged frame throws or decodes, and does not hang the decoder', () => {
  const random = seededRandom(7);
  let refused = 0;
  for (const lines of STREAMS.map(golden)) {
    for (let round = 0; round < 300; round++) {
      const at = Math.floor(random() * (lines.length - 1));
      const frame = bytes(lines[at + 1].frame);
      frame[Math.floor(random() * frame.length)] = random() * 256;
      const decoder = new Decoder();
      decoder.decode(bytes(lines[at].keyframe));
      try {
        decoder.decode(frame);
      } catch {
        refused++;
      }
    }
  }
  assert.ok(refused > 100);
});
