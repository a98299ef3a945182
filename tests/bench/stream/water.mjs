// What water costs a viewer, while it rages and once it sleeps.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

import { until } from '../../support/client.mjs';
import { buildDir } from '../../support/server.mjs';
import { DAM_BREAK, kbitsASecond, waterBytes } from '../../wire/water-bytes.mjs';
import { bandwidth } from './bytes.mjs';

const SECONDS = 10;

export async function measureWater(server, scope) {
  const { keyframe, ticks, drops } = await waterBytes(server, DAM_BREAK, 60 * SECONDS);
  const seconds = Array.from({ length: SECONDS }, (_, i) => kbitsASecond(ticks.slice(60 * i, 60 * i + 60)));
  console.log(`A dam break of 20,000 particles, every tick of ${SECONDS} s`);
  console.table({
    'mean kbit/s': Math.round(kbitsASecond(ticks)),
    'first 4 s': Math.round(kbitsASecond(ticks.slice(0, 240))),
    'worst second': Math.round(Math.max(...seconds)),
    'kB to join': +(keyframe / 1000).toFixed(1),
    'most drops': drops,
  });
  console.log('Taking and encoding one of its frames, ms');
  console.table(JSON.parse(execFileSync(join(buildDir, 'water_stream_bench'), { encoding: 'utf8' })));

  const room = server.room();
  await room.call('scene.load', { scene: { objects: [{ kind: 'water', from: [-8, 0], to: [8, 3.15] }] } });
  await until(async () => (await room.call('object.get', { id: 1 })).asleep, 'the water to sleep', 120_000);
  console.log('As much water, asleep');
  console.table(await bandwidth(server, scope, room));
}
