import { RpcError, RpcSocket, UNAVAILABLE } from './rpc-socket.js';

export { ALREADY_EXISTS, FORBIDDEN, NOT_FOUND, RpcError, UNAVAILABLE } from './rpc-socket.js';

/** @import { Call } from './rpc-socket.js' */

const CLOSE_RESTART = 1012;
const CLOSE_REMOVED = 4003;
const CLOSE_DELETED = 4004;

// Each of these waits is short enough for a page to be back within 3 s of the network's return.
const SILENCE_MS = 2250;
const ATTEMPT_MS = 2000;
const LONGEST_PAUSE_MS = 1000;
const PROBE_MS = 500;
/** For a network too slow for those. */
const LONGEST_WAIT_MS = 30_000;
/** Browsers hold back a page's WebSockets for seconds once many have failed, so from here on HTTP asks first. */
const FAILURES_BEFORE_PROBING = 3;
/** A socket that ends sooner than this counts as a failure, so that a server which sends everybody away is not stormed. */
const SETTLED_MS = 2000;

/**
 * @typedef {object} ConnectionListener
 * @property {() => void} opened
 * @property {(removed: boolean) => void} lost After `removed` it comes back too, to learn when it is let in again.
 * @property {(event: Event) => void} [failed] An attempt has met with an error; `lost` follows.
 * @property {() => void} deleted It does not come back, which would make a new room of that name.
 * @property {(message: ArrayBuffer) => void} frame
 * @property {(method: string, params: any) => void} notification
 */

/**
 * @typedef {object} Address
 * @property {string} url The room's `ws` route, as an absolute URL.
 * @property {string} token
 * @property {new (url: string) => WebSocket} [WebSocket] For a Node that has none of its own.
 * @property {number} [silenceMs] How long the server may be silent before the socket is given up.
 */

/** A connection to a room that comes back by itself. */
export class Connection {
  roundTripMs = 0;
  /** @type {RpcSocket | null} */
  #socket = null;
  /** Ends the attempt or the pause that is under way. @type {(() => void) | null} */
  #cancel = null;
  #failures = 0;
  #attemptedAt = 0;
  #silenceMs;
  /** How long the last handshake took; null before the first. @type {number | null} */
  #handshakeMs = null;
  #address;
  #listener;

  /** @param {Address} address @param {ConnectionListener} listener */
  constructor(address, listener) {
    this.#address = address;
    this.#listener = listener;
    this.#silenceMs = address.silenceMs ?? SILENCE_MS;
  }

  get isOpen() {
    return this.#socket !== null;
  }

  /** Connects now, unless it is connected. */
  open() {
    if (this.#socket) return;
    this.#cancel?.();
    this.#attempt();
  }

  close() {
    this.#cancel?.();
    this.#socket?.close();
    this.#cancel = this.#socket = null;
  }

  /** Gives up this socket for a new one. */
  reopen() {
    this.close();
    this.#retry();
  }

  /** @param {string} method @param {object} [params] @returns {Promise<any>} */
  async call(method, params) {
    return this.#openSocket.call(method, params);
  }

  /** @param {Call[]} calls */
  async batch(calls) {
    return this.#openSocket.batch(calls);
  }

  /** @param {string} method @param {object} [params] */
  notify(method, params) {
    this.#socket?.notify(method, params);
  }

  get #openSocket() {
    if (this.#socket) return this.#socket;
    throw new RpcError({ code: UNAVAILABLE, message: 'there is no connection to the server' });
  }

  get #attemptMs() {
    const needed = this.#handshakeMs === null ? ATTEMPT_MS * (2 + this.#failures) : 2 * this.#handshakeMs;
    return Math.min(Math.max(ATTEMPT_MS, needed), LONGEST_WAIT_MS);
  }

  #attempt() {
    const { url, token, WebSocket: Socket = WebSocket } = this.#address;
    this.#attemptedAt = performance.now();
    const socket = new Socket(`${url}?client=${encodeURIComponent(token)}`);
    const timer = setTimeout(() => this.reopen(), this.#attemptMs);
    this.#cancel = () => {
      clearTimeout(timer);
      socket.onopen = socket.onclose = null;
      socket.close();
    };
    // A close always follows. An attempt that was given up has an error too, which is no news.
    socket.onerror = (event) => socket.onclose && !this.#socket && this.#listener.failed?.(event);
    socket.onclose = () => this.reopen();
    socket.onopen = () => {
      clearTimeout(timer);
      this.#cancel = null;
      this.#handshakeMs = performance.now() - this.#attemptedAt;
      this.#adopt(socket);
    };
  }

  /** @param {WebSocket} socket */
  #adopt(socket) {
    const opened = performance.now();
    const rpc = new RpcSocket(socket, this.#silenceMs + 2 * this.roundTripMs, {
      frame: (message) => this.#listener.frame(message),
      notification: (method, params) => this.#listener.notification(method, params),
      roundTrip: (ms) => (this.roundTripMs = ms),
      closed: (code) => {
        this.#socket = null;
        if (code === CLOSE_DELETED) return this.#listener.deleted();
        if (code === CLOSE_RESTART || performance.now() - opened > SETTLED_MS) this.#failures = 0;
        // The first keyframe may be all that held the socket up.
        if (code === 'silent' && rpc.received === 0)
          this.#silenceMs = Math.min(2 * this.#silenceMs, LONGEST_WAIT_MS);
        this.#retry(code === CLOSE_REMOVED);
      },
    });
    this.#socket = rpc;
    this.#listener.opened();
  }

  #retry(removed = false) {
    // At random, so that a crowd does not come back all at once.
    const pauseMs = Math.min(100 * 2 ** this.#failures, LONGEST_PAUSE_MS) * (0.4 + 0.4 * Math.random());
    const timedOut = ++this.#failures > 1 && performance.now() - this.#attemptedAt > LONGEST_PAUSE_MS;
    const probe = this.#failures > FAILURES_BEFORE_PROBING && !timedOut;
    const timer = setTimeout(() => (probe ? this.#probe() : this.#attempt()), timedOut ? 0 : pauseMs);
    this.#cancel = () => clearTimeout(timer);
    this.#listener.lost(removed);
  }

  /** Only a quick refusal counts. No answer may just mean that the browser picked a dead connection. */
  async #probe() {
    const url = new URL('../../healthz', this.#address.url.replace(/^ws/, 'http'));
    this.#attemptedAt = performance.now();
    let cancelled = false;
    this.#cancel = () => (cancelled = true);
    const signal = AbortSignal.timeout(PROBE_MS);
    const refused = await fetch(url, { signal, cache: 'no-store' }).then(
      ({ status }) => status >= 500,
      () => !signal.aborted,
    );
    if (cancelled) return;
    if (refused) this.#retry();
    else this.#attempt();
  }
}
