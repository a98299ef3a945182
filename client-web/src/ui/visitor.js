// What the browser remembers of its user. All its tabs are one person.
import { makeToken } from '../wire/token.js';

const PREFIX = 'weft:';

/** Storage may be forbidden or full, and the page must work without it. @param {'localStorage' | 'sessionStorage'} area */
function safeStorage(area) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();
  return {
    /** @param {string} name @returns {any} */
    get(name) {
      try {
        return unsaved.get(name) ?? JSON.parse(window[area].getItem(PREFIX + name) ?? 'null') ?? undefined;
      } catch {
        return undefined;
      }
    },
    /** @param {string} name @param {unknown} value @returns {boolean} Whether it will outlive a reload. */
    set(name, value) {
      try {
        window[area].setItem(PREFIX + name, JSON.stringify(value));
        unsaved.delete(name);
        return true;
      } catch {
        unsaved.set(name, value);
        return false;
      }
    },
    /** @returns {string[]} */
    names() {
      try {
        const stored = Object.keys(window[area]).filter((name) => name.startsWith(PREFIX));
        return [...unsaved.keys(), ...stored.map((name) => name.slice(PREFIX.length))];
      } catch {
        return [...unsaved.keys()];
      }
    },
  };
}

export const browserStorage = safeStorage('localStorage');
export const tabStorage = safeStorage('sessionStorage');

/** This room's address, or another's on the same server. @param {string} [room] */
export function roomUrl(room) {
  return new URL(room ? `../${encodeURIComponent(room)}/` : './', location.href);
}

/** @param {string} [room] */
export const socketUrl = (room) => `${roomUrl(room).href.replace(/^http/, 'ws')}ws`;

/** A tab from version 1.0 has a token of its own, and keeps it for the role and the undo list that go with it. */
function findToken() {
  const token = tabStorage.get('token') ?? browserStorage.get('token') ?? makeToken();
  if (!browserStorage.get('token') && !browserStorage.set('token', token)) tabStorage.set('token', token);
  return token;
}

export const visitor = {
  /** @type {string} */
  token: findToken(),

  /** @param {'person' | 'address'} name */
  preference: (name) => browserStorage.get(name),

  /** @param {'person' | 'address'} name @param {unknown} value */
  prefer: (name, value) => browserStorage.set(name, value),
};
