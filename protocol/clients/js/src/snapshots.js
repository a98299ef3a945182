import { Decoder, STREAM_VERSION } from '../../../../client-web/src/wire/decoder.js';
import { Feed } from './feed.js';

/** @import { Snapshot } from '../../../../client-web/src/core/types.js' */
/** @import { StreamStartParams } from '../types/index.js' */
/** @import { Channel } from './channel.js' */

/** Enough for those that arrive together. A large world's snapshot takes megabytes. */
const BUFFER = 8;

/** A room's stream. It decodes the frames for all who follow them, and starts them again on a new socket. */
export class Snapshots {
  #decoder = new Decoder();
  /** @type {Set<Feed<Snapshot>>} */
  #feeds = new Set();
  /** Those of the last `stream.start`, while the stream is on. @type {StreamStartParams | undefined} */
  #params;
  #channel;

  /** @param {Channel} channel */
  constructor(channel) {
    this.#channel = channel;
  }

  get inUse() {
    return this.#feeds.size > 0;
  }

  /** @param {StreamStartParams} [params] @param {(snapshot: Snapshot) => void} [callback] */
  async add(params, callback) {
    /** @type {Feed<Snapshot>} */
    const feed = new Feed({ buffer: BUFFER, mayMiss: true, callback, stop: () => this.#remove(feed) });
    this.#feeds.add(feed);
    try {
      await this.#channel.call('stream.start', { version: STREAM_VERSION, ...params });
      return feed.handOver();
    } catch (error) {
      this.#feeds.delete(feed);
      throw error;
    }
  }

  /** Takes note of a call that has succeeded, which need not have come from here. @param {string} method @param {object} [params] */
  note(method, params) {
    if (method === 'stream.start') this.#params = params ?? {};
    if (method === 'stream.stop') this.#params = undefined;
  }

  /** Gives nothing for a frame that cannot be read, which ends the feeds. @param {ArrayBuffer} frame */
  receive(frame) {
    try {
      const snapshot = this.#decoder.decode(frame);
      for (const feed of this.#feeds) feed.push(snapshot);
      return snapshot;
    } catch (error) {
      this.end(/** @type {Error} */ (error));
      return undefined;
    }
  }

  interrupt() {
    for (const feed of this.#feeds) feed.gaps++;
  }

  restore() {
    const refused = (/** @type {Error} */ error) => this.end(error);
    if (this.#params) this.#channel.restore('stream.start', this.#params, () => {}, refused);
  }

  /** @param {Error} [error] */
  end(error) {
    for (const feed of this.#feeds) feed.end(error);
    this.#feeds.clear();
    this.#params = undefined;
  }

  /** @param {Feed<Snapshot>} feed */
  async #remove(feed) {
    this.#feeds.delete(feed);
    if (this.inUse) return;
    this.#params = undefined;
    // If this fails, the server has stopped it already, with the socket or the role.
    await this.#channel.callNow('stream.stop').catch(() => {});
  }
}
