// Usage: tests/bench/run physics [--weft] [--rounds N] [CASE...]
// Runs Weft's whole tick and its peers one after another, from the first tick, and prints quality beside time.
// Each has one thread, but in the cases `threads` and `stress`. With --weft the peers are left out.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { buildDir, startServer } from '../../support/server.mjs';
import { timeSteps } from '../steps.mjs';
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
const weft = (name, threads = 1) => native('physics_bench', [name, threads]);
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

/** One case of physics_bench, with its time divided by that of another. */
async function compareCases(work, name, against, quality = () => '') {
  const [result, base] = await quickest([() => weft(name), () => weft(against)]);
  row(work, 'Weft', result, result.ms / base.ms, `against ${figure(base.ms)} ms; ${quality(result)}`);
}

/** `run` takes the number of threads. */
async function compareThreads(work, run) {
  const [two, one] = await quickest([() => run(2), () => run(1)]);
  if (two.hash !== one.hash) throw new Error(`${work}: the hash depends on the threads`);
  row(work, 'Two threads', two, 1, '');
  row(work, 'One thread', one, one.ms / two.ms, 'the same hash');
}

/** A built-in scene in the real server, a call for each tick. */
async function builtIn(name, threads) {
  const server = await startServer({ args: ['--store', 'memory', '--threads', `${threads}`] });
  const room = await server.connect(server.room());
  const times = await timeSteps(room, { name }, 1);
  const { hash } = await room.call('world.get');
  await server.stop();
  return { ms: mean(times), worstMs: most(times), hash };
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
  meanStretch === undefined ? '' : `stretch ${percent(meanStretch)} mean, ${percent(maxStretch)} most`;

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
  'default-cloth': () =>
    compare(
      '100 x 100 cloth, default settings',
      {
        Weft: () => weft('default-cloth'),
        'jolt-physics': peer('jolt', 'cloth', { substeps: 32, shear: true }),
      },
      () => '',
    ),
  crumpled: async () => {
    await compareCases('The cloth on the floor, against hung: 8 substeps', 'crumpled-cloth', 'cloth');
    await compareCases('The same at default settings', 'crumpled-default-cloth', 'default-cloth');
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
    const size = ({ bytes }) => `${figure(bytes)} bytes a point`;
    await compareCases('500 x 500 cloth, against 100 x 100', 'large-cloth', 'cloth', size);
    for (const side of [200, 300, 400])
      await compareCases(`${side} x ${side}`, `cloth-${side}`, 'cloth', size);
    await compareCases(
      '500 x 500 against 100 x 100, each beside a ball',
      'large-cloth-and-ball',
      'cloth-and-ball',
      size,
    );
  },
  dam: () =>
    compare(
      'Dam break of 20,000 particles',
      { Weft: () => weft('dam'), 'liquidfun-wasm': peer('liquidfun', 'dam') },
      ({ lost }) => `${percent(lost)} of the volume lost`,
    ),
  'wide-dam': () => compareCases('200,000 particles, against 20,000', 'wide-dam', 'dam-start'),
  heap: () => compareCases('200 soft bodies in a heap, against apart', 'heap', 'apart'),
  asleep: () =>
    compareCases(
      'That heap asleep, against awake',
      'asleep',
      'heap',
      ({ seconds }) => `asleep after ${figure(seconds)} s`,
    ),
  stress: () => compareThreads('The stress scene', (threads) => builtIn('stress', threads)),
  threads: async () => {
    const bodies = (scene) => (threads) => {
      const result = native('bodies_bench', [threads], scenes.sceneText(scene));
      return { ...period(result, 0, scenes.FIRST_TICKS), hash: result.hash };
    };
    await compareThreads('500 x 500 cloth', (threads) => weft('large-cloth', threads));
    await compareThreads('The same beside a ball', (threads) => weft('large-cloth-and-ball', threads));
    await compareThreads('Pyramid of 5,050 boxes', bodies(scenes.pyramid()));
    await compareThreads('4,000 boxes and discs poured', bodies(scenes.pour()));
    await compareThreads('10,000 balls poured', bodies({ ...scenes.balls(), ticks: scenes.FIRST_TICKS }));
    await compareThreads('Dam break of 20,000 particles', (threads) => weft('dam-start', threads));
  },
};

const names = positionals.length > 0 ? positionals : Object.keys(CASES);
const unknown = names.find((name) => !Object.hasOwn(CASES, name));
if (unknown) throw new Error(`There is no case '${unknown}'. The cases are: ${Object.keys(CASES).join(' ')}`);
console.log('| Work | Engine | ms a tick | Worst tick | Times | Quality |\n|---|---|---|---|---|---|');
for (const name of names) await CASES[name]();
