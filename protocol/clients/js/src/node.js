// The package as Node imports it. Node 20 has no WebSocket, and that of later ones does not say why it failed.
import WebSocket from 'ws';

import { Room as BaseRoom } from './room.js';

export * from './index.js';

/** A server that does not answer the closing handshake keeps the process alive for this long. */
const CLOSE_TIMEOUT_MS = 500;
/** Shorter than in a browser, since here a large reply is heard while it arrives. */
const SILENCE_MS = 10_000;

class NodeSocket extends WebSocket {
  /** @param {string} url */
  constructor(url) {
    // The server bounds its replies, but above the 100 MiB that `ws` would take.
    super(url, { maxPayload: 0, closeTimeout: CLOSE_TIMEOUT_MS });
    this.once('upgrade', ({ socket }) =>
      this.once('open', () => socket.on('data', () => this.emit('progress'))),
    );
  }

  addEventListener(type, listener, options) {
    if (type === 'progress') this.on(type, listener);
    else super.addEventListener(type, listener, options);
  }
}

export class Room extends BaseRoom {
  /** @param {string | URL} url @param {string | null} [key] @param {import('../types/index.js').RoomOptions} [options] */
  constructor(url, key, { WebSocket = NodeSocket, silenceMs = SILENCE_MS, ...options } = {}) {
    super(url, key, { WebSocket, silenceMs, ...options });
  }
}
