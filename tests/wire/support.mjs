import assert from 'node:assert/strict';
import { webcrypto } from 'node:crypto';

import WebSocket from 'ws';

import { Session } from '../../client-web/src/state/session.js';
import { makeToken } from '../../client-web/src/wire/token.js';
import { until } from '../support/client.mjs';

// Node 18 keeps it out of the global scope.
globalThis.crypto ??= webcrypto;

/** The most that a decoded coordinate may be off. */
export const errorBound = ([left, bottom, right, top]) => Math.max(right - left, top - bottom) / 8000;

/** Compares a flat list of coordinates with a list of points. */
export function assertPlaces(flat, points, bound, axes = 2) {
  points.forEach((point, i) => {
    for (let axis = 0; axis < axes; axis++) {
      const decoded = flat[axes * i + axis];
      if (!(Math.abs(decoded - point[axis]) <= bound))
        assert.fail(`point ${i} has ${decoded} for ${point[axis]}`);
    }
  });
}

/** Numbers from 0 up to 1. */
export function seededRandom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export const socketUrl = (serverUrl, room) => `${serverUrl.replace(/^http/, 'ws')}/r/${room}/ws`;

/** The page's own session, not yet started. */
export const newSession = (serverUrl, room, key) =>
  new Session({ url: socketUrl(serverUrl, room), token: makeToken(), key, WebSocket });

/** The page's own session, once it has a picture. It is closed when the test ends. */
export async function joinRoom(t, serverUrl, room, key) {
  const session = newSession(serverUrl, room, key);
  t.after(() => session.close());
  session.start();
  await until(() => session.connection === 'online' && session.latest);
  return session;
}
