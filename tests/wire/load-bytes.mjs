// What the forces of links and joints add to the stream.
import { Reader } from '../../client-web/src/codec/reader.js';
import { until } from '../support/client.mjs';

const LOADS_SECTION = 17;
const HEADER_BYTES = 9;
const CHAIN_LINKS = 10;

/** A scene of hinged chains that start level, and swing through each other. */
export function chainsOf(joints) {
  const objects = Array.from({ length: joints }, (_, i) => {
    const [chain, link] = [Math.floor(i / CHAIN_LINKS), i % CHAIN_LINKS];
    const [x, y] = [-5 + 0.4 * (chain % 25) + 0.2 * link, 8.5 - 0.3 * Math.floor(chain / 25)];
    const id = 2 * i + 1;
    return [
      { id, kind: 'body', at: [x + 0.1, y], size: [0.2, 0.05], mass: 1 + (i % 7), layers: [] },
      { id: id + 1, kind: 'joint', type: 'hinge', a: id, ...(link > 0 && { b: id - 2 }), at: [x, y] },
    ];
  });
  return { objects: objects.flat() };
}

function loadBytesIn(frame) {
  const body = frame.subarray(HEADER_BYTES);
  const reader = new Reader(new DataView(body.buffer, body.byteOffset, body.byteLength));
  for (let times = 2; times > 0; times--) reader.varint();
  while (!reader.done) {
    const [type, size] = [reader.u8(), reader.varint()];
    // With its type and its length.
    if (type === LOADS_SECTION) return size + (size < 128 ? 2 : 3);
    for (let byte = 0; byte < size; byte++) reader.u8();
  }
  return 0;
}

/** Runs a scene for some frames, and gives their bytes and those of their loads. `load` are the params of `scene.load`. */
export async function loadBytes(server, load, count) {
  const room = server.room();
  await room.call('scene.load', { ...load, paused: true });
  const socket = await server.connect(room);
  socket.ws.on(
    'message',
    (_, binary) => binary && socket.notify('stream.ack', { received: socket.frames.length }),
  );
  await socket.call('stream.start');
  await until(() => socket.frames.length > 0);
  await room.call('world.resume');
  await until(() => socket.frames.length > count);
  await room.call('world.pause');
  const frames = socket.frames.slice(1, count + 1);
  const sum = (measure) => frames.reduce((total, frame) => total + measure(frame), 0);
  return { frames: count, all: sum(({ length }) => length), loads: sum(loadBytesIn) };
}
