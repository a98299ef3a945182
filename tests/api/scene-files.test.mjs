import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import { startServer } from '../support/server.mjs';

describe('scene files', () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  const hashOf = async (room) => (await room.call('world.get')).hash;
  const download = async (room) => (await room.fetch('scene')).text();

  async function pausedRoom(host = server) {
    const room = host.room();
    await room.call('world.pause');
    return room;
  }

  async function upload(room, body) {
    const response = await room.fetch('scene', { method: 'PUT', body });
    assert.equal(response.status, 200, await response.text());
  }

  it('exported in mid-collision with an emitter on run on alike in a new process', async () => {
    const room = await pausedRoom();
    const objects = [
      { kind: 'soft_body', at: [-1, 3], radius: 0.6, velocity: [5, 0] },
      { kind: 'soft_body', at: [1, 3.2], radius: 0.6, velocity: [-5, 0] },
      { kind: 'emitter', at: [4, 6], rate: 500, spinning: 3 },
      { kind: 'rope', from: [-3, 1.5], to: [3, 1.5], pin: 'both' },
    ];
    await room.call('scene.load', { scene: { objects } });
    await room.call('world.step', { ticks: 6 });
    const { velocities } = await room.call('object.get', { id: 1 });
    const speeds = velocities.map(([vx]) => vx);
    assert.ok(Math.max(...speeds) - Math.min(...speeds) > 0.5, 'the bodies are not in mid-collision');
    const file = await download(room);

    const other = await startServer();
    try {
      const twin = await pausedRoom(other);
      await upload(twin, file);
      assert.equal(await hashOf(twin), await hashOf(room));
      for (const each of [room, twin]) await each.call('world.step', { ticks: 300 });
      assert.equal(await hashOf(twin), await hashOf(room));
    } finally {
      await other.stop();
    }
  });

  it('load the same after PowerShell or Notepad has saved them', async () => {
    const source = await pausedRoom();
    await source.call('world.step', { ticks: 20 });
    const windows = `\uFEFF// Größe\n${await download(source)}`.replaceAll('\n', '\r\n');
    for (const encoding of ['utf8', 'utf16le']) {
      const room = await pausedRoom();
      await upload(room, Buffer.from(windows, encoding));
      assert.equal(await hashOf(room), await hashOf(source), encoding);
    }
  });

  it('that are ambiguous or newer are refused with the place, and the room is untouched', async () => {
    const room = await pausedRoom();
    const hash = await hashOf(room);
    for (const [body, cause] of [
      ['{"format": "weft-scene", "version": 2}', /version is 2.*newer/],
      ['{"settings": {"gravity": "9,81"}}', /settings\.gravity.*comma/],
      ['{"objects": [],\n"objects": []}', /line 2.*twice/],
    ]) {
      const response = await room.fetch('scene', { method: 'PUT', body });
      assert.equal(response.status, 400);
      assert.match(await response.text(), cause);
    }
    assert.equal(await hashOf(room), hash);
  });

  it('of a world with the most points and particles allowed can be loaded again', async () => {
    const room = await pausedRoom();
    const objects = [
      { kind: 'cloth', from: [-7, 8.5], to: [7, 1], columns: 600, rows: 500 },
      ...[-6, -2, 2, 6].map((x) => ({ kind: 'emitter', at: [x, 4], rate: 49_000, lifetime: 1 })),
    ];
    await room.call('scene.load', { scene: { settings: { substeps: 1, gust: 5 }, objects } });
    await room.call('world.step', { ticks: 60 });
    const scene = await room.call('scene.export');

    const twin = await pausedRoom();
    await (await server.connect(twin)).call('scene.load', { scene });
    assert.equal(await hashOf(twin), await hashOf(room));
  });
});
