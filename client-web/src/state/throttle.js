/**
 * Passes a value on at once, and then no more than one an interval, always the latest.
 * @template T
 */
export class Throttle {
  /** @type {ReturnType<typeof setTimeout> | null} */
  #timer = null;
  /** @type {{ value: T } | null} */
  #waiting = null;
  #intervalMs;
  #send;

  /** @param {number} intervalMs @param {(value: T) => void} send */
  constructor(intervalMs, send) {
    this.#intervalMs = intervalMs;
    this.#send = send;
  }

  /** @param {T} value */
  offer(value) {
    this.#waiting = { value };
    if (this.#timer === null) this.#release();
  }

  /** Sends what waits. */
  flush() {
    const waiting = this.#waiting;
    this.#waiting = null;
    if (waiting) this.#send(waiting.value);
  }

  #release() {
    this.#timer = this.#waiting ? setTimeout(() => this.#release(), this.#intervalMs) : null;
    this.flush();
  }
}
