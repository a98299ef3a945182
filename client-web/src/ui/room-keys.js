import { forgetRoom, KEY_TYPES, recall, remember, storedKeys } from './key-store.js';

/** @import { Session } from '../state/session.js' */
/** @import { KeyType } from './key-store.js' */

/** @typedef {Pick<Session, 'call'>} Caller */

// The server's limits on `access.check`.
const MAX_KEYS = 16;
const MAX_KEY_BYTES = 256;

/** @param {string} link A whole link, or its fragment. */
export const keyInLink = (link) => new URLSearchParams(link.split('#')[1]).get('key');

/** Which of this browser's keys work in this room. It fires `change`, and `refused` for a link's key. */
class RoomKeys extends EventTarget {
  /** @type {Partial<Record<KeyType, string>>} */
  working = {};
  /** Whether it holds a key that does not work. */
  hasDeadKey = false;
  /** A host's keys to hand out, where it holds none of that type. @type {{edit_key?: string, view_key?: string}} */
  spare = {};
  /** @type {Promise<unknown>} */
  #lastCheck = Promise.resolve();

  get best() {
    return KEY_TYPES.map((type) => this.working[type]).find(Boolean);
  }

  /**
   * Takes a key out of the address bar, where it would be copied or projected by mistake. It waits in the
   * history entry, which outlives a reload even where storage is forbidden.
   */
  takeFromAddress() {
    const key = keyInLink(location.hash);
    if (key) history.replaceState({ key }, '', location.pathname + location.search);
    return key;
  }

  /** The key to show on connecting. @param {Caller} session */
  async find(session) {
    const key = history.state?.key;
    const type = await this.check(session, key);
    if (key && !type) this.dispatchEvent(new Event('refused'));
    if (key && (!type || remember({}))) history.replaceState(null, '');
    return this.best;
  }

  /**
   * Asks the server about every key at hand, one check at a time.
   * @param {Caller} session @param {string} [given] @param {boolean} [asHost] Also fetches the spare keys.
   * @returns {Promise<KeyType | undefined>} What `given` is.
   */
  check(session, given, asHost) {
    const result = this.#lastCheck.then(() => this.#check(session, given, asHost));
    this.#lastCheck = result.catch(() => {});
    return result;
  }

  /** @param {Caller} session @param {string} [given] @param {boolean} [asHost] */
  async #check(session, given, asHost) {
    const keys = [...new Set([...storedKeys().slice(0, MAX_KEYS - 1), ...(given ? [given] : [])])].filter(
      (key) => new Blob([key]).size <= MAX_KEY_BYTES,
    );
    /** @type {(KeyType | 'none')[]} */
    const types = keys.length > 0 ? (await session.call('access.check', { keys })).keys : [];
    const typeOf = (/** @type {string | undefined} */ key) => types[keys.indexOf(key ?? '')];
    /** @type {RoomKeys['working']} */
    const working = {};
    for (const type of KEY_TYPES) {
      const key = (working[type] = keys[types.indexOf(type)]);
      // Only a key that works takes the place of one that is known not to. Another tab may have stored a newer.
      const stored = recall()[`${type}_key`];
      if (key && (!stored || typeOf(stored) === 'none')) remember({ [`${type}_key`]: key });
    }
    if (asHost)
      this.spare = working.edit && working.view ? {} : await session.call('room.get_keys').catch(() => ({}));
    this.working = working;
    this.hasDeadKey = types.includes('none') || (this.hasDeadKey && !this.best);
    this.dispatchEvent(new Event('change'));
    return KEY_TYPES.find((type) => type === typeOf(given));
  }

  /** Checks again whenever a key may have died or come. @param {Session} session */
  follow(session) {
    let role = '';
    const check = () =>
      this.check(session, undefined, role === 'host' && session.status?.has_host).catch(() => {});
    session.on('status', ({ room, you, storage }) => {
      // Spare keys are refused while the storage is away.
      if (!room && storage === 'ok') check();
      if (!you || (!room && you.role === role)) return;
      role = you.role;
      // A lesson's host reaches its copies through the lesson.
      const hosts = role === 'host' && !session.status?.copy;
      if (hosts || this.best || recall().hosts) remember({ hosts });
      check();
    });
    session.on('connection', (state) => {
      if (state === 'deleted') forgetRoom();
      if (state !== 'locked' && state !== 'removed') return;
      if (recall().hosts ?? recall().host_key) remember({ hosts: false });
    });
    session.on('keys.changed', check);
    addEventListener('storage', ({ key }) => key?.startsWith('weft:keys:') && check());
  }
}

export const roomKeys = new RoomKeys();
