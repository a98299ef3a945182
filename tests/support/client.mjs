import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

import WebSocket from 'ws';

export class RpcError extends Error {
  constructor({ code, message, data }) {
    super(message);
    Object.assign(this, { code, data });
  }
}

function resultOf(reply) {
  if (reply.error) throw new RpcError(reply.error);
  return reply.result;
}

/** Polls until `probe` gives something truthy, and returns that. */
export async function until(probe, what = probe.toString(), timeoutMs = 20_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await sleep(15);
  }
}

/** Asserts that a call is refused with this code, and with a message that matches. */
export function assertRefused(call, code, pattern = /./) {
  return assert.rejects(call, (error) => {
    assert.equal(error.code, code, error.message);
    assert.match(error.message, pattern);
    return true;
  });
}

export function assertNear(actual, expected, tolerance, what = 'the value') {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, not ${expected} ± ${tolerance}`);
}

export class HttpRoom {
  #headers;
  #query;

  constructor(serverUrl, name, { key, client } = {}) {
    this.name = name;
    this.url = `${serverUrl}/r/${name}/`;
    this.#headers = key ? { authorization: `Bearer ${key}` } : {};
    this.#query = client ? `?client=${client}` : '';
  }

  /** Any of the room's routes, such as `fetch('state')`. */
  fetch(route, options = {}) {
    const headers = { ...this.#headers, ...options.headers };
    return fetch(this.url + route + this.#query, { ...options, headers });
  }

  /** Posts a body as it is, and gives the parsed reply. */
  async post(body) {
    return (await this.fetch('rpc', { method: 'POST', body })).json();
  }

  async call(method, params) {
    return resultOf(await this.post(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })));
  }
}

/** A plain WebSocket client that keeps whatever the server sends. It acknowledges nothing by itself. */
export class SocketClient {
  notifications = [];
  frames = [];
  #pending = new Map();
  #lastId = 0;

  static async open(serverUrl, room, { client, headers } = {}) {
    const url = `${serverUrl.replace(/^http/, 'ws')}/r/${room}/ws${client ? `?client=${client}` : ''}`;
    const socket = new SocketClient(new WebSocket(url, { headers }));
    await once(socket.ws, 'open');
    return socket;
  }

  constructor(ws) {
    this.ws = ws;
    ws.on('message', (data, binary) => (binary ? this.frames.push(data) : this.#receive(JSON.parse(data))));
    // An error is always followed by the close, which fails the waiting calls.
    ws.on('error', () => {});
    /** Resolves to the close code. */
    this.closed = new Promise((done) => ws.on('close', done));
    this.closed.then((code) => {
      for (const { reject } of this.#pending.values()) reject(new Error(`the socket closed with ${code}`));
    });
  }

  #receive(message) {
    const waiting = this.#pending.get(message.id);
    if (!waiting) return void this.notifications.push(message);
    this.#pending.delete(message.id);
    waiting.resolve(message);
  }

  async call(method, params) {
    if (this.ws.readyState !== WebSocket.OPEN) throw new Error('the socket is closed');
    const id = ++this.#lastId;
    const reply = new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
    this.ws.send(JSON.stringify({ jsonrpc: '2.0', id, method, params }));
    return resultOf(await reply);
  }

  notify(method, params) {
    this.ws.send(JSON.stringify({ jsonrpc: '2.0', method, params }));
  }

  /** The params of the first notification of this method that passes the test, once it has come. */
  async notification(method, test = () => true) {
    const matches = (message) => message.method === method && test(message.params);
    return (await until(() => this.notifications.find(matches), `the notification ${method}`)).params;
  }

  close() {
    this.ws.close();
    return this.closed;
  }

  terminate() {
    this.ws.terminate();
  }
}
