// The stream against the real server. Usage: tests/bench/run stream [bytes] [bodies] [water] [latency] [slow] [jitter] [outage]
import { startServer } from '../../support/server.mjs';
import { measureBodies } from './bodies.mjs';
import { measureBytes } from './bytes.mjs';
import { measureJitter, measureLatency, measureOutages, measureSlowReaders } from './timing.mjs';
import { measureWater } from './water.mjs';

const PARTS = {
  bytes: measureBytes,
  bodies: measureBodies,
  water: measureWater,
  latency: measureLatency,
  slow: measureSlowReaders,
  jitter: measureJitter,
  outage: measureOutages,
};

const chosen = process.argv.slice(2);
const unknown = chosen.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`there is no part '${unknown}'; the parts are ${Object.keys(PARTS).join(', ')}`);

for (const name of chosen.length > 0 ? chosen : Object.keys(PARTS)) {
  const server = await startServer();
  const cleanups = [];
  try {
    await PARTS[name](server, { after: (cleanup) => cleanups.push(cleanup) });
  } finally {
    for (const cleanup of cleanups.reverse()) await cleanup();
    await server.stop();
  }
}
