import { Decoder } from '../wire/decoder.js';
import { emptySnapshot } from '../wire/snapshot.js';
import { blend } from './blend.js';
import { Cursors } from './cursors.js';
import { Lead } from './lead.js';
import { Playback } from './playback.js';

/** @import { Snapshot } from '../wire/types.js' */
/** @import { Hold } from './hold.js' */
/** @import { Picture } from './types.js' */

const MOST_SPARES = 8;

/** The way from the stream's messages to the picture of a moment. */
export class View {
  /** Its arrays are used again some time after the next one has come. @type {Snapshot | null} */
  latest = null;
  #decoder = new Decoder();
  /** @type {Snapshot[]} */
  #spares = [];
  #playback = new Playback((snapshot) => this.#spares.length < MOST_SPARES && this.#spares.push(snapshot));
  #picture = emptySnapshot();
  #cursors = new Cursors();
  /** @type {Lead[]} */
  #leads = [];

  get holds() {
    return this.#leads.map(({ hold }) => hold).filter(({ ended }) => !ended);
  }

  /** @param {Hold} hold */
  add(hold) {
    this.#leads.push(new Lead(hold));
  }

  /** The stream has been interrupted. The last picture stays until it goes on. */
  restart() {
    this.#playback.restart();
  }

  /** @param {ArrayBuffer} message @param {number} now */
  receive(message, now) {
    const snapshot = this.#decoder.decode(message, this.#spares.pop());
    const replaced = snapshot.epoch !== this.latest?.epoch;
    for (const hold of this.holds) {
      if (replaced) hold.abandon();
      else hold.follow(snapshot);
    }
    if (replaced) this.#leads = [];
    this.#playback.push(snapshot, now);
    return (this.latest = snapshot);
  }

  /**
   * @param {number} now
   * @param {{ self?: number, roundTripMs: number }} viewer
   * @returns {Picture | null}
   */
  picture(now, { self, roundTripMs }) {
    const sample = this.#playback.sample(now);
    if (!sample) return null;
    const picture = this.#picture;
    blend(sample.snapshot, sample.progress, picture);
    picture.tears = sample.tears;
    picture.cursors = this.#cursors.glide(picture.cursors, self, now);
    this.#leads = this.#leads.filter((lead) =>
      lead.apply(picture, now, roundTripMs + this.#playback.depthMs),
    );
    return picture;
  }
}
