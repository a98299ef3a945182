// Usage: tests/bench/run physics [--weft] [--rounds N] [CASE...]
// Runs Weft's whole tick and its peers one after another, each on one thread, and prints quality beside time.
// With --weft the peers are left out.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { buildDir } from '../../support/server.mjs';
import { escaped, hingeErrors, overlaps } from './body_quality.mjs';
import * as scenes from './body_scenes.mjs';
import { mean } from './peers/scenes.mjs';

const { values: options, positionals } = parseArgs({
  options: { weft: { type: 'boolean' }, rounds: { type: 'string' } },
  allowPositionals: true,
});
const ROUNDS = Number(options.rounds ?? 3);
if (!Number.isInteger(ROUNDS) || ROUNDS < 1) throw new Error('--rounds must be a whole number from 1 up');

const native = (program, args = [], input = '') =>
  JSON.parse(execFileSync(join(buildDir, program), args, { input, encoding: 'utf8', maxBuffer: 1 << 26 }));
const weft = (name) => native('physics_bench', [name]);
const peer = (module, name, scene) => async () => (await import(`./peers/${module}.mjs`))[name](scene);
const chosen = (engines) => (options.weft ? { Weft: engines.Weft } : engines);

const figure = (value) => String(Number(value.toPrecision(3)));
const percent = (share) => `${figure(100 * share)}%`;
const most = (values) => values.reduce((largest, value) => Math.max(largest, value), 0);
const spread = (values, show) =>
  values.length > 0 ? `${show(mean(values))} mean, ${show(most(values))} most` : 'none';
const millimetres = (metres) => `${figure(1000 * metres)} mm`;
const row = (work, engine, { ms, worstMs }, times, quality) =>
  console.log(
    `| ${work} | ${engine} | ${figure(ms)} | ${worstMs ? figure(worstMs) : ''} | ${figure(times)} | ${quality} |`,
  );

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
  const results = await quickest(Object.values(chosen(engines)));
  Object.keys(chosen(engines)).forEach((engine, i) =>
    row(work, engine, results[i], results[i].ms / results[0].ms, quality(results[i])),
  );
}

/** What an engine did from tick `from` up to tick `to`. */
function period({ times, samples }, from, to) {
  return {
    ms: mean(times.slice(from, to)),
    worstMs: most(times.slice(from, to)),
    samples: samples.slice(from / scenes.SAMPLE_TICKS, to / scenes.SAMPLE_TICKS),
  };
}

/** `periods` names spans of ticks. The scene is left in the build folder, to profile `bodies_bench` with. */
async function compareBodies(scene, peers, periods, quality) {
  const text = scenes.sceneText(scene);
  writeFileSync(join(buildDir, 'bodies_bench.scene'), text);
  const engines = chosen({ Weft: () => native('bodies_bench', [], text), ...peers });
  const timed = (run) => async () => {
    const result = await run();
    return { ...result, ms: mean(result.times) };
  };
  const results = await quickest(Object.values(engines).map(timed));
  for (const [work, ticks] of Object.entries(periods)) {
    const parts = results.map((result) => period(result, ...ticks));
    Object.keys(engines).forEach((engine, i) => {
      const lost = escaped(scene, parts[i].samples.at(-1));
      const notes = [...quality(parts[i].samples), ...(lost > 0 ? [`${lost} escaped`] : [])];
      row(work, engine, parts[i], parts[i].ms / parts[0].ms, notes.join('; '));
    });
  }
}

function compareWithBox2D(work, scene, moreQuality = () => []) {
  const peers = { 'box2d3-wasm': peer('box2d', 'bodies', scene) };
  return compareBodies(scene, peers, { [work]: [0, scenes.FIRST_TICKS] }, (samples) => {
    const depths = samples.flatMap((poses) => overlaps(scene, poses)).map(({ metres }) => metres);
    return [`overlap ${spread(depths, millimetres)}`, ...moreQuality(samples, scene)];
  });
}

function compareWithRapier(work, scene) {
  const periods = {
    [`${work}, settling`]: [0, scenes.FIRST_TICKS],
    [`${work}, at rest`]: [scene.ticks - scenes.SAMPLE_TICKS, scene.ticks],
  };
  return compareBodies(scene, { Rapier: peer('rapier', 'balls', scene) }, periods, (samples) => {
    const shares = samples
      .flatMap((poses) => overlaps(scene, poses))
      .map(({ metres, size }) => metres / size);
    return [
      `overlap ${spread(shares, percent)}, ${shares.filter((share) => share > 0.02).length} of ${shares.length} over 2%`,
      `mean speed ${millimetres(mean(samples.at(-1).map((pose) => pose[3])))}/s`,
    ];
  });
}

const sinking = (samples, scene) => [
  `the top sinks ${figure(scene.bodies.at(-1).y - samples.at(-1).at(-1)[1])} m`,
];

function jointError(samples, scene) {
  const errors = samples.flatMap((poses) => hingeErrors(scene, poses));
  const gaps = errors.map(({ metres }) => metres);
  const degrees = most(errors.map((error) => error.degrees));
  return [`hinges apart ${spread(gaps, millimetres)}`, `${figure(degrees)}° past a limit at most`];
}

const stretch = ({ meanStretch, maxStretch }) =>
  `stretch ${percent(meanStretch)} mean, ${percent(maxStretch)} most`;

const CASES = {
  cloth: () =>
    compare(
      '100 x 100 cloth, 8 substeps',
      {
        Weft: () => weft('cloth'),
        'jolt-physics': peer('jolt', 'cloth'),
        Bullet: () => native('bullet_bench'),
        'matter-js': peer('matter', 'cloth'),
      },
      stretch,
    ),
  crumpled: async () => {
    for (const [work, name] of [
      ['8 substeps', 'cloth'],
      ['default settings', 'default-cloth'],
    ]) {
      const engines = {
        Weft: () => weft(`hung-${name}`),
        'jolt-physics': peer('jolt', 'clothFromStart', name === 'cloth' ? {} : { substeps: 32, shear: true }),
      };
      const [crumpled, ...hung] = await quickest([
        () => weft(`crumpled-${name}`),
        ...Object.values(chosen(engines)),
      ]);
      hung.forEach((result, i) =>
        row(`100 x 100 cloth hung, ${work}`, Object.keys(engines)[i], result, result.ms / hung[0].ms, ''),
      );
      row('The same crumpled on the floor', 'Weft', crumpled, crumpled.ms / hung[0].ms, '');
    }
  },
  pyramid: () => compareWithBox2D('Pyramid of 5,050 boxes', scenes.pyramid(), sinking),
  pour: () => compareWithBox2D('4,000 boxes and discs poured', scenes.pour()),
  polygons: () => compareWithBox2D('4,000 discs, capsules and polygons poured', scenes.polygons()),
  drum: () => compareWithBox2D('2,000 boxes in a turning drum', scenes.drum()),
  ragdolls: () => compareWithBox2D('200 ragdolls falling', scenes.ragdolls(), jointError),
  balls: () => compareWithRapier('10,000 balls of one size', scenes.balls()),
  'mixed-balls': () => compareWithRapier('10,000 balls of mixed sizes', scenes.mixedBalls()),
  rope: () =>
    compare(
      '100-link rope, 100:1 load',
      { Weft: () => weft('rope'), 'jolt-physics': peer('jolt', 'rope'), Rapier: peer('rapier', 'rope') },
      ({ maxStretch }) => `stretch ${percent(maxStretch)} most`,
    ),
  'large-cloth': async () => {
    const [small, large] = await quickest([() => weft('cloth'), () => weft('large-cloth')]);
    row(
      '500 x 500 cloth, against 100 x 100',
      'Weft',
      large,
      large.ms / small.ms,
      `${figure(large.bytes)} bytes a point`,
    );
  },
  dam: () =>
    compare(
      'Dam break of 20,000 particles',
      { Weft: () => weft('dam'), 'liquidfun-wasm': peer('liquidfun', 'dam') },
      ({ lost }) => `${percent(lost)} of the volume lost`,
    ),
  'wide-dam': async () => {
    const [narrow, wide] = await quickest([() => weft('dam'), () => weft('wide-dam')]);
    row('200,000 particles, against 20,000', 'Weft', wide, wide.ms / narrow.ms, '');
  },
  heap: () => {
    const { ms, apartMs } = weft('heap');
    row('200 soft bodies in a heap, against apart', 'Weft', { ms }, ms / apartMs, '');
  },
  asleep: () => {
    const { ms, awakeMs, seconds } = weft('asleep');
    row('That heap asleep, against awake', 'Weft', { ms }, ms / awakeMs, `asleep after ${figure(seconds)} s`);
  },
};

const names = positionals.length > 0 ? positionals : Object.keys(CASES);
const unknown = names.find((name) => !Object.hasOwn(CASES, name));
if (unknown) throw new Error(`There is no case '${unknown}'. The cases are: ${Object.keys(CASES).join(' ')}`);
console.log('| Work | Engine | ms a tick | Worst tick | Times | Quality |\n|---|---|---|---|---|---|');
for (const name of names) await CASES[name]();
