import { Connection } from '../../../../client-web/src/wire/connection.js';
import { ReplyLost } from '../../../../client-web/src/wire/rpc-socket.js';
import { makeToken } from '../../../../client-web/src/wire/token.js';
import {
  BatchError,
  CallTimeout,
  ConnectionFailed,
  Forbidden,
  OutcomeUnknown,
  RoomClosed,
  RoomDeleted,
  RpcError,
  Unavailable,
  WeftError,
} from './errors.js';
import { explainFailure } from './first-failure.js';
import { toJson } from './json.js';
import { Queue } from './queue.js';

/** @import { Call } from '../../../../client-web/src/wire/rpc-socket.js' */
/** @import { RoomOptions, RoomState } from '../types/index.js' */

/** Long enough for a server to restart. */
const CONNECT_TIMEOUT_MS = 10_000;
/** A browser hears nothing while a large reply arrives. */
const SILENCE_MS = 60_000;
/** The wait for a connection is counted in beats of a timer, so a program that was itself busy blames nobody. */
const BEAT_MS = 250;
/**
 * The server stops reading a socket, its pings too, at 256 unanswered messages, or at 8 that take 1 MiB when parsed.
 * Behind a long `world.step` that would look like a dead connection, so further messages wait here.
 */
const IN_FLIGHT = { most: 200, mostIfLarge: 6, largeCharacters: 16_384 };

/**
 * @typedef {object} ChannelListener
 * @property {(state: RoomState) => void} state
 * @property {() => void} restore A new socket has been let in.
 * @property {(error: WeftError | undefined) => void} ended
 * @property {(method: string, params: any, result: any) => void} succeeded
 * @property {(message: ArrayBuffer) => void} frame
 * @property {(method: string, params: any) => void} notification
 */

/**
 * @typedef {object} Request
 * @property {Call[]} calls
 * @property {boolean} isBatch
 * @property {number} characters
 * @property {boolean} [expired]
 * @property {(result: any) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** Calls over a connection that comes and goes: they wait for it and for the key to be accepted, and are sent once. */
export class Channel {
  /** @type {RoomState} */
  state = 'connecting';
  /** @type {Queue<Request>} */
  #waiting = new Queue();
  #inFlight = 0;
  #charactersInFlight = 0;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #waitTimer;
  /** What every call gets once it has ended. @type {WeftError | undefined} */
  #ending;
  /** The host key that `room.create` or `room.replace_keys` gave, after which `#key` may be void. @type {string | undefined} */
  #madeKey;
  #key;
  #url;
  #connectTimeoutMs;
  #callTimeoutMs;
  #connection;
  #listener;

  /** @param {string} url @param {string | null} key @param {RoomOptions} options @param {ChannelListener} listener */
  constructor(url, key, options, listener) {
    const { client, WebSocket, silenceMs = SILENCE_MS } = options;
    this.#url = url;
    this.#key = key;
    this.#connectTimeoutMs = options.connectTimeoutMs ?? CONNECT_TIMEOUT_MS;
    this.#callTimeoutMs = options.callTimeoutMs ?? Infinity;
    this.#listener = listener;
    this.#connection = new Connection(
      { url: `${url.replace(/^http/, 'ws')}ws`, token: client ?? makeToken(), WebSocket, silenceMs },
      {
        opened: () => this.#enter(),
        failed: (event) => this.#onFailed(event),
        lost: (removed) => this.#onLost(removed),
        deleted: () => this.close(new RoomDeleted(`the room ${url} was deleted`)),
        frame: listener.frame,
        notification: listener.notification,
      },
    );
    this.#connection.open();
    this.#limitWait();
  }

  /** @param {string} method @param {object} [params] */
  call(method, params) {
    return this.#request([[method, params]], false);
  }

  /** An empty one is not sent, but waits for the connection like any other. @param {Call[]} calls */
  batch(calls) {
    return this.#request(calls, true);
  }

  /** For this socket alone, and ahead of the calls that wait. @param {string} method @param {object} [params] */
  callNow(method, params) {
    return this.#connection.call(method, params).catch((error) => {
      throw this.#translate(error, method);
    });
  }

  /**
   * Asks a new socket for what the last one had. If that socket goes too, the next is asked in its turn.
   * @param {string} method @param {object} params
   * @param {(result: any) => void} granted @param {(error: RpcError) => void} refused
   */
  restore(method, params, granted, refused) {
    this.callNow(method, params).then(granted, (error) => {
      if (error instanceof Unavailable) this.reopen();
      else if (error instanceof RpcError) refused(error);
    });
  }

  /** Gives up this socket for a new one. */
  reopen() {
    if (this.#connection.isOpen) this.#connection.reopen();
  }

  /** @param {WeftError} [error] Why, unless the user asked for it. */
  close(error) {
    if (this.#ending) return;
    this.#ending = error ?? new RoomClosed(`the connection to ${this.#url} was closed`);
    this.#connection.close();
    this.#rejectWaiting(this.#ending);
    this.#setState('closed');
    this.#listener.ended(error);
  }

  /** @param {Call[]} calls @param {boolean} isBatch @returns {Promise<any>} */
  #request(calls, isBatch) {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    return new Promise((resolve, reject) => {
      if (this.#ending) throw this.#ending;
      // A copy, since the caller may change the params while they wait.
      const text = toJson(calls);
      /** @type {Request} */
      const request = { calls: JSON.parse(text), isBatch, characters: text.length, resolve, reject };
      if (this.#callTimeoutMs < Infinity)
        timer = setTimeout(() => this.#expire(request), this.#callTimeoutMs);
      this.#waiting.push(request);
      if (this.state === 'open') this.#sendWaiting();
      else this.#limitWait();
    }).finally(() => clearTimeout(timer));
  }

  /** @param {Request} request */
  #expire(request) {
    request.expired = true;
    request.reject(new CallTimeout(`no reply came within ${this.#callTimeoutMs} ms`));
  }

  #sendWaiting() {
    while (this.state === 'open' && this.#waiting.length > 0) {
      const isLarge = this.#charactersInFlight > IN_FLIGHT.largeCharacters;
      if (this.#inFlight >= (isLarge ? IN_FLIGHT.mostIfLarge : IN_FLIGHT.most)) return;
      const request = this.#waiting.shift();
      if (!request.expired) this.#send(request);
    }
  }

  /** @param {Request} request */
  async #send({ calls, isBatch, characters, resolve, reject }) {
    this.#inFlight++;
    this.#charactersInFlight += characters;
    try {
      resolve(await (isBatch ? this.#sendBatch(calls) : this.#sendCall(...calls[0])));
    } catch (error) {
      reject(this.#translate(error, isBatch ? 'the batch' : calls[0][0]));
    }
    this.#inFlight--;
    this.#charactersInFlight -= characters;
    this.#sendWaiting();
  }

  /** @param {string} method @param {object} [params] */
  async #sendCall(method, params) {
    return this.#note([method, params], await this.#connection.call(method, params));
  }

  /** @param {Call[]} calls */
  async #sendBatch(calls) {
    const replies = calls.length > 0 ? await this.#connection.batch(calls) : [];
    const results = replies.map(({ result, error }, i) =>
      error ? RpcError.from(error) : this.#note(calls[i], result),
    );
    if (!replies.some(({ error }) => error)) return results;
    throw new BatchError(
      calls.map(([method]) => method),
      results,
    );
  }

  /** Remembers what the next socket will need, and gives the result. @param {[string, any?]} call @param {any} result */
  #note([method, params], result) {
    if (method === 'auth') this.#key = params.key;
    if (method === 'room.create' || method === 'room.replace_keys') this.#madeKey = result.host_key;
    this.#listener.succeeded(method, params, result);
    return result;
  }

  /** @param {any} error The connection's. @param {string} what */
  #translate(error, what) {
    if (error instanceof WeftError) return error;
    if (!(error instanceof ReplyLost)) return RpcError.from(error);
    return this.#ending ?? new OutcomeUnknown(`${what} may or may not have run: ${error.message}`);
  }

  async #enter() {
    try {
      await this.#showKeys();
    } catch (error) {
      if (error instanceof Unavailable) this.reopen();
      else if (error instanceof RpcError) this.close(error);
      return;
    }
    if (!this.#connection.isOpen) return;
    this.#stopWaiting();
    this.#listener.restore();
    this.#setState('open');
    this.#sendWaiting();
  }

  /** One that is accepted is enough. */
  async #showKeys() {
    const keys = [this.#key, this.#madeKey].filter(Boolean);
    const errors = await Promise.all(
      keys.map((key) =>
        this.callNow('auth', { key }).then(
          () => undefined,
          (error) => error,
        ),
      ),
    );
    if (keys.length > 0 && errors.every(Boolean))
      throw errors.find((error) => !(error instanceof Forbidden)) ?? errors[0];
  }

  /** A room that has never been reached is not waited for: its address is more likely wrong. @param {Event} event */
  async #onFailed(event) {
    if (this.state !== 'connecting') return;
    this.#connection.close();
    this.close(await explainFailure(this.#url, event));
  }

  /** @param {boolean} removed */
  #onLost(removed) {
    if (removed) return this.close(new RoomClosed(`the host removed this caller from ${this.#url}`));
    if (this.state !== 'open') return;
    if (this.#waiting.length > 0) this.#limitWait();
    this.#setState('reconnecting');
  }

  #limitWait() {
    let waitedMs = 0;
    this.#waitTimer ??= setInterval(() => {
      if ((waitedMs += BEAT_MS) < this.#connectTimeoutMs) return;
      const error = new ConnectionFailed(`no connection to ${this.#url} within ${this.#connectTimeoutMs} ms`);
      if (this.state === 'connecting') this.close(error);
      else this.#rejectWaiting(error);
    }, BEAT_MS);
  }

  #stopWaiting() {
    clearInterval(this.#waitTimer);
    this.#waitTimer = undefined;
  }

  /** @param {WeftError} error */
  #rejectWaiting(error) {
    this.#stopWaiting();
    for (const { reject } of this.#waiting.takeAll()) reject(error);
  }

  /** @param {RoomState} state */
  #setState(state) {
    this.state = state;
    this.#listener.state(state);
  }
}
