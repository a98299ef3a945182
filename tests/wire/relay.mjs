import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A loopback TCP relay in front of a server, which can delay what it carries or fall silent. */
export class Relay {
  /** Each way, give or take up to `jitterMs`. */
  latencyMs = 0;
  jitterMs = 0;
  /** From the server. */
  bytesDown = 0;
  #silent = false;
  #sockets = new Set();
  #dead = new Set();
  #listener;

  static async start(port, options = {}) {
    const relay = Object.assign(new Relay(), options);
    relay.#listener = createServer((client) => relay.#carry(client, port)).listen(0, '127.0.0.1');
    await once(relay.#listener, 'listening');
    relay.url = `http://127.0.0.1:${relay.#listener.address().port}`;
    return relay;
  }

  /** As when a phone locks: nothing passes, not even a close, and connections made until `restore` stay dead. */
  silence() {
    this.#silent = true;
    for (const socket of this.#sockets) this.#dead.add(socket);
  }

  restore() {
    this.#silent = false;
  }

  stop() {
    this.#listener.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  #adopt(socket) {
    this.#sockets.add(socket.setNoDelay());
    return socket.on('error', () => {});
  }

  #carry(client, port) {
    this.#adopt(client);
    if (this.#silent) return;
    const server = this.#adopt(connect(port, '127.0.0.1'));
    server.on('data', ({ length }) => (this.bytesDown += length));
    this.#pipe(client, server);
    this.#pipe(server, client);
  }

  /** Each timer sends the oldest chunk, so the order holds however the timers fall. */
  #pipe(from, to) {
    const queue = [];
    let lastDue = 0;
    const later = (deliver) => {
      if (this.#dead.has(from)) return;
      if (this.latencyMs === 0 && queue.length === 0) return deliver();
      lastDue = Math.max(
        lastDue,
        performance.now() + this.latencyMs + this.jitterMs * (2 * Math.random() - 1),
      );
      queue.push(deliver);
      setTimeout(() => queue.shift()(), lastDue - performance.now());
    };
    from.on('data', (chunk) => later(() => to.write(chunk)));
    from.on('close', () => later(() => to.end()));
  }
}
