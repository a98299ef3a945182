// What water costs a viewer.
import { Decoder } from '../../client-web/src/wire/decoder.js';
import { until } from '../support/client.mjs';

/** 20,000 particles against the left wall of the default bounds. */
export const DAM_BREAK = { objects: [{ kind: 'water', from: [-8, 0], to: [4.5, 4] }] };

/** With the header of its WebSocket message. */
const bytesOnSocket = ({ length }) => length + (length < 126 ? 2 : 4);

/**
 * Steps a scene a tick at a time, so that no frame is left out however slow the machine is. Gives the bytes of the
 * keyframe and of each tick, and the most drops that a frame had.
 */
export async function waterBytes(server, scene, ticks) {
  const room = server.room();
  await room.call('scene.load', { scene, paused: true });
  const socket = await server.connect(room);
  const decoder = new Decoder();
  let [tick, drops] = [-1, 0];
  const bytes = [];
  socket.ws.on('message', (frame, binary) => {
    if (!binary) return;
    socket.notify('stream.ack', { received: socket.frames.length });
    const snapshot = decoder.decode(frame);
    tick = snapshot.tick;
    bytes[tick] = (bytes[tick] ?? 0) + bytesOnSocket(frame);
    drops = Math.max(drops, ...snapshot.pools.map((pool) => pool.drops.count));
  });
  await socket.call('stream.start');
  for (let steps = 0; steps <= ticks; steps++) {
    if (steps > 0) await socket.call('world.step', { ticks: 1 });
    await until(() => tick === steps);
  }
  return { keyframe: bytes[0], ticks: bytes.slice(1), drops };
}

/** @param {number[]} bytes Those of some ticks. */
export const kbitsASecond = (bytes) =>
  (bytes.reduce((sum, each) => sum + each) * 8 * 60) / bytes.length / 1000;
