import { Overflow } from './errors.js';
import { tell } from './listeners.js';
import { Queue } from './queue.js';

/**
 * Items as they come: for a callback, or else kept for `for await`, up to a bound past which the oldest go.
 * @template T
 */
export class Feed {
  /** How often the connection was lost meanwhile. */
  gaps = 0;
  /** How many items were dropped unread. */
  missed = 0;
  #reported = 0;
  /** @type {Queue<T>} */
  #items = new Queue();
  /** The reads that wait for an item. @type {(() => void)[]} */
  #readers = [];
  #handedOver = false;
  #ended = false;
  /** @type {Error | undefined} */
  #error;
  /** @type {(error: Error | undefined) => void} */
  #resolveClosed = () => {};
  /** @type {Promise<Error | undefined>} */
  closed = new Promise((resolve) => (this.#resolveClosed = resolve));
  #options;

  /**
   * `mayMiss` is for items that each outdate the one before. `stop` tells the server.
   * @param {{ buffer: number, mayMiss?: boolean, callback?: (item: T) => void, stop: () => Promise<unknown> }} options
   */
  constructor(options) {
    this.#options = options;
  }

  /** @param {T} item */
  push(item) {
    if (this.#ended) return;
    const { callback, buffer } = this.#options;
    if (callback && this.#handedOver) return tell([callback], item);
    this.#items.push(item);
    if (this.#items.length > buffer) {
      this.#items.shift();
      this.missed++;
    }
    this.#wakeReaders();
  }

  /** Gives the feed to return. A callback may name it, so what has come already waits until the caller's `await` is over. */
  handOver() {
    const deliver = () => {
      this.#handedOver = true;
      if (this.#options.callback) for (const item of this.#items.takeAll()) this.push(item);
    };
    queueMicrotask(() => queueMicrotask(deliver));
    return this;
  }

  /** What has come can still be read. @param {Error} [error] */
  end(error) {
    if (this.#ended) return;
    this.#ended = true;
    this.#error = error;
    this.#resolveClosed(error);
    this.#wakeReaders();
  }

  async close() {
    if (this.#ended) return;
    this.end();
    await this.#options.stop();
  }

  [Symbol.asyncIterator]() {
    return this;
  }

  /** @returns {Promise<IteratorResult<T, undefined>>} */
  async next() {
    if (this.#options.callback)
      throw new TypeError('the items go to the callback, so there are none to read');
    while (this.#items.length === 0 && !this.#ended)
      await new Promise((wake) => this.#readers.push(() => wake(undefined)));
    const unreported = this.missed - this.#reported;
    this.#reported = this.missed;
    if (unreported > 0 && !this.#options.mayMiss) throw new Overflow(unreported);
    if (this.#items.length > 0) return { done: false, value: this.#items.shift() };
    if (this.#error) throw this.#error;
    return { done: true, value: undefined };
  }

  /** Leaving a loop closes the feed. @returns {Promise<IteratorResult<T, undefined>>} */
  async return() {
    void this.close();
    return { done: true, value: undefined };
  }

  #wakeReaders() {
    for (const wake of this.#readers.splice(0)) wake();
  }
}
