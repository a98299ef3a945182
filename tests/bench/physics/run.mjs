// Usage: tests/bench/run physics [CASE...]
// Runs Weft's whole tick and its peers one after another, each on one thread, and prints quality beside time.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

import { buildDir } from '../../support/server.mjs';
import * as jolt from './peers/jolt.mjs';
import * as matter from './peers/matter.mjs';
import * as rapier from './peers/rapier.mjs';
import { mean, pileQuality } from './peers/scenes.mjs';

const ROUNDS = 3;

const native = (program, ...args) =>
  JSON.parse(execFileSync(join(buildDir, program), args, { encoding: 'utf8', maxBuffer: 1 << 24 }));
const weft = (name) => native('physics_bench', name);

const figure = (value) => String(Number(value.toPrecision(3)));
const percent = (share) => `${figure(100 * share)}%`;
const row = (work, engine, ms, times, quality) =>
  console.log(`| ${work} | ${engine} | ${figure(ms)} | ${figure(times)} | ${quality} |`);

/** Each one's quickest result. They take turns, since a shared machine has slow spells that last for seconds. */
async function quickest(runs) {
  const best = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, run] of runs.entries()) {
      const result = await run();
      if (round === 0 || result.ms < best[i].ms) best[i] = result;
    }
  }
  return best;
}

/** The first engine is the one that the others' times are divided by. */
async function compare(work, engines, quality) {
  const results = await quickest(Object.values(engines));
  Object.keys(engines).forEach((engine, i) =>
    row(work, engine, results[i].ms, results[i].ms / results[0].ms, quality(results[i])),
  );
}

const stretch = ({ meanStretch, maxStretch }) =>
  `stretch ${percent(meanStretch)} mean, ${percent(maxStretch)} most`;

const CASES = {
  cloth: () =>
    compare(
      '100 x 100 cloth, 8 substeps',
      {
        Weft: () => weft('cloth'),
        'jolt-physics': jolt.cloth,
        Bullet: () => native('bullet_bench'),
        'matter-js': matter.cloth,
      },
      stretch,
    ),
  balls: () =>
    compare('10,000 balls in a bin', { Weft: () => weft('balls'), Rapier: rapier.balls }, ({ balls }) => {
      const { overlaps, speed } = pileQuality(balls);
      const deep = overlaps.filter((overlap) => overlap > 0.02).length;
      return `overlap ${percent(mean(overlaps))} mean, ${percent(overlaps[0])} most, ${deep} of ${overlaps.length} over 2%; mean speed ${figure(1000 * speed)} mm/s`;
    }),
  rope: () =>
    compare(
      '100-link rope, 100:1 load',
      { Weft: () => weft('rope'), 'jolt-physics': jolt.rope, Rapier: rapier.rope },
      ({ maxStretch }) => `stretch ${percent(maxStretch)} most`,
    ),
  'large-cloth': async () => {
    const [small, large] = await quickest([() => weft('cloth'), () => weft('large-cloth')]);
    row(
      '500 x 500 cloth, against 100 x 100',
      'Weft',
      large.ms,
      large.ms / small.ms,
      `${figure(large.bytes)} bytes a point`,
    );
  },
  heap: () => {
    const { ms, apartMs } = weft('heap');
    row('200 soft bodies in a heap, against apart', 'Weft', ms, ms / apartMs, '');
  },
  asleep: () => {
    const { ms, awakeMs, seconds } = weft('asleep');
    row('That heap asleep, against awake', 'Weft', ms, ms / awakeMs, `asleep after ${figure(seconds)} s`);
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES);
const unknown = names.find((name) => !Object.hasOwn(CASES, name));
if (unknown) throw new Error(`There is no case '${unknown}'. The cases are: ${Object.keys(CASES).join(' ')}`);
console.log('| Work | Engine | Median ms a tick | Times | Quality |\n|---|---|---|---|---|');
for (const name of names) await CASES[name]();
