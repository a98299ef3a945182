/** All that the overview takes, in bytes a second: 1.2 Mbit/s, which leaves room for bursts under 2. */
const BUDGET = 150_000;
/** The part of it for steady streams. The rest is for keyframes, so that a new thumbnail never waits long. */
const STREAMS_PART = 0.75;
/** A message's headers, and its acknowledgement's. */
const OVERHEAD_BYTES = 200;
/** How much of the budget can be saved up. */
const BURST_BYTES = BUDGET / 4;
/** The stream's rates that a thumbnail uses, best first. */
const RATES = [5, 1];
/** A stream moves up only with this much to spare, since each change costs a keyframe. */
const HEADROOM = 1.5;
/** What is known of a busy world's frames fades by this with each still, so that its stream is tried again. */
const FADING = 0.9;

/** @typedef {{start(rate: number): void, stop(): void}} Stream */
/**
 * `rate` is 0 for a single still. `reserved` is paid ahead for a keyframe that is on its way.
 * @typedef {{state: 'waiting' | 'starting' | 'running', rate: number, frameBytes: number, keyBytes?: number, reserved: number}} Account
 */

/**
 * Shares one bit rate among streams, by a token bucket. Each runs at the best rate that its frames allow. Those too
 * heavy for any rate take turns at stills, which are keyframes.
 */
export class StreamBudget {
  /** In the order of their turns. @type {Map<Stream, Account>} */
  #accounts = new Map();
  #balance = BURST_BYTES;
  /** Copies are alike, so the last keyframe is the best guess at the next. Until there is one, a stream starts alone. */
  #keyBytes = 2 * BURST_BYTES;

  /** @param {Stream} stream */
  add(stream) {
    this.#accounts.set(stream, { state: 'waiting', rate: RATES[0], frameBytes: 0, reserved: 0 });
    this.#startWaiting();
  }

  /** @param {Stream} stream */
  remove(stream) {
    this.#credit(this.#accounts.get(stream)?.reserved ?? 0);
    this.#accounts.delete(stream);
  }

  /** @param {number} seconds Since the last call. */
  refill(seconds) {
    this.#credit(BUDGET * seconds);
    this.#startWaiting();
  }

  /** Any message but a frame. @param {number} bytes */
  spend(bytes) {
    this.#balance -= bytes + OVERHEAD_BYTES;
  }

  /** @param {Stream} stream @param {number} bytes @param {{keyframe: boolean, resting: boolean}} frame */
  spendOnFrame(stream, bytes, { keyframe, resting }) {
    this.spend(bytes);
    const account = this.#accounts.get(stream);
    if (account?.state === 'starting' && keyframe) {
      this.#credit(account.reserved);
      this.#keyBytes = bytes;
      Object.assign(account, { state: 'running', reserved: 0, keyBytes: bytes });
      account.frameBytes = resting ? 0 : Math.min(bytes, FADING * account.frameBytes);
      if (account.rate === 0 && !resting) this.#requeue(stream, account);
      this.#startWaiting();
    } else if (account?.state === 'running') {
      account.frameBytes = (account.frameBytes + bytes) / 2;
      if (account.rate === 0 ? !resting : this.#bestRate(account) !== account.rate)
        this.#requeue(stream, account);
    }
  }

  /** @param {number} bytes */
  #credit(bytes) {
    this.#balance = Math.min(this.#balance + bytes, BURST_BYTES);
  }

  /** @param {Account} account */
  #bestRate({ rate: now, frameBytes }) {
    const share = (BUDGET * STREAMS_PART) / this.#accounts.size;
    const cost = (/** @type {number} */ rate) =>
      rate * (frameBytes + OVERHEAD_BYTES) * (rate > now ? HEADROOM : 1);
    return RATES.find((rate) => cost(rate) <= share) ?? 0;
  }

  /** @param {Stream} stream @param {Account} account */
  #requeue(stream, account) {
    stream.stop();
    account.state = 'waiting';
    this.#accounts.delete(stream);
    this.#accounts.set(stream, account);
  }

  #startWaiting() {
    for (const [stream, account] of this.#accounts) {
      if (this.#balance < 0) return;
      if (account.state !== 'waiting') continue;
      account.state = 'starting';
      account.rate = this.#bestRate(account);
      account.reserved = account.keyBytes ?? this.#keyBytes;
      this.#balance -= account.reserved;
      stream.start(account.rate || RATES[RATES.length - 1]);
    }
  }
}
