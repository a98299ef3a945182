import { parseAddress } from './address.js';
import { Channel } from './channel.js';
import { Forbidden } from './errors.js';
import { tell } from './listeners.js';
import { METHODS } from './methods.js';
import { Snapshots } from './snapshots.js';
import { Subscriptions } from './subscriptions.js';

/** @import { Call } from '../../../../client-web/src/wire/rpc-socket.js' */
/** @import { RoomOptions, RoomState, UnsubscribeParams } from '../types/index.js' */

/** The server drops the subscriptions of a caller who may no longer look, and does not say so. This often it is asked. */
const ROLE_CHECK_MS = 2000;

/** @param {unknown} call */
const isCall = (call) => Array.isArray(call) && typeof call[0] === 'string' && call.length <= 2;

/** A room on a server. types/index.d.ts describes its members. */
export class Room {
  /** @type {Map<string, Set<(detail: any) => void>>} */
  #listeners = new Map();
  /** @type {(error: Error | undefined) => void} */
  #resolveClosed = () => {};
  /** @type {Promise<Error | undefined>} */
  #closed = new Promise((resolve) => (this.#resolveClosed = resolve));
  #checkingRole = false;
  #roleTimer;
  #channel;
  #subscriptions;
  #snapshots;

  /** @param {string | URL} url @param {string | null} [key] @param {RoomOptions} [options] */
  constructor(url, key, options = {}) {
    if (typeof (key ?? '') !== 'string') throw new TypeError('the key must be a string; options come third');
    const address = parseAddress(url);
    this.url = address.url;
    const client = options.client ?? address.client ?? undefined;
    /** @type {Channel} */
    const channel = new Channel(
      this.url,
      key || address.key,
      { ...options, client },
      {
        state: (state) => this.#onState(state),
        restore: () => this.#followers.forEach((each) => each.restore()),
        ended: (error) => this.#onEnded(error),
        succeeded: (method, params) => this.#snapshots.note(method, params),
        frame: (frame) => this.#onFrame(frame),
        notification: (method, params) => this.#onNotification(method, params),
      },
    );
    this.#channel = channel;
    this.#subscriptions = new Subscriptions(channel);
    this.#snapshots = new Snapshots(channel);
    this.#roleTimer = setInterval(() => this.#checkRole(), ROLE_CHECK_MS);
    this.#addCommands();
  }

  get state() {
    return this.#channel.state;
  }

  get ready() {
    return this.#channel.batch([]).then(() => {});
  }

  get closed() {
    return this.#closed;
  }

  /** @param {string} method @param {object} [params] */
  call(method, params) {
    return this.#channel.call(method, params);
  }

  /** @param {Call[]} calls */
  async batch(calls) {
    if (!Array.isArray(calls) || !calls.every(isCall))
      throw new TypeError("a batch is a list of [method, params], such as [['world.step', { ticks: 1 }]]");
    return this.#channel.batch(calls);
  }

  /** @param {object} params @param {(item: any) => void} [callback] */
  subscribe(params, callback) {
    return this.#subscriptions.add(params, callback);
  }

  /** @param {UnsubscribeParams & { close?: () => Promise<void> }} params A subscription will do. */
  async unsubscribe(params) {
    const own = params?.close ? params : this.#subscriptions.find(params?.subscription);
    if (!own?.close) return this.call('unsubscribe', params);
    await own.close();
    return {};
  }

  /** @param {object} [params] @param {(snapshot: any) => void} [callback] */
  snapshots(params, callback) {
    return typeof params === 'function'
      ? this.#snapshots.add({}, /** @type {() => void} */ (params))
      : this.#snapshots.add(params, callback);
  }

  /** @param {string} type @param {(detail: any) => void} listener */
  on(type, listener) {
    const listeners = this.#listeners.get(type) ?? new Set();
    this.#listeners.set(type, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  close() {
    this.#channel.close();
  }

  get #followers() {
    return [this.#subscriptions, this.#snapshots];
  }

  /** They are left out of what `console.log` shows. `subscribe` and `unsubscribe` are written out above. */
  #addCommands() {
    const members = /** @type {Record<string, any>} */ (this);
    for (const method of METHODS) {
      const [first, second] = method.split('.');
      const command = (/** @type {object} */ params) => this.call(method, params);
      if (!(first in this)) Object.defineProperty(this, first, { value: second ? {} : command });
      if (second) members[first][second] = command;
    }
  }

  /** @param {RoomState} state */
  #onState(state) {
    if (state === 'reconnecting') this.#followers.forEach((each) => each.interrupt());
    this.#emit('state', state);
  }

  /** @param {Error | undefined} error */
  #onEnded(error) {
    clearInterval(this.#roleTimer);
    this.#followers.forEach((each) => each.end(error));
    this.#resolveClosed(error);
  }

  /** @param {ArrayBuffer} frame */
  #onFrame(frame) {
    const snapshot = this.#snapshots.receive(frame);
    if (snapshot) this.#emit('snapshot', snapshot);
  }

  /** @param {string} method @param {any} params */
  #onNotification(method, params) {
    if (method === 'samples') this.#subscriptions.receiveRows(params);
    if (method === 'event') this.#subscriptions.receiveEvent(params);
    this.#emit(method, params);
  }

  async #checkRole() {
    if (this.#checkingRole || this.state !== 'open' || !this.#followers.some(({ inUse }) => inUse)) return;
    this.#checkingRole = true;
    const { role, reason } = await this.#channel.callNow('access.check').catch(() => ({}));
    this.#checkingRole = false;
    if (role !== 'none') return;
    const error = new Forbidden(`you may no longer look at this room (${reason})`);
    this.#followers.forEach((each) => each.end(error));
  }

  /** @param {string} type @param {unknown} detail */
  #emit(type, detail) {
    tell(this.#listeners.get(type) ?? [], detail);
  }
}
