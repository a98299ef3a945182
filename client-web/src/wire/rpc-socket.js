export const UNAVAILABLE = -32004;
export const ALREADY_EXISTS = -32005;
export const NOT_FOUND = -32001;
export const FORBIDDEN = -32002;

/** The protocol asks for an acknowledgement at least this often. */
const MESSAGES_PER_ACK = 6;
/** Timers run late, and the promise is 50 ms. */
const ACK_DELAY_MS = 45;

/** Silence is counted in beats of a timer, not on the clock, so a page that was itself held up blames nobody. */
const BEAT_MS = 250;
const PING_AFTER_SILENT_BEATS = 4;
const PING_EVERY_BEATS = 8;
/** Nothing is heard while one large message is on its way. */
const BULKY_METHODS = new Set(['scene.export', 'scene.load']);
const BULKY_CHARACTERS = 65_536;
const BULKY_TIMEOUT_MS = 60_000;

export class RpcError extends Error {
  /** @param {{ code: number, message: string, data?: any }} error */
  constructor({ code, message, data }) {
    super(message);
    this.name = 'RpcError';
    this.code = code;
    this.data = data;
  }
}

/** A request was sent, and may or may not have been carried out. */
export class ReplyLost extends RpcError {
  /** @param {string} [reason] The server's, for closing. */
  constructor(reason) {
    const message = `the connection was lost before the reply came${reason ? `: ${reason}` : ''}`;
    super({ code: UNAVAILABLE, message });
  }
}

/** @typedef {[method: string, params?: object]} Call */
/** @typedef {{ id: number | null, result?: any, error?: { code: number, message: string } }} Reply */

/**
 * @typedef {object} SocketListener
 * @property {(message: ArrayBuffer) => void} frame
 * @property {(method: string, params: any) => void} notification
 * @property {(ms: number) => void} roundTrip
 * @property {(code: number | 'silent') => void} closed
 */

/** JSON-RPC over one open WebSocket. It acknowledges the stream, and gives up on a peer that has gone silent. */
export class RpcSocket {
  /** The binary messages so far. */
  received = 0;
  #acknowledged = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #ackTimer;
  #lastId = 0;
  /**
   * By the message's first id, oldest first.
   * @type {Map<number, { bulky: boolean, resolve(result: any): void, reject(error: Error): void }>}
   */
  #pending = new Map();
  /** Refusals of whole messages, which name no id, and the last id that had been sent. @type {[RpcError, number][]} */
  #unmatched = [];
  #silentBeats = 0;
  #beatsSincePing = PING_EVERY_BEATS;
  #pinging = false;
  #socket;
  #listener;
  #timeoutMs;
  #beatTimer;

  /** @param {WebSocket} socket @param {number} timeoutMs How long a silence may last. @param {SocketListener} listener */
  constructor(socket, timeoutMs, listener) {
    this.#socket = socket;
    this.#timeoutMs = timeoutMs;
    this.#listener = listener;
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = ({ code, reason }) => this.#end(code, reason);
    // No browser's socket tells that part of a message has come, but that of the npm package in Node does.
    socket.addEventListener('progress', () => (this.#silentBeats = 0));
    this.#beatTimer = setInterval(() => this.#beat(), BEAT_MS);
  }

  /** @param {string} method @param {object} [params] @returns {Promise<any>} */
  call(method, params) {
    return this.#request([[method, params]], false);
  }

  /** @param {Call[]} calls At least one. @returns {Promise<Reply[]>} In the same order. */
  batch(calls) {
    return this.#request(calls, true);
  }

  /** @param {string} method @param {object} [params] */
  notify(method, params) {
    this.#send(JSON.stringify({ jsonrpc: '2.0', method, params }));
  }

  /** Tells the listener nothing more. @param {string} [reason] */
  close(reason) {
    clearInterval(this.#beatTimer);
    clearTimeout(this.#ackTimer);
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    for (const { reject } of this.#pending.values()) reject(new ReplyLost(reason));
    this.#pending.clear();
  }

  /** @param {Call[]} calls @param {boolean} isBatch @returns {Promise<any>} */
  #request(calls, isBatch) {
    return new Promise((resolve, reject) => {
      const requests = calls.map(([method, params]) => ({
        jsonrpc: '2.0',
        id: ++this.#lastId,
        method,
        params,
      }));
      const text = JSON.stringify(isBatch ? requests : requests[0]);
      const bulky = text.length > BULKY_CHARACTERS || calls.some(([method]) => BULKY_METHODS.has(method));
      this.#send(text);
      this.#pending.set(requests[0].id, { bulky, resolve, reject });
    });
  }

  /**
   * A socket is closing for a while before it says so, and a browser logs an error for each write to it.
   * @param {string} text
   */
  #send(text) {
    const socket = this.#socket;
    if (socket.readyState === socket.OPEN) socket.send(text);
  }

  /** @param {number | 'silent'} code @param {string} [reason] */
  #end(code, reason) {
    this.close(reason);
    this.#listener.closed(code);
  }

  /** @param {string | ArrayBuffer} data */
  #receive(data) {
    this.#silentBeats = 0;
    if (typeof data !== 'string') {
      if (++this.received - this.#acknowledged >= MESSAGES_PER_ACK) this.#acknowledge();
      else this.#ackTimer ??= setTimeout(() => this.#acknowledge(), ACK_DELAY_MS);
      return this.#listener.frame(data);
    }
    const message = JSON.parse(data);
    if (message.method) return this.#listener.notification(message.method, message.params);
    if (Array.isArray(message)) this.#take(message[0].id)?.resolve(message);
    else if (message.id === null) this.#unmatched.push([new RpcError(message.error), this.#lastId]);
    else if (message.error) this.#take(message.id)?.reject(new RpcError(message.error));
    else this.#take(message.id)?.resolve(message.result);
    if (this.#unmatched.length > 0) this.#matchRefusals();
  }

  /** @param {number} id */
  #take(id) {
    const waiting = this.#pending.get(id);
    this.#pending.delete(id);
    return waiting;
  }

  /** Some replies overtake others, so a refusal without an id is for the message that is left when the rest have theirs. */
  #matchRefusals() {
    const [, lastId] = this.#unmatched[this.#unmatched.length - 1];
    const left = [...this.#pending.keys()].filter((id) => id <= lastId);
    if (left.length > this.#unmatched.length) return;
    this.#unmatched.splice(0).forEach(([error], i) => this.#take(left[i])?.reject(error));
  }

  #acknowledge() {
    clearTimeout(this.#ackTimer);
    this.#ackTimer = undefined;
    this.#acknowledged = this.received;
    this.notify('stream.ack', { received: this.received });
  }

  #beat() {
    const bulky = [...this.#pending.values()].some((request) => request.bulky);
    if (++this.#silentBeats * BEAT_MS >= Math.max(this.#timeoutMs, bulky ? BULKY_TIMEOUT_MS : 0))
      return this.#end('silent');
    const due = ++this.#beatsSincePing >= PING_EVERY_BEATS || this.#silentBeats >= PING_AFTER_SILENT_BEATS;
    if (due && !this.#pinging) this.#ping();
  }

  async #ping() {
    const start = performance.now();
    this.#beatsSincePing = 0;
    this.#pinging = true;
    try {
      await this.call('ping');
      this.#listener.roundTrip(performance.now() - start);
    } catch {
      // A refusal is a sign of life too, and a loss is reported where it is noticed.
    }
    this.#pinging = false;
  }
}
