import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

import { HttpRoom, RpcError, SocketClient, until } from '../support/client.mjs';

const UNAVAILABLE = -32004;
const PACE_MS = 400;
const SCENE = {
  format: 'weft-scene',
  version: 1,
  settings: { gust: 6, substeps: 4, sleep: false },
  objects: [{ kind: 'cloth', from: [-1, 8], to: [1, 6], columns: 10, rows: 10 }],
};

/**
 * A room that keeps moving, with a viewer who edits through nginx and comes back as a page would, and a script
 * that edits through each server in turn.
 *
 * Every edit is a spawn, which gets the world's next id. Two live worlds would give an id twice, or show a
 * reader a world that lacks an acknowledged one.
 */
export class BusyRoom {
  /** The close code of each socket that the viewer has had. */
  closes = [];
  /** The errors that the viewer's edits got. */
  refusals = [];
  /** When the viewer's last acknowledged edit was sent, and when the script's was. */
  viewerEditTime = 0;
  scriptEditTime = 0;
  socket;
  #cluster;
  #acknowledged = new Map();
  #faults = [];
  #spawnCount = 0;
  #running = true;
  #loops;

  static async start(cluster, name) {
    const room = new BusyRoom(cluster, name);
    await room.http.call('scene.load', { scene: SCENE, paused: false });
    room.#loops = Promise.all([room.#view(), room.#script()]);
    await room.editedSince(0);
    return room;
  }

  constructor(cluster, name) {
    this.#cluster = cluster;
    this.name = name;
    this.http = new HttpRoom(cluster.nginx.url, name);
  }

  get acknowledgedCount() {
    return this.#acknowledged.size;
  }

  /** Waits until both the viewer and the script have had a later edit acknowledged. */
  editedSince(time) {
    const done = () => Math.min(this.viewerEditTime, this.scriptEditTime) > time;
    return until(done, `edits in ${this.name}`, 40_000);
  }

  /** Stops editing, and checks that the one world holds every edit that was acknowledged. */
  async finish() {
    await this.halt();
    const { objects } = await this.http.call('scene.export');
    const colors = new Map(objects.map(({ id, color }) => [id, color]));
    for (const [id, color] of this.#acknowledged) assert.equal(colors.get(id), color, `${this.name}: ${id}`);
    assert.deepEqual(this.#faults, []);
  }

  halt() {
    this.#running = false;
    this.socket?.terminate();
    return this.#loops;
  }

  async #edit(client) {
    const color = `#${(++this.#spawnCount).toString(16).padStart(6, '0')}`;
    const { id } = await client.call('spawn', { kind: 'circle', at: [7, 1], radius: 0.05, color });
    if (this.#acknowledged.has(id)) this.#faults.push(`${this.name} gave out id ${id} twice`);
    this.#acknowledged.set(id, color);
  }

  async #read(client) {
    const expected = [...this.#acknowledged.keys()];
    const ids = new Set((await client.call('world.get')).objects.map(({ id }) => id));
    const missing = expected.filter((id) => !ids.has(id));
    if (missing.length > 0) this.#faults.push(`a world of ${this.name} lacked ${missing}`);
  }

  #tolerate(error) {
    if (error instanceof RpcError && error.code !== UNAVAILABLE) this.#faults.push(error.message);
  }

  async #connect() {
    const socket = await SocketClient.open(this.#cluster.nginx.url, this.name);
    socket.closed.then((code) => this.closes.push(code));
    let received = 0;
    socket.ws.on('message', (_, binary) => binary && socket.notify('stream.ack', { received: ++received }));
    this.socket = socket;
    if (!this.#running) socket.terminate();
    await socket.call('stream.start', { rate: 5 });
  }

  async #view() {
    while (this.#running) {
      const sent = Date.now();
      try {
        if (!this.socket || this.socket.ws.readyState !== this.socket.ws.OPEN) await this.#connect();
        await this.#edit(this.socket);
        this.viewerEditTime = sent;
      } catch (error) {
        if (error instanceof RpcError) this.refusals.push(error);
        this.#tolerate(error);
      }
      await sleep(PACE_MS);
    }
  }

  // It does not wait for answers, so a frozen server has requests queued when it wakes.
  async #script() {
    const visits = [];
    for (let turn = 0; this.#running; turn++) {
      const { servers } = this.#cluster;
      const visit = this.#visit(new HttpRoom(servers[turn % servers.length].url, this.name));
      visits.push(visit.catch((error) => this.#tolerate(error)));
      await sleep(PACE_MS * (1 + Math.random()));
    }
    await Promise.all(visits);
  }

  async #visit(client) {
    const sent = Date.now();
    await Promise.all([this.#read(client), this.#edit(client)]);
    this.scriptEditTime = Math.max(this.scriptEditTime, sent);
  }
}
