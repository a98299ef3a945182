import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import { assertRefused } from '../support/client.mjs';
import { startServer } from '../support/server.mjs';

const [FORBIDDEN, NOT_FOUND, INVALID_PARAMS] = [-32002, -32001, -32602];
const RULE = /only play, grab and use the lesson's sliders/;
const PLAYING = [
  ...['world.pause', 'world.resume', 'world.step', 'world.set_speed', 'world.reset', 'history.seek'],
  ...['grab', 'drag', 'release', 'object.push', 'keyboard.set'],
];
const PENDULUM = [
  { kind: 'ball', at: [0, 8], radius: 0.05, pinned: true },
  { kind: 'ball', at: [3, 4], radius: 0.2 },
  { kind: 'link', a: { id: 1 }, b: { id: 2 } },
];

describe('editors who may only play', () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  async function lesson(scene = {}) {
    const { name } = server.room();
    const keys = await server.room(name).call('room.create', { access: 'watch' });
    const host = server.room(name, { key: keys.host_key });
    const pupil = server.room(name, { key: keys.edit_key, client: 'a-pupil-who-only-plays' });
    await host.call('scene.load', {
      scene: { format: 'weft-scene', version: 1, objects: PENDULUM, ...scene },
      paused: true,
    });
    await host.call('room.set_editing', { editing: 'play' });
    const refuses = (method, params) => assertRefused(pupil.call(method, params), FORBIDDEN, RULE);
    return { host, pupil, refuses, hash: async () => (await host.call('world.get')).hash };
  }

  it('are refused every edit but those of playing, and a host is not', async () => {
    const { host, pupil } = await lesson();
    const { methods } = await host.call('rpc.discover');
    const passed = [];
    for (const { name } of methods.filter((method) => method['x-role'] === 'edit')) {
      // No method has this param, so one that is allowed gets as far as saying so.
      const refusalFor = (room) => room.call(name, { id: 2, no_such_param: 1 }).catch((error) => error);
      if ((await refusalFor(pupil)).code !== FORBIDDEN) passed.push(name);
      assert.equal((await refusalFor(host)).code, INVALID_PARAMS, name);
    }
    assert.deepEqual(passed.sort(), PLAYING.toSorted());
  });

  it('are refused over PUT and a socket, and call by call in a batch', async () => {
    const { host, pupil, hash } = await lesson();
    const before = await hash();
    const body = JSON.stringify({ format: 'weft-scene', version: 1, objects: [] });
    assert.equal((await pupil.fetch('scene', { method: 'PUT', body })).status, 403);
    const socket = await server.connect(pupil);
    await socket.call('auth', { key: (await host.call('room.get_keys')).edit_key });
    await assertRefused(socket.call('object.remove', { id: 2 }), FORBIDDEN, RULE);
    const calls = [['world.pause'], ['pin', { id: 2 }], ['undo'], ['world.set_speed', { speed: 0.5 }]];
    const batch = calls.map(([method, params], id) => ({ jsonrpc: '2.0', id, method, params }));
    const codes = (await pupil.post(JSON.stringify(batch))).map(({ error }) => error?.code);
    assert.deepEqual(codes, [undefined, FORBIDDEN, FORBIDDEN, undefined]);
    assert.equal(await hash(), before);
  });

  it('build nothing by a paused drag or a push: Restart takes them back', async () => {
    const { pupil, hash } = await lesson({
      objects: [...PENDULUM, { kind: 'body', at: [5, 5], size: [1, 1] }],
    });
    const before = await hash();
    for (const id of [1, 2, 4]) {
      const { grab } = await pupil.call('grab', { id, gesture: 'drag' });
      await pupil.call('drag', { grab, to: [-id, 6] });
      await pupil.call('release', { grab, velocity: [1, 0] });
      await pupil.call('object.push', { id, force: [5, 0], ticks: 100 });
    }
    assert.notEqual(await hash(), before);
    await pupil.call('world.reset', { keep: true });
    assert.equal(await hash(), before);
  });

  it('get nothing beyond any built-in scene’s sliders', async () => {
    const { host, pupil, refuses } = await lesson();
    let count = 0;
    for (const { name } of (await host.call('scene.list')).scenes.filter(({ automatic }) => !automatic)) {
      await host.call('scene.load', { name, paused: true });
      const { presentation, settings } = await host.call('room.get');
      for (const { id, setting, field, component, min, max, scale = 1 } of presentation.controls ?? []) {
        const key = setting ?? field;
        const now = (id ? await host.call('object.get', { id }) : settings)[key];
        const change = (value) => ({
          id,
          [key]: component === undefined ? value * scale : now.with(component, value * scale),
        });
        const method = id ? 'object.rebuild' : 'world.set';
        const margin = Math.max(0.01 * (max - min), ['iterations', 'max_particles'].includes(key) ? 1 : 0);
        await pupil.call(method, change(max));
        for (const beyond of [min - margin, max + margin]) await refuses(method, change(beyond));
        await refuses(method, { ...change(max), ...(id ? { color: '#123456' } : { seed: 5 }) });
        if (component !== undefined) {
          const other = component === 0 ? 1 : 0;
          await refuses(method, { id, [key]: change(max)[key].with(other, now[other] + 0.5) });
        }
        count++;
      }
    }
    assert.ok(count > 50, `only ${count} sliders`);
  });

  it('set what the page sends along with a slider, and no more', async () => {
    const controls = [
      { label: 'Gravity', setting: 'gravity', min: 1, max: 20 },
      { label: 'Breeze', setting: 'air_velocity', min: 0, max: 5 },
      { label: 'Passes', setting: 'iterations', min: 1.4, max: 7.6 },
      { label: 'Rolls', id: 2, field: 'rolls' },
      { label: 'Mass', id: 2, field: 'mass', min: 1.4, max: 2 },
    ];
    const { pupil, refuses } = await lesson({ controls, settings: { air_density: 0 } });
    await refuses('world.set', { air_velocity: 1, air_density: 2 });
    await refuses('world.set', { air_density: 1.2 });
    await pupil.call('world.set', { air_velocity: 1, air_density: 1.2 });
    await pupil.call('world.set', { gravity_enabled: false });
    await refuses('world.set', { wind_enabled: true });
    for (const iterations of [1, 8]) await pupil.call('world.set', { iterations });
    await refuses('world.set', { iterations: 9 });
    await pupil.call('object.set', { id: 2, rolls: true });
    for (const change of [{ mass: 1 }, { mass: '2' }, { mass: null }, { pinned: true }, { locked: true }, {}])
      await refuses('object.set', { id: 2, ...change });
    await refuses('object.set', { id: 1, mass: 2 });
  });

  it('set a pair that the object lacks, as the page begins it', async () => {
    const objects = [
      { kind: 'body', at: [0, 4], size: [1, 1] },
      { kind: 'joint', type: 'hinge', a: { id: 1 } },
    ];
    const controls = [{ label: 'Stop', id: 2, field: 'limits', component: 1, min: -10, max: 90 }];
    const { pupil, refuses } = await lesson({ objects, controls });
    await refuses('object.set', { id: 2, limits: [-20, 30] });
    assert.deepEqual((await pupil.call('object.set', { id: 2, limits: [-10, 30] })).limits, [-10, 30]);
  });

  it('place a bob only where its length puts it, and never its pivot', async () => {
    const controls = [{ label: 'Length', id: 3, field: 'length', min: 1, max: 5 }];
    const { pupil, refuses } = await lesson({ controls });
    await refuses('object.rebuild', { id: 1, at: [6, 8] });
    await pupil.call('object.set', { id: 3, length: 2.5 });
    for (const at of [
      [3, 4],
      [-1.5, 6],
    ])
      await refuses('object.rebuild', { id: 2, at });
    assert.deepEqual((await pupil.call('object.rebuild', { id: 2, at: [1.5, 6] })).at, [1.5, 6]);
  });

  it('get the usual errors for malformed params', async () => {
    const { pupil } = await lesson({ controls: [{ label: 'Mass', id: 2, field: 'mass', min: 1, max: 2 }] });
    await assertRefused(pupil.call('object.set', { id: 99, mass: 1 }), NOT_FOUND);
    for (const params of [[1], { mass: 1 }, { id: 'two', mass: 1 }, { id: 2, mass: true }])
      await assertRefused(pupil.call('object.set', params), INVALID_PARAMS);
  });
});
