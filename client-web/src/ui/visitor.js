// What the browser remembers of its user. A tab is one person; keys and the name outlive it.
import { makeToken } from '../wire/token.js';

/** @typedef {{host_key?: string, edit_key?: string, view_key?: string}} Keys */

/** Storage may be forbidden or full, and the page must work without it. @param {'localStorage' | 'sessionStorage'} kind */
function shelf(kind) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();
  return {
    /** @param {string} name @returns {any} */
    get(name) {
      try {
        return JSON.parse(window[kind].getItem(`weft:${name}`) ?? 'null') ?? unsaved.get(name);
      } catch {
        return unsaved.get(name);
      }
    },
    /** @param {string} name @param {unknown} value @returns {boolean} Whether it will outlive a reload. */
    set(name, value) {
      try {
        window[kind].setItem(`weft:${name}`, JSON.stringify(value));
        return true;
      } catch {
        unsaved.set(name, value);
        return false;
      }
    },
  };
}

const browser = shelf('localStorage');
const tab = shelf('sessionStorage');

/** This room's address, or another's on the same server. @param {string} [room] */
export function roomUrl(room) {
  return new URL(room ? `../${encodeURIComponent(room)}/` : './', location.href);
}

const here = roomUrl().pathname;

export const visitor = {
  /** @returns {string} */
  get token() {
    if (!tab.get('token')) tab.set('token', makeToken());
    return tab.get('token');
  },

  /** The key that this tab came with, or else the best that the browser knows. @returns {string | undefined} */
  get key() {
    return tab.get(`key:${here}`) ?? this.keys.host_key ?? browser.get(`key:${here}`);
  },

  /** The keys of a room that was made in this browser. @returns {Keys} */
  get keys() {
    return browser.get(`keys:${here}`) ?? {};
  },

  /** @param {string} key */
  useKey(key) {
    browser.set(`key:${here}`, key);
    return tab.set(`key:${here}`, key);
  },

  /** @param {Keys} keys */
  keepKeys({ host_key, edit_key, view_key }, path = here) {
    browser.set(`keys:${path}`, { host_key, edit_key, view_key });
    tab.set(`key:${path}`, host_key ?? null);
  },

  /** Takes a key out of the address bar, where it would be copied or projected by mistake. */
  takeKeyFromLink() {
    const key = new URLSearchParams(location.hash.slice(1)).get('key');
    if (key && this.useKey(key)) history.replaceState(null, '', location.pathname + location.search);
    return key;
  },

  /** @param {'person' | 'address'} name */
  preference: (name) => browser.get(name),

  /** @param {'person' | 'address'} name @param {unknown} value */
  prefer: (name, value) => browser.set(name, value),
};
