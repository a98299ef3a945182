// Files as Particle-Simulator's editor, other programs and people really write them.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { assertNear, assertRefused } from '../support/client.mjs';
import { loadPaused } from '../support/paused-room.mjs';
import { startServer } from '../support/server.mjs';

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const load = (scene) => loadPaused(server, { scene });

/** The editor starts each particle massless, in position mode, and saves its state with it. */
const editorFile = (...particles) => ({
  version: '1.1',
  settings: { gravity: true, friction: 0.2, timeScale: 1, collisibleGround: false },
  particulas: particles.map((particle, index) => ({
    id: 1780000000000.5 + index,
    p0_fis: [1, 2, 3],
    v0_fis: [0, 0, 0],
    a0_fis: [0, 0, 0],
    fx: '0',
    fy: '0',
    fz: '0',
    curr_fis: [1, 2, 3],
    curr_vel: [0, 0, 0],
    t: 0,
    trail_three: [[2, 3, 1]],
    enSuelo: false,
    color: '#336699',
    mass: 1,
    isMassless: true,
    kinematicMode: 'position',
    forces: [],
    events: [],
    ...particle,
  })),
});

const eventWhen = (condition, ...actions) => ({
  id: 1780000000099,
  name: 'Event 1',
  conditions: [condition],
  conditionLogic: 'AND',
  actions,
  triggered: true,
  enabled: true,
});

async function assertPosition(room, id, expected) {
  const { curr_fis: position, error } = await room.get(id);
  assert.equal(error, undefined);
  expected.forEach((part, axis) => assertNear(position[axis], part, 1e-6, `particle ${id}, axis ${axis}`));
}

test("the editor's massless particles follow their formulas in each mode", async () => {
  const formulas = { fx: 'sin(2pi t)', fy: '(1/2)t^2', fz: 'sin(t)cos(t)' };
  const room = await load(
    editorFile(
      formulas,
      { ...formulas, kinematicMode: undefined },
      { kinematicMode: 'velocity', fx: 'x(1-t)', fy: '2', v0_fis: [9, 9, 9] },
      { kinematicMode: 'acceleration', fx: '-x', fy: '2', v0_fis: [0, 0, 1] },
    ),
  );
  assert.deepEqual(room.warnings, []);
  await room.step(75);
  const t = 1.25;
  for (const id of [1, 2]) await assertPosition(room, id, [1, t ** 2 / 2, Math.sin(2 * t) / 2]);
  await assertPosition(room, 3, [Math.exp(t - t ** 2 / 2), 2 + 2 * t, 3]);
  await assertPosition(room, 4, [Math.cos(t), 2 + t ** 2, 3 + t]);
});

test("the editor's events fire once or each time", async () => {
  const when = (triggerMode) => ({
    fx: 'sin(2pi t)',
    p0_fis: [0, 0, 0],
    events: [
      eventWhen(
        { variable: 'x', operator: '>', value: 0.5, triggerMode },
        { type: 'changeColor', payload: 'red' },
      ),
    ],
  });
  const room = await load(editorFile(when('once'), when('multi')));
  const socket = await server.connect(room);
  await room.step(180);
  await socket.call('ping');
  const fired = socket.notifications
    .filter(({ method }) => method === 'event')
    .map(({ params }) => params.id);
  assert.deepEqual(fired, [1, 2, 2, 2]);
  assert.equal((await room.get(2)).events[0].conditions[0].triggerMode, 'multi');
});

test('there a force that is not finite is 0 and no mass is a gram, also after an export', async () => {
  const forces = [{ id: 1, vec: ['0.002', 'sqrt(-1 - t)', '1/0'] }];
  const first = await load(editorFile({ isMassless: false, mass: 0, forces }));
  const room = await load({ ...(await first.call('scene.export')), state: undefined });
  await room.step(60);
  await assertPosition(room, 1, [2, 2, 3 - 9.80665 / 2]);
});

test('what the editor saves half done, and unknown keys, are warnings', async () => {
  const condition = { variable: 't', operator: '>', value: 5, tolerance: 1 };
  const room = await load(
    editorFile(
      { fx: '2t', fy: 'sin(', fz: '1/t', p0_fis: [0, 0, null], label: 'a', name: 'Probe' },
      {
        isMassless: false,
        forces: [{ id: 1, vec: ['2', '3*', 'g'], visible: true }],
        events: [{ ...eventWhen(condition, { type: 'changeColor' }, { type: 'pause', delay: 1 }), note: '' }],
      },
    ),
  );
  for (const part of [
    /"sin\(" counts as 0: particulas\[0\]\.fy .*position 5/,
    /"3\*" counts as 0: particulas\[1\]\.forces\[0\]\.vec\[1\]/,
    /'g' is unknown/,
    /particulas\[0\]\.p0_fis\[2\]/,
    /"delay", "label", "note", "tolerance", "visible"/,
    /without a colour .*particulas\[1\]\.events\[0\]/,
  ])
    assert.match(room.warnings.join('\n'), part);
  await room.step(60);
  await assertPosition(room, 1, [2, 0, 1]);
  assert.equal((await room.get(1)).name, 'Probe');
  await assertPosition(room, 2, [2, 2, 3 - 9.80665 / 2]);
  assert.deepEqual((await room.get(2)).events[0].actions, [{ type: 'pause' }]);
});

test('a mode can be set, removed and undone', async () => {
  const room = await load([{ p0_fis: [0, 1, 0], v0_fis: [1, 0, 0], isMassless: true, fx: '5' }]);
  const speed = async () => (await room.step(1), (await room.get(1)).curr_vel[0]);
  assert.equal(await speed(), 1);
  await room.call('object.set', { id: 1, kinematicMode: 'velocity' });
  assert.equal(await speed(), 5);
  await room.call('undo');
  assert.equal((await room.get(1)).kinematicMode, undefined);
  await assertRefused(room.call('object.set', { id: 1, kinematicMode: 'jerk' }), -32602, /position/);
});

test("an event's colour is kept by an export's state, and the particle's own by its definition", async () => {
  const turnRed = eventWhen(
    { variable: 't', operator: '>', value: 0 },
    { type: 'changeColor', payload: 'red' },
  );
  const room = await load({ p0_fis: [0, 1, 0], color: 'blue', events: [turnRed] });
  const color = async (of) => (await of.get(1)).color;
  await room.step(5);
  await room.call('object.set', { id: 1, mass: 2 });
  const file = await room.call('scene.export');
  assert.equal(await color(await load(file)), 'red');
  assert.equal(await color(await load({ ...file, objects: [{ ...file.objects[0], mass: 3 }] })), 'red');
  assert.equal(await color(await load({ ...file, state: null })), 'blue');

  await room.call('object.set', { id: 1, v0_fis: [1, 0, 0] });
  assert.equal(await color(room), 'blue');
  await room.call('undo');
  assert.equal(await color(room), 'red');
  await room.call('world.reset', { keep: true });
  assert.equal(await color(room), 'blue');
  await room.step(5);
  assert.equal((await room.call('object.set', { id: 1, color: 'blue' })).color, 'blue');
});

test('null stands for a field that is left out', async () => {
  const scene = (none) => ({
    format: none,
    version: none,
    name: none,
    settings: { gravity: 3, wind: none },
    view: none,
    state: none,
    objects: [
      { kind: 'ball', at: [0, 1], id: none, color: none, radius: none },
      { kind: 'soft_body', at: [2, 1], size: none },
      { kind: 'link', a: { id: 1, point: none }, b: { id: 2, point: 0, at: none }, k: none, length: none },
      { kind: none, p0_fis: [0, 1, 0], fx: none, forces: [{ id: none, vec: ['1', '', ''] }], events: none },
    ],
  });
  assert.equal(await (await load(scene(null))).hash(), await (await load(scene(undefined))).hash());
  await assertRefused(load({ objects: [{ kind: 'ball', at: null }] }), -32602, /objects\[0\]\.at is missing/);
  await assertRefused(load({ objects: [{ kind: 'ball', at: [0, null] }] }), -32602, /at\[1\] is null/);
});

test('one object loads like a list of one, and scene.parse tells it from a scene', async () => {
  const room = server.room();
  const parse = (text) => room.call('scene.parse', { text });
  for (const object of [
    { p0_fis: [1, 2, 3], fx: '-x' },
    { kind: 'ball', at: [0, 1] },
  ]) {
    assert.equal(await (await load(object)).hash(), await (await load([object])).hash());
    assert.deepEqual(await parse(`// Mine\n${JSON.stringify({ ...object, mass: null })}`), {
      objects: [object],
    });
  }
  for (const scene of [{ objects: [] }, { settings: {} }, editorFile()])
    assert.deepEqual(await parse(JSON.stringify(scene)), {});
  await assertRefused(parse('{"a": 1}'), -32602, /settings and objects/);
});

test('an export without its state loads though the bounds have shrunk round its objects', async () => {
  const room = await load({
    objects: [
      { kind: 'ball', at: [7, 8], radius: 0.2 },
      { kind: 'ball', at: [0, 1] },
      { kind: 'rope', from: [-7, 8], to: [0, 3] },
      { kind: 'cloth', from: [1, 8], to: [3, 6], columns: 5, rows: 5 },
      { kind: 'soft_body', at: [-6, 1] },
      { kind: 'link', a: { id: 1 }, b: { id: 2 }, type: 'string' },
    ],
  });
  await room.call('world.set', { bounds: [-4, 0, 4, 5] });
  const file = { ...(await room.call('scene.export')), state: undefined };
  const twin = await load(file);
  assert.deepEqual(twin.warnings.join().match(/objects\[\d]/g), [
    'objects[0]',
    'objects[2]',
    'objects[3]',
    'objects[4]',
  ]);
  await Promise.all([room.step(60), twin.step(60)]);
  assert.equal(await twin.hash(), await room.hash());

  file.objects.push({ kind: 'ball', at: [6, 1] });
  await assertRefused(load(file), -32602, /objects\[6\]: at .*inside the bounds \[-4, 0, 4, 5\]/);
});

test('a file that is nearly JSON is refused with the cause', async () => {
  for (const [text, cause] of [
    ["{'objects': []}", /column 2: single quotes/],
    ['{"name": \'a\'}', /single quotes/],
    ['{“objects”: []}', /column 2: curly quotes/],
    ['{"name": ‘a’}', /curly quotes/],
    ['{"name”: "a"}', /curly quotes/],
    ['{"name": "a”,\n"objects": []}', /curly quotes/],
    ['[.25]', /\.25 needs a digit before its decimal point; write 0\.25/],
    ['[-.5]', /write -0\.5/],
    ['[5., 1]', /write 5\.0/],
    ['[+5]', /plus sign/],
    ['[007]', /leading zero/],
    ['[−1]', /typeset minus/],
    ['{"a": 9,81}', /comma in it/],
    ['{"a": 9.81m}', /9\.81m is not a number/],
    ['{"a": 1/2}', /arithmetic/],
    ['[NaN]', /NaN is not JSON/],
    ['[-Infinity]', /-Infinity is not JSON/],
    ['[True]', /write true/],
    ['[None]', /write null/],
    ['{name: "a"}', /the key name needs double quotes/],
    ['{"kind": ball}', /ball is text without double quotes/],
    ['{"color": #fff}', /colour in double quotes/],
    ['{"a" = 1}', /colon/],
    ['{"a": 1\n"b": 2}', /line 2.*comma is missing/],
    ['[{} {}]', /comma is missing/],
    ['{"a": "b,\n"c": 1}', /line 1.*close its double quote/],
    ['{"objects": [', /cut short/],
    [' \n', /empty/],
    ['{}\n{}', /more follows/],
    ['const scene = {}', /outside the JSON/],
  ])
    await assertRefused(server.room().call('scene.load', { scene: text }), -32602, cause);
});

test('a command, which must be strict JSON, is told of its comment or trailing comma', async () => {
  for (const [body, cause] of [
    ['{"method": "ping",}', /trailing comma/],
    ['{"method": "ping"} // why', /only a scene file may have comments/],
  ]) {
    const reply = await server.room().fetch('rpc', { method: 'POST', body });
    assert.match((await reply.json()).error.message, cause);
  }
});
