import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';

import { parseOpenRPCDocument, validateOpenRPCDocument } from '@open-rpc/schema-utils-js';
import Ajv from 'ajv';

import { referenceFiles } from '../reference/files.mjs';
import { root, startServer } from '../support/server.mjs';

const read = (path) => readFileSync(join(root, path), 'utf8');

const SPAWNS = [
  { kind: 'rope', from: [0, 8], to: [2, 8] },
  { kind: 'ball', at: [3, 8], color: 'teal', name: 'A "ball"' },
  { kind: 'link', a: { id: 1, point: 2 }, b: { at: [3, 8] }, break_force: 500 },
  { kind: 'cloth', from: [4, 8], to: [6, 6], pin: 2 },
  { kind: 'soft_body', at: [-3, 2] },
  { kind: 'circle', at: [5, 3], radius: 1 },
  { kind: 'box', at: [-6, 1], size: [1, 1] },
  { kind: 'ramp', from: [-7, 5], to: [-5, 4] },
  { kind: 'emitter', at: [-5, 7] },
  { kind: 'volcano', at: [2, 0] },
  { kind: 'particle', p0_fis: [0, 3, 0], fx: 'sin(t)' },
  { kind: 'field', ax: '1', ay: '0', bounds: [0, 0, 1, 1] },
  {
    kind: 'body',
    at: [0, 7],
    shape: 'compound',
    parts: [{ size: [1, 0.2] }, { shape: 'disc', radius: 0.2 }],
  },
  { kind: 'label', at: [0, 5], text: 'Two\nlines' },
  { kind: 'joint', a: 13, b: { id: 2 }, limits: [-90, 90], motor_speed: 5, keys: { forward: 'd' } },
  { kind: 'force', on: { id: 2 }, fy: 'm * 9.81' },
  { kind: 'water', from: [6, 0], to: [8, 1], spacing: 0.1 },
  { kind: 'tap', at: [7, 2], water: 17 },
  { kind: 'drain', at: [6, 0] },
];

describe('the reference', () => {
  let server, document;
  before(async () => {
    server = await startServer();
    document = await server.room().call('rpc.discover');
  });
  after(() => server.stop());

  /** Gives a function that asserts that a value fits the schema. */
  function fitter(schema) {
    const ajv = new Ajv({ strict: false, meta: false, validateSchema: false });
    const fits = ajv.compile({ ...schema, components: document.components });
    return (value, what) => assert.ok(fits(value), `${what}: ${ajv.errorsText(fits.errors)}`);
  }
  const assertFits = (schema, value, what) => fitter(schema)(value, what);

  it('is a valid OpenRPC document', async () => {
    assert.equal(validateOpenRPCDocument(document), true);
    const parsed = await parseOpenRPCDocument(structuredClone(document));
    assert.equal(parsed.methods.length, new Set(document.methods.map(({ name }) => name)).size);
  });

  it('is current in the repository', async () => {
    for (const [path, text] of Object.entries(await referenceFiles(document))) {
      assert.ok(read(path) === text, `${path} is out of date: run node tests/reference/update.mjs`);
    }
  });

  it('describes what the world methods really take and give', async () => {
    const room = server.room();
    const calls = [
      ['scene.load', { name: 'empty', paused: true }],
      ...SPAWNS.map((params) => ['spawn', params]),
      ['world.set', { wind: 1, gesture: 'g' }],
      ['world.step', { ticks: 3, until: 'tear', record: [{ quantity: 'x', id: 2 }] }],
      ['world.query', { at: [3, 8] }],
      ['world.step', { record: [{ quantity: 'energy' }], format: 'csv' }],
      ['object.set', { id: 6, radius: 2 }],
      ['tear', { id: 1, between: [0, 1] }],
      ['pin', { id: 2 }],
      ['object.push', { id: 13, impulse: [1, 0] }],
      ['keyboard.set', { keys: ['d'] }],
      ['grab', { id: 4, point: 9 }],
      ['grab', { id: 17, at: [7, 0.5] }],
      ['water.erase', { at: [7, 0.5], radius: 0.2, gesture: 'g' }],
      ...['undo', 'redo', 'world.get', 'scene.list', 'scene.export'].map((name) => [name, {}]),
      ['object.remove', { id: 1 }],
      ...['scene.set_start', 'world.resume', 'world.pause', 'world.reset'].map((name) => [name, {}]),
    ];
    for (const [name, params] of calls) {
      const method = document.methods.find((each) => each.name === name);
      const properties = Object.fromEntries(method.params.map((param) => [param.name, param.schema]));
      assertFits({ properties, additionalProperties: false }, params, `the params of ${name}`);
      assertFits(method.result.schema, await room.call(name, params), `the result of ${name}`);
    }
  });

  it('describes every field and all the state of every kind', async () => {
    const { schemas } = document.components;
    assert.equal(SPAWNS.length, schemas.object.anyOf.length);
    const room = server.room();
    await room.call('scene.load', { scene: { objects: SPAWNS }, paused: true });
    await room.call('world.step', { ticks: 2 });
    const fits = Object.fromEntries(
      ['world.get', 'object.get'].map((name) => [
        name,
        fitter(document.methods.find((method) => method.name === name).result.schema),
      ]),
    );
    const world = await room.call('world.get', { detail: true });
    fits['world.get'](world, 'the world');
    for (const summary of world.objects) {
      const object = await room.call('object.get', { id: summary.id });
      const { id, kind, name = '', now } = object;
      fits['object.get'](object, kind);
      assert.throws(() => fits['object.get']({ id, kind }, kind), 'its fields are required');
      assert.deepEqual(summary, { id, kind, name, ...(now && { now }) });
    }
    assert.deepEqual(
      world.objects.filter(({ now }) => now).map(({ kind }) => kind),
      ['rope', 'ball', 'cloth', 'soft_body', 'particle', 'body', 'water'],
    );
  });

  it('describes every object of the built-in scenes', async () => {
    const fits = fitter(document.methods.find(({ name }) => name === 'object.get').result.schema);
    const socket = await server.connect(server.room());
    await socket.call('room.set_saving', { saving: false });
    for (const { name } of (await socket.call('scene.list')).scenes) {
      await socket.call('scene.load', { name, paused: true });
      await socket.call('world.step');
      const { objects } = await socket.call('world.get');
      for (const object of await Promise.all(objects.map(({ id }) => socket.call('object.get', { id }))))
        fits(object, `object ${object.id} of ${name}`);
    }
  });

  it('has a scene schema that takes the built-in scenes and an export, and no misspelt field', async () => {
    const fits = new Ajv({ strict: false }).compile(JSON.parse(read('protocol/scene.schema.json')));
    const room = server.room();
    await room.call('scene.load', { scene: { objects: SPAWNS } });
    const builtIn = readdirSync(join(root, 'server/scenes')).map((name) =>
      JSON.parse(read(`server/scenes/${name}`)),
    );
    for (const scene of [...builtIn, { objects: SPAWNS }, await room.call('scene.export')]) {
      assert.ok(fits(scene), `${scene.name}: ${JSON.stringify(fits.errors)}`);
    }
    assert.equal(fits({ objects: [{ kind: 'ball', at: [0, 1], raduis: 1 }] }), false);
  });
});
