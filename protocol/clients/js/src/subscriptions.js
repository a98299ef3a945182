import { Feed } from './feed.js';
import { toJson } from './json.js';

/** @import { Sample, SubscribeOptions, SubscribeParams, WorldEvent } from '../types/index.js' */
/** @import { Channel } from './channel.js' */

/** More than the longest `world.step` gives, which is 36,000 rows. */
const BUFFER = 100_000;

/** @typedef {{ subscription: number, epoch: number, rows: [number, number, ...(number | null)[]][] }} Samples */

/** @extends {Feed<Sample | WorldEvent>} */
class Subscription extends Feed {
  /** The server's number for it, which is 0 while the server has none. */
  subscription = 0;
  /** @type {string[]} */
  columns = [];

  /** @param {Samples} samples */
  pushRows({ epoch, rows }) {
    const names = this.columns.slice(2);
    for (const row of rows) {
      const values = Object.fromEntries(names.map((name, i) => [name, row[i + 2]]));
      this.push({ type: 'sample', tick: row[0], time: row[1], epoch, values, row });
    }
  }
}

/** A room's subscriptions. It hands each its rows and events, and asks for them again on a new socket. */
export class Subscriptions {
  /** @type {Map<Subscription, SubscribeParams>} */
  #all = new Map();
  /** Rows can overtake the reply to `subscribe`, which tells whose they are. @type {Samples[]} */
  #unclaimed = [];
  #channel;

  /** @param {Channel} channel */
  constructor(channel) {
    this.#channel = channel;
  }

  get inUse() {
    return this.#all.size > 0;
  }

  /** @param {SubscribeParams & SubscribeOptions} options @param {(item: any) => void} [callback] */
  async add({ buffer = BUFFER, ...params } = {}, callback = undefined) {
    if (!(buffer >= 1)) throw new TypeError(`buffer is ${buffer}; it must be at least 1`);
    /** @type {Subscription} */
    const feed = new Subscription({ buffer, callback, stop: () => this.#remove(feed) });
    this.#all.set(feed, JSON.parse(toJson(params)));
    try {
      const { subscription, columns } = await this.#channel.call('subscribe', params);
      feed.columns = columns;
      this.#grant(feed, subscription);
      return feed.handOver();
    } catch (error) {
      this.#all.delete(feed);
      throw error;
    }
  }

  /** @param {number} id The server's. */
  find(id) {
    return [...this.#all.keys()].find(({ subscription }) => subscription === id);
  }

  /** @param {Samples} samples */
  receiveRows(samples) {
    const feed = this.find(samples.subscription);
    if (feed) feed.pushRows(samples);
    else if (this.find(0)) this.#unclaimed.push(samples);
  }

  /** The server sends an event once, however many follow it. @param {WorldEvent} event */
  receiveEvent(event) {
    for (const [feed, { events }] of this.#all) if ([events].flat().includes(event.type)) feed.push(event);
  }

  interrupt() {
    this.#unclaimed = [];
    for (const feed of this.#all.keys()) {
      if (feed.subscription !== 0) feed.gaps++;
      feed.subscription = 0;
    }
  }

  restore() {
    for (const [feed, params] of this.#all) {
      // One that has never been granted still has its first call waiting.
      if (feed.columns.length === 0) continue;
      this.#channel.restore(
        'subscribe',
        // An object may be gone by now. Its quantities are then null, as they would have been without the gap.
        { ...params, check: false },
        ({ subscription }) => this.#grant(feed, subscription),
        (error) => this.#all.delete(feed) && feed.end(error),
      );
    }
  }

  /** @param {Error} [error] */
  end(error) {
    for (const feed of this.#all.keys()) feed.end(error);
    this.#all.clear();
  }

  /** @param {Subscription} feed @param {number} id */
  #grant(feed, id) {
    feed.subscription = id;
    // It may have been closed while it was being restored.
    if (!this.#all.has(feed)) void this.#remove(feed);
    for (const samples of this.#unclaimed.splice(0)) this.receiveRows(samples);
  }

  /** @param {Subscription} feed */
  async #remove(feed) {
    const { subscription } = feed;
    this.#all.delete(feed);
    // If this fails, the server has dropped it already, with the socket or the role.
    if (subscription !== 0) await this.#channel.callNow('unsubscribe', { subscription }).catch(() => {});
  }
}
