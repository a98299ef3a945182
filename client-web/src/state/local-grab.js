import { Throttle } from './throttle.js';

/** @import { PointRef, Snapshot, Vec2 } from '../core/types.js' */
/** @import { Connection } from '../wire/connection.js' */

/** A little under a tick, so that every tick has a new place. */
const DRAG_INTERVAL_MS = 12;
/** A throw's velocity is taken over this last part of the drag: several events, but not the wind-up. */
const THROW_MS = 70;
/** In m/s. A jump of the pointer would else give a speed that the server refuses. */
const FASTEST_THROW = 100;
const PATH_MS = 2000;

/** A grab that this page made. It makes the calls, and remembers the pointer's path. */
export class LocalGrab {
  /** When it ended, on the page's clock. @type {number | null} */
  endedAt = null;
  /** Oldest first. @type {{ time: number, at: Vec2 }[]} */
  path = [];
  /** @type {number | null} */
  #grabId = null;
  /** The tick that was last seen. @type {number | undefined} */
  #tick;
  /** Whether a paused world has been stepped during the grab. */
  #stepped = false;
  #drags;
  #connection;
  #timeScale;

  /**
   * @param {Pick<Connection, 'call' | 'notify'>} connection
   * @param {PointRef & {gesture?: string, stirs?: boolean}} ref With a gesture, the drag can be undone. A hand that
   *   stirs holds no point.
   * @param {Vec2} at
   * @param {() => number} timeScale The world's seconds in one of the page's; 0 while it is paused.
   */
  constructor(connection, { id, point, offset, gesture, stirs }, at, timeScale) {
    this.id = id;
    this.point = point;
    this.offset = offset;
    this.stirs = stirs;
    this.#connection = connection;
    this.#timeScale = timeScale;
    this.path.push({ time: performance.now(), at });
    this.#drags = new Throttle(DRAG_INTERVAL_MS, (/** @type {Vec2} */ to) =>
      connection.notify('drag', { grab: this.#grabId, to }),
    );
    /** Rejects if the grab is refused. */
    this.ready = this.#take(gesture);
    this.ready.catch(() => this.abandon());
  }

  get ended() {
    return this.endedAt !== null;
  }

  /** Where the pointer is. */
  get at() {
    return this.path[this.path.length - 1].at;
  }

  /** @param {Vec2} at */
  move(at) {
    if (this.ended) return;
    const time = performance.now();
    this.path.push({ time, at });
    while (this.path[1].time < time - PATH_MS) this.path.shift();
    if (this.#grabId !== null) this.#drags.offer(at);
  }

  /** Without a velocity, throws with the pointer's. @param {Vec2} [velocity] */
  release(velocity = this.#pointerVelocity()) {
    if (this.ended) return;
    this.abandon();
    const letGo = () => {
      this.#drags.flush();
      this.#connection.notify('release', { grab: this.#grabId, velocity });
    };
    if (this.#grabId !== null) letGo();
    else this.ready.then(letGo, () => {});
  }

  /** Ends it here, when the server has ended it already. */
  abandon() {
    this.endedAt ??= performance.now();
  }

  /** Notices that somebody took the point over, or that it is gone. @param {Snapshot} snapshot */
  follow({ grabs, tick, paused }) {
    this.#stepped = paused && (this.#stepped || tick !== (this.#tick ?? tick));
    this.#tick = paused ? tick : undefined;
    if (this.#grabId !== null && !this.stirs && !grabs.some(({ grab }) => grab === this.#grabId))
      this.abandon();
  }

  /** @param {string} [gesture] */
  async #take(gesture) {
    const { id, point, offset, at, stirs } = this;
    const { grab } = await this.#connection.call('grab', stirs ? { id, at } : { id, point, offset, gesture });
    this.#grabId = grab;
    this.#drags.offer(this.at);
  }

  /**
   * Measured here, because the network bunches drags up. With too little to go by, the server decides.
   * It does for a drag made tick by tick too; while time stands still nothing is thrown.
   * @returns {Vec2 | undefined}
   */
  #pointerVelocity() {
    const now = performance.now();
    const recent = this.path.filter(({ time }) => now - time <= THROW_MS);
    if (this.#timeScale() === 0) return this.#stepped ? undefined : [0, 0];
    if (recent.length < 2) return undefined;
    const [first, last] = [recent[0], recent[recent.length - 1]];
    const seconds = (Math.max(last.time - first.time, DRAG_INTERVAL_MS) / 1000) * this.#timeScale();
    const [dx, dy] = [last.at[0] - first.at[0], last.at[1] - first.at[1]];
    const scale = Math.min(1 / seconds, FASTEST_THROW / Math.hypot(dx, dy));
    return [dx * scale, dy * scale];
  }
}
