// Today's server against the released one, on one thread, in the scenes of that release as they were there.
// Usage: tests/bench/run release [--rounds N] [--mean] [SCENE...]
import { basename } from 'node:path';
import { parseArgs } from 'node:util';

import { startServer } from '../../support/server.mjs';
import { TICKS, timeSteps } from '../steps.mjs';
import { git, RELEASE, releasedProgram } from './released.mjs';

const { values: options, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '3' }, mean: { type: 'boolean', default: false } },
});

/** Each scene as it is, and with sleep off if it has that on. */
function* releasedScenes() {
  for (const path of `${git('ls-tree', '--name-only', RELEASE, 'server/scenes/')}`.trim().split('\n')) {
    const name = basename(path, '.json');
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    const scene = JSON.parse(git('show', `${RELEASE}:${path}`));
    yield [name, scene];
    if (scene.settings?.sleep === false) continue;
    yield [`${name}, sleep off`, { ...scene, settings: { ...scene.settings, sleep: false } }];
  }
}

/** For each room, its longest step. They take turns, and the quickest round of each step counts. */
async function longestSteps(rooms, scene, ticks) {
  const least = rooms.map(() => Array(TICKS / ticks).fill(Infinity));
  for (let round = 0; round < Number(options.rounds); round++) {
    for (const [i, room] of rooms.entries()) {
      const times = await timeSteps(room, { scene }, ticks);
      least[i] = times.map((time, step) => Math.min(time, least[i][step]));
    }
  }
  return least.map((times) => Math.max(...times));
}

const args = ['--store', 'memory'];
const servers = [
  await startServer({ args, program: releasedProgram() }),
  await startServer({ args: [...args, '--threads', '1'] }),
];
const rooms = await Promise.all(servers.map((server) => server.connect(server.room())));
const rows = {};
for (const [name, scene] of releasedScenes()) {
  const [before, now] = await longestSteps(rooms, scene, TICKS);
  rows[name] = {
    [`${RELEASE}, ms a tick`]: Number((before / TICKS).toPrecision(3)),
    today: Number((now / TICKS).toPrecision(3)),
    'times as fast': Number((before / now).toFixed(2)),
  };
  if (options.mean) continue;
  const worst = await longestSteps(rooms, scene, 1);
  rows[name]['worst ticks, with their calls'] = worst.map((time) => time.toFixed(2)).join('; ');
}
console.table(rows);
await Promise.all(servers.map((server) => server.stop()));
