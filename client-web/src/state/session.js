import { Connection, FORBIDDEN, RpcError, UNAVAILABLE } from '../wire/connection.js';
import { STREAM_VERSION } from '../wire/decoder.js';
import { listPoints } from '../wire/snapshot.js';
import { LocalGrab } from './local-grab.js';
import { PictureSource } from './picture-source.js';
import { Throttle } from './throttle.js';

/** @import { PointRef, Vec2 } from '../core/types.js' */
/** @import { Address } from '../wire/connection.js' */
/** @import { ConnectionState, RoomStatus } from './types.js' */

/** Others' pages glide a cursor between its places, so it need not be sent at every move. */
const CURSOR_INTERVAL_MS = 40;
/** How often to ask again at a room that is locked or unavailable. */
const REENTER_MS = 1500;

/**
 * One person's session in a room. `on` tells of `connection`, `status` (the fields that changed), `snapshot`,
 * `key-refused`, and each of the server's notifications by its method.
 */
export class Session {
  /** @type {ConnectionState} */
  connection = 'connecting';
  /** @type {RoomStatus | null} */
  status = null;
  #rpc;
  #key;
  #findKey;
  #pictures = new PictureSource();
  /** @type {Map<string, Set<(detail: any) => void>>} */
  #listeners = new Map();
  #cursor = new Throttle(CURSOR_INTERVAL_MS, (/** @type {Vec2 | null} */ at) =>
    this.notify('cursor.move', at ? { at } : {}),
  );
  #visible = true;
  #streaming = false;
  /** The steps that wait for a snapshot, which they need even in a hidden tab. */
  #stepping = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #reenterTimer;

  /**
   * @param {Address & { key?: string | null, findKey?: (session: Session) => Promise<string | undefined> }} options
   * `findKey` chooses the key anew at each connection.
   */
  constructor({ key, findKey, ...address }) {
    this.#key = key;
    this.#findKey = findKey;
    this.#rpc = new Connection(address, {
      opened: () => this.#onOpened(),
      lost: (removed) => this.#onLost(removed ? 'removed' : undefined),
      deleted: () => this.#onLost('deleted'),
      frame: (message) => this.#receive(message),
      notification: (method, params) =>
        method === 'room.changed' ? this.#update(params) : this.#emit(method, params),
    });
  }

  get latest() {
    return this.#pictures.latest;
  }

  get localGrabs() {
    return this.#pictures.localGrabs;
  }

  get roundTripMs() {
    return this.#rpc.roundTripMs;
  }

  start() {
    this.#rpc.open();
  }

  close() {
    clearTimeout(this.#reenterTimer);
    this.#rpc.close();
  }

  /** Cuts short the wait for the next attempt to connect. */
  retryNow() {
    if (this.connection === 'reconnecting') this.#rpc.open();
  }

  /** A hidden tab stops its stream. @param {boolean} visible */
  setVisible(visible) {
    this.#visible = visible;
    if (visible) this.retryNow();
    else this.#releasePointer();
    this.#syncStream();
  }

  /** Returns what ends the listening. @param {string} type @param {(detail: any) => void} listener */
  on(type, listener) {
    const listeners = this.#listeners.get(type) ?? new Set();
    this.#listeners.set(type, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** @param {string} method @param {object} [params] */
  call(method, params) {
    return this.#rpc.call(method, params);
  }

  /** @param {string} method @param {object} [params] */
  notify(method, params) {
    if (this.connection === 'online') this.#rpc.notify(method, params);
  }

  /** Presents a key, now and after every reconnection. @param {string} key */
  async auth(key) {
    const result = await this.call('auth', { key });
    this.#key = key;
    await this.#enter();
    return result;
  }

  /** The latest snapshot's points. */
  points() {
    return this.latest ? listPoints(this.latest) : [];
  }

  /** What to draw. @param {number} now As `performance.now()` gives it. */
  picture(now) {
    return this.#pictures.picture(now, { self: this.status?.you.person, roundTripMs: this.roundTripMs });
  }

  /** Resolves once `latest` shows the result. */
  async step(ticks = 1) {
    this.#stepping++;
    this.#syncStream();
    let shownTick = -1;
    const stopWatching = this.on('snapshot', ({ tick, paused }) => (shownTick = paused ? tick : -1));
    try {
      const result = await this.call('world.step', { ticks });
      const shown = shownTick >= result.tick || (this.latest?.paused && this.latest.tick === result.tick);
      if (!shown) await this.#nextSnapshot();
      return result;
    } finally {
      stopWatching();
      this.#stepping--;
      this.#syncStream();
    }
  }

  /** @param {PointRef & {gesture?: string, stirs?: boolean}} ref @param {Vec2} at */
  grab(ref, at) {
    const localGrab = new LocalGrab(this.#rpc, ref, at, () =>
      this.latest?.paused ? 0 : (this.status?.speed ?? 1),
    );
    this.#pictures.add(localGrab);
    return localGrab;
  }

  /** Null hides it. @param {Vec2 | null} at */
  moveCursor(at) {
    this.#cursor.offer(at);
  }

  async #onOpened() {
    if (this.#findKey) this.#key = await this.#findKey(this).catch(() => this.#key);
    if (this.#key) {
      await this.call('auth', { key: this.#key }).catch(
        (error) => error.code !== UNAVAILABLE && this.#emit('key-refused', error),
      );
    }
    await this.#enter();
  }

  /** The stream starts first: changes are told only to those who watch, so none can slip in between. */
  async #enter() {
    clearTimeout(this.#reenterTimer);
    try {
      const [, status] = await Promise.all([this.#startStream(), this.call('room.get')]);
      this.#update(status);
      if (status.you.role !== 'none') this.#setConnection('online');
    } catch (error) {
      if (!(error instanceof RpcError)) throw error;
      this.#onRefused(error.code === FORBIDDEN);
    }
  }

  /** @param {boolean} forbidden */
  async #onRefused(forbidden) {
    if (!this.#rpc.isOpen) return;
    this.#streaming = false;
    clearTimeout(this.#reenterTimer);
    this.#reenterTimer = setTimeout(() => this.#enter(), REENTER_MS);
    if (forbidden) {
      const { reason } = await this.call('access.check').catch(() => ({}));
      if (reason) this.#setConnection(reason === 'private' ? 'locked' : reason);
    } else if (this.connection === 'online') this.#setConnection('reconnecting');
  }

  get #wantsStream() {
    return this.#visible || this.#stepping > 0;
  }

  async #startStream() {
    if (this.#streaming || !this.#wantsStream || !this.#rpc.isOpen) return;
    this.#streaming = true;
    this.#pictures.restart();
    await this.call('stream.start', { version: STREAM_VERSION });
  }

  #syncStream() {
    if (this.#wantsStream === this.#streaming || !this.#rpc.isOpen) return;
    if (this.#wantsStream) return void this.#enter();
    this.#streaming = false;
    this.#rpc.notify('stream.stop');
  }

  /** @param {'removed' | 'deleted'} [cause] */
  #onLost(cause) {
    clearTimeout(this.#reenterTimer);
    this.#streaming = false;
    for (const localGrab of this.localGrabs) localGrab.abandon();
    if (cause) this.#setConnection(cause);
    else if (!['connecting', 'removed'].includes(this.connection)) this.#setConnection('reconnecting');
  }

  #releasePointer() {
    for (const localGrab of this.localGrabs) localGrab.release([0, 0]);
    this.moveCursor(null);
  }

  /** @param {ArrayBuffer} message */
  #receive(message) {
    let snapshot;
    try {
      snapshot = this.#pictures.receive(message, performance.now());
    } catch (error) {
      this.#rpc.reopen();
      throw error;
    }
    this.#emit('snapshot', snapshot);
  }

  /** A reconnection brings one too. */
  #nextSnapshot() {
    return new Promise((resolve) => {
      const stop = this.on('snapshot', () => resolve(stop()));
    });
  }

  /** @param {Partial<RoomStatus>} changes */
  #update(changes) {
    // Before the whole is known, a part of it is of no use; the whole is on its way.
    if (!this.status && !changes.room) return;
    this.status = /** @type {RoomStatus} */ ({ ...this.status, ...changes });
    this.#emit('status', changes);
    if (changes.you?.role === 'none') this.#onRefused(true);
  }

  /** @param {ConnectionState} state */
  #setConnection(state) {
    if (state === this.connection) return;
    this.connection = state;
    this.#emit('connection', state);
  }

  /** @param {string} type @param {any} detail */
  #emit(type, detail) {
    for (const listener of [...(this.#listeners.get(type) ?? [])]) listener(detail);
  }
}
