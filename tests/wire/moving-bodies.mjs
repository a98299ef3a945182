// Scenes of many bodies in irregular motion, and what they cost in the stream. The benchmark shares them.
import { Decoder } from '../../client-web/src/wire/decoder.js';
import { until } from '../support/client.mjs';
import { seededRandom } from './support.mjs';

/** Bodies of mixed shapes and sizes, scattered over a square and thrown about. */
function scattered(count, [x, y], side, speed, fieldsFor = mixedBody) {
  const random = seededRandom(count);
  const columns = Math.ceil(Math.sqrt(count));
  const cell = side / columns;
  const spread = (most) => most * (2 * random() - 1);
  return Array.from({ length: count }, (_, i) => ({
    at: [
      x - side / 2 + cell * ((i % columns) + 0.5) + spread(cell / 20),
      y - side / 2 + cell * (Math.floor(i / columns) + 0.5),
    ],
    velocity: [spread(speed), spread(speed)],
    angular_velocity: spread(360),
    ...fieldsFor(cell * (0.4 + 0.25 * random()), i, spread),
  }));
}

const mixedBody = (width, i, spread) => ({
  kind: 'body',
  angle: spread(180),
  ...[
    { size: [width, width] },
    { shape: 'disc', radius: width / 2 },
    { shape: 'capsule', size: [1.3 * width, width / 2] },
  ][i % 3],
});

const DRUM = { at: [0, 4.5], half: 3 };
const drum = {
  kind: 'body',
  at: DRUM.at,
  shape: 'compound',
  fixed: true,
  angular_velocity: 60,
  parts: [0, 90, 180, 270].map((angle) => ({
    at: [Math.cos, Math.sin].map((part) => DRUM.half * part((angle * Math.PI) / 180)),
    angle,
    size: [0.2, 2 * DRUM.half + 0.2],
  })),
};

export const MOVING_SCENES = {
  'poured on the floor': (count) => ({ objects: scattered(count, [0, 4.8], 8, 2) }),
  'tumbling in a drum': (count) => ({ objects: [drum, ...scattered(count, DRUM.at, 5.6, 1)] }),
  'an elastic gas at 3 m/s': (count) => ({
    settings: { gravity_enabled: false, damping: 1 },
    objects: scattered(count, [0, 4.5], 8.5, 3).map((body) => ({ ...body, restitution: 1, friction: 0 })),
  }),
  'rolling balls, poured': (count) => ({
    objects: scattered(count, [0, 4.8], 8, 2, (width) => ({ kind: 'ball', radius: width / 2, rolls: true })),
  }),
};

/** The bytes of the frames of some ticks, and how many times they showed a body somewhere new. */
export async function bytesABody(server, scene, ticks) {
  const room = server.room();
  await room.call('scene.load', { scene, paused: true });
  const socket = await server.connect(room);
  const decoder = new Decoder();
  const total = { bytes: 0, moved: 0 };
  let latest;
  socket.ws.on('message', (data, binary) => {
    if (!binary) return;
    socket.notify('stream.ack', { received: socket.frames.length });
    const { keyframe, posed, poses, previousPoses, positions, previous } = (latest = decoder.decode(
      data,
      latest,
    ));
    if (keyframe) return;
    total.bytes += data.length;
    total.moved += posed.filter(
      ({ slot, first }) =>
        [0, 1, 2].some((i) => poses[3 * slot + i] !== previousPoses[3 * slot + i]) ||
        (first >= 0 && [0, 1].some((i) => positions[2 * first + i] !== previous[2 * first + i])),
    ).length;
  });
  await socket.call('stream.start');
  await until(() => latest);
  for (let tick = 1; tick <= ticks; tick++) {
    await socket.call('world.step');
    await until(() => latest.tick === tick);
  }
  return total;
}
