// What a moving body costs, in irregular scenes. The world is stepped a tick at a time, so no frame is skipped.
import { bytesABody, MOVING_SCENES } from '../../wire/moving-bodies.mjs';

const COUNT = 1000;
const TICKS = 300;

export async function measureBodies(server) {
  const table = {};
  for (const [name, scene] of Object.entries(MOVING_SCENES)) {
    const { bytes, moved } = await bytesABody(server, scene(COUNT), TICKS);
    table[name] = {
      'bytes a moving body a tick': +(bytes / moved).toFixed(2),
      'share that moves': +(moved / COUNT / TICKS).toFixed(2),
    };
  }
  console.log(`${COUNT} bodies, ${TICKS} ticks, whole frames`);
  console.table(table);
}
