import { randomBytes } from 'node:crypto';
import { connect } from 'node:net';

const [TEXT, BINARY, CLOSE, PING, PONG] = [1, 2, 8, 9, 10];
/** The page acknowledges within 50 ms, which at the full rate is every third frame. */
const FRAMES_PER_ACK = 3;

const scratch = Buffer.alloc(1 << 16);

/**
 * A viewer that speaks just enough WebSocket, and counts frames without decoding them. It shares the processor
 * with the server that it measures, and a stock client would cost more than the server does.
 */
export class Visitor {
  frames = 0;
  bytes = 0;
  tick = 0;
  dropped = false;
  #socket;
  #unread = null;
  #upgraded = null;
  #replies = new Map();
  #lastId = 0;

  /** Connects on loopback, and starts the stream. */
  static async join(port, room) {
    const visitor = new Visitor();
    await visitor.#open(port, room);
    await visitor.call('stream.start');
    return visitor;
  }

  call(method, params) {
    const id = ++this.#lastId;
    this.#send(TEXT, JSON.stringify({ jsonrpc: '2.0', id, method, params }));
    return new Promise((resolve, reject) => this.#replies.set(id, { resolve, reject }));
  }

  notify(method, params) {
    this.#send(TEXT, JSON.stringify({ jsonrpc: '2.0', method, params }));
  }

  leave() {
    this.#socket.destroy();
  }

  #open(port, room) {
    const onread = { buffer: scratch, callback: (length) => this.#read(length) };
    this.#socket = connect({ port, host: '127.0.0.1', noDelay: true, onread }).on(
      'close',
      () => (this.dropped = true),
    );
    this.#socket.write(
      `GET /r/${room}/ws HTTP/1.1\r\nHost: 127.0.0.1:${port}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n` +
        `Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${randomBytes(16).toString('base64')}\r\n\r\n`,
    );
    return new Promise((resolve, reject) => {
      this.#upgraded = (reply) => (reply.startsWith('HTTP/1.1 101') ? resolve() : reject(new Error(reply)));
      this.#socket.on('error', reject);
    });
  }

  /** The payload is under 126 bytes, and its mask is all zeros. */
  #send(opcode, payload) {
    this.#socket.write(
      `${String.fromCharCode(0x80 | opcode, 0x80 | payload.length)}\0\0\0\0${payload}`,
      'latin1',
    );
  }

  #read(length) {
    this.bytes += length;
    const data = this.#unread ? Buffer.concat([this.#unread, scratch.subarray(0, length)]) : scratch;
    const end = this.#unread ? data.length : length;
    let at = 0;
    for (let next; at < end && (next = this.#take(data, at, end)) > at;) at = next;
    this.#unread = at < end ? Buffer.from(data.subarray(at, end)) : null;
  }

  /** Handles the message at `at` if all of it is there, and gives where the next begins. */
  #take(data, at, end) {
    if (this.#upgraded) {
      const headerEnd = data.subarray(0, end).indexOf('\r\n\r\n');
      if (headerEnd < 0) return at;
      this.#upgraded(data.toString('latin1', 0, headerEnd));
      this.#upgraded = null;
      return headerEnd + 4;
    }
    const short = data[at + 1];
    const start = at + (short === 126 ? 4 : short === 127 ? 10 : 2);
    if (start > end) return at;
    const stop =
      start + (short === 126 ? data.readUInt16BE(at + 2) : short === 127 ? data.readUInt32BE(at + 6) : short);
    if (stop > end) return at;
    this.#handle(data[at] & 15, data, start, stop);
    return stop;
  }

  #handle(opcode, data, start, stop) {
    if (opcode === BINARY) {
      this.tick = data.readUInt32LE(start);
      if (++this.frames % FRAMES_PER_ACK === 0) this.notify('stream.ack', { received: this.frames });
    } else if (opcode === TEXT) {
      if (this.#replies.size > 0) this.#answer(data.toString('utf8', start, stop));
    } else if (opcode === PING) {
      this.#send(PONG, data.toString('latin1', start, stop));
    } else if (opcode === CLOSE) {
      this.dropped = true;
    }
  }

  #answer(text) {
    // A crowd's list of people is long, and comes with every arrival.
    if (text.includes('"room.changed"')) return;
    const { id, result, error } = JSON.parse(text);
    const waiting = this.#replies.get(id);
    this.#replies.delete(id);
    if (error) waiting?.reject(new Error(error.message));
    else waiting?.resolve(result);
  }
}
