// Where blades went, from the real server to the outlines that the page fills.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { Camera } from '../../client-web/src/canvas/camera.js';
import { between, distanceToSegment } from '../../client-web/src/core/geometry.js';
import { signedArea } from '../../client-web/src/core/outline.js';
import { cutAlong } from '../../client-web/src/core/topology.js';
import { positionIn } from '../../client-web/src/core/world.js';
import { meshOf } from '../../client-web/src/kinds/cloth/mesh.js';
import { tearsOf } from '../../client-web/src/kinds/cloth/tears.js';
import { assertNear, until } from '../support/client.mjs';
import { startServer } from '../support/server.mjs';
import { joinRoom, seededRandom } from './support.mjs';

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const CLOTH = { kind: 'cloth', from: [-2, 8], to: [2, 5], columns: 21, rows: 13, pin: 'edge' };
const AREA = 12;
/** The stream's 2 mm, and half of a 254th of a link. */
const EXACT = 0.003;

async function watched(t, objects) {
  const room = server.room();
  await room.call('scene.load', { scene: { objects }, paused: true });
  const session = await joinRoom(t, server.url, room.name);
  /** Waits until the session has all the tears that the room has. */
  const synced = async () => {
    const { counts } = await room.call('world.get');
    await until(() => session.latest.linkCount === counts.links);
  };
  const slice = async (path) => {
    for (let i = 1; i < path.length; i++) await room.call('tear', { from: path[i - 1], to: path[i] });
    await synced();
  };
  return { room, session, slice, synced };
}

/** The places on a cloth's rims, and the area that is filled. */
function drawingOf(picture, stride = 1) {
  const [cloth] = picture.bodies;
  const camera = new Camera();
  const screen = Float32Array.from(picture.positions, (value, i) => (i % 2 ? -value : value));
  const { columns, points, area, patches } = meshOf(cloth, stride);
  const tears = tearsOf(cloth);
  const projected = tears.vertices.project({ screen, camera, picture }, cloth.first);
  const placeOf = (vertex) => camera.toWorld(projected.subarray(2 * vertex));
  const cells = [...area].flatMap((size, node) =>
    size ? { corners: [0, 1, columns + 1, columns].map((step) => points[node + step]) } : [],
  );
  const polygons = [...cells, ...patches, ...tears.patches].map(({ corners }) => corners.map(placeOf));
  return {
    rim: tears.rim.ends.map(placeOf),
    filled: polygons.reduce((sum, corners) => sum + Math.abs(signedArea(corners)), 0),
  };
}

const distanceToPath = (at, path) =>
  Math.min(...path.slice(1).map((end, i) => distanceToSegment(at, path[i], end)));

function assertOn(places, paths, tolerance) {
  assert.ok(places.length > 0);
  for (const at of places)
    assertNear(Math.min(...paths.map((path) => distanceToPath(at, path))), 0, tolerance, `the miss of ${at}`);
}

test('early and late viewers learn where each link was cut, and an undo takes it back', async (t) => {
  const { room, session, slice, synced } = await watched(t, [
    CLOTH,
    { kind: 'rope', from: [4, 8], to: [4, 4] },
  ]);
  const line = [
    [-7, 5.31],
    [5, 7.02],
  ];
  const placesIn = (picture) =>
    picture.bodies.map((body) =>
      [...body.intact.keys()]
        .filter((link) => body.cuts[link])
        .map((link) =>
          between(
            ...[0, 1].map((end) => positionIn(picture, body, body.links[2 * link + end])),
            cutAlong(body, link),
          ),
        ),
    );
  const whole = session.latest.linkCount;
  await slice(line);
  for (const { latest } of [session, await joinRoom(t, server.url, room.name)]) {
    assert.equal(placesIn(latest).flat().length, whole - latest.linkCount);
    for (const places of placesIn(latest)) assertOn(places, [line], EXACT);
  }
  await room.call('undo');
  await synced();
  assert.deepEqual(placesIn(session.latest).flat(), []);
  await room.call('redo');
  await synced();
  assertOn(placesIn(session.latest).flat(), [line], EXACT);
});

for (const shear of [true, false]) {
  test(`both rims lie on a cut of any direction, and no cloth is lost, with shear ${shear}`, async (t) => {
    const { room, session, slice, synced } = await watched(t, [{ ...CLOTH, shear }]);
    for (let degrees = 0; degrees < 360; degrees += 15) {
      const [dx, dy] = [Math.cos, Math.sin].map((part) => 3 * part((degrees * Math.PI) / 180));
      const line = [
        [0.037 - dx, 6.561 - dy],
        [0.037 + dx, 6.561 + dy],
      ];
      await slice(line);
      for (const stride of [1, 2, 7]) {
        const { rim, filled } = drawingOf(session.latest, stride);
        assertOn(rim, [line], EXACT);
        assertNear(filled, AREA, 0.01);
      }
      await room.call('undo');
      await synced();
    }
  });

  test(`so they do where cuts curve, cross and end, with shear ${shear}`, async (t) => {
    const { session, slice } = await watched(t, [{ ...CLOTH, shear }]);
    const slit = [
      [-1.83, 5.21],
      [-0.77, 5.93],
    ];
    await slice(slit);
    // It may be drawn on by up to 0.4 of a cell.
    assertOn(drawingOf(session.latest).rim, [[between(...slit, -0.08), between(...slit, 1.08)]], 2 * EXACT);
    const cross = [
      [
        [-2.1, 7.1],
        [2.1, 7.16],
      ],
      [
        [-1.13, 8.1],
        [-1.05, 6.6],
      ],
    ];
    for (const line of cross) await slice(line);
    const nearCrossing = drawingOf(session.latest).rim.filter(([, y]) => y > 6.8);
    assertOn(nearCrossing, cross, EXACT);

    const ring = Array.from({ length: 41 }, (_, i) => [
      0.9 + 0.7 * Math.cos((i * Math.PI) / 20),
      6.07 + 0.7 * Math.sin((i * Math.PI) / 20),
    ]);
    await slice(ring);
    const { rim, filled } = drawingOf(session.latest);
    // A chord across a cell's diagonal of 0.32 m is 1.8 cm from the ring.
    assertOn(
      rim.filter(([x, y]) => x > 0 && y < 6.9),
      [ring],
      0.02,
    );
    assertNear(filled, AREA, 0.01);
  });

  test(`random cuts and rips lose no cloth, with shear ${shear}`, async (t) => {
    const { room, session, slice } = await watched(t, [{ ...CLOTH, shear }]);
    const random = seededRandom(3);
    const place = () => [5 * random() - 2.5, 4.5 + 4 * random()];
    for (let round = 0; round < 20; round++) {
      await room.call('tear', { at: place(), radius: 0.1 + 0.3 * random() });
      await slice([place(), place(), place()]);
      assertNear(drawingOf(session.latest, 1 + (round % 3)).filled, AREA, 0.01 * AREA);
    }
  });
}

test('the rims lie on a cut through cloth that sags', async (t) => {
  const { session, slice } = await watched(t, [{ ...CLOTH, pin: 'corners' }]);
  await session.step(200);
  const line = [
    [-3, 5.1],
    [3, 6.9],
  ];
  await slice(line);
  assertOn(drawingOf(session.latest).rim, [line], 0.01);
});

test('each rim stays straight and goes with its own side', async (t) => {
  const { room, session, slice } = await watched(t, [{ ...CLOTH, pin: 'none', shear: false }]);
  await room.call('world.set', { gravity_enabled: false, damping: 1 });
  const line = [
    [-3, 5.61],
    [3, 7.33],
  ];
  await slice(line);
  const { positions } = await room.call('object.get', { id: 1 });
  const isAbove = ([x, y]) => y > between(...line, (x + 3) / 6)[1];
  for (const [point, at] of positions.entries()) if (isAbove(at)) await room.call('pin', { id: 1, point });
  await room.call('world.set', { gravity_enabled: true });
  await session.step(30);
  const fallen = positionIn(session.latest, session.latest.bodies[0], positions.length - 1)[1] - 5;
  assertNear(fallen, -9.81 / 8, 0.01);
  const lower = line.map(([x, y]) => [x, y + fallen]);
  const { rim, filled } = drawingOf(session.latest);
  assertOn(rim, [line, lower], EXACT);
  assert.equal(rim.filter((at) => distanceToPath(at, lower) < 0.1).length, rim.length / 2);
  assertNear(filled, AREA, 0.01);
});

test('a rim keeps its line when the other side is cut again or erased', async (t) => {
  const { room, session, slice, synced } = await watched(t, [CLOTH]);
  const line = [
    [-3, 5.61],
    [3, 7.33],
  ];
  await slice(line);
  const upperRim = () => drawingOf(session.latest).rim.filter(([, y]) => y > 5.5);
  await session.step(40);
  const edge = upperRim().sort(([a], [b]) => a - b);
  const assertEdge = () => assertOn(upperRim(), [edge], EXACT);
  for (const x of [-1.53, -0.71, 0.29, 1.13])
    await slice([
      [x, 5.5],
      [x + 0.3, 1],
    ]);
  assertEdge();
  await room.call('object.remove', { id: 1, point: CLOTH.columns * CLOTH.rows - 1 });
  await synced();
  assertEdge();
});
