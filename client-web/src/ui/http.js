// The few things that go by HTTP and not by the socket: files, and calls to other rooms.
import { RpcError } from '../wire/connection.js';
import { roomKeys } from './room-keys.js';
import { roomUrl, visitor } from './visitor.js';

/** One of a room's routes, as this person. Rejects with the server's reason. @param {string} route @param {RequestInit} [options] @param {string} [room] */
export async function request(route, options = {}, room, key = roomKeys.best) {
  const response = await fetch(new URL(`${route}?client=${visitor.token}`, roomUrl(room)), {
    ...options,
    // Not Authorization, in which the browser may be sending a password to a proxy.
    headers: key ? { 'Weft-Key': key } : {},
  });
  if (response.ok) return response;
  const text = await response.text();
  throw refusalIn(text) ?? new Error(`The server answered ${response.status}.`);
}

/** @param {string} body */
function refusalIn(body) {
  try {
    return new RpcError(JSON.parse(body).error);
  } catch {
    return body && !body.startsWith('<') ? new Error(body.slice(0, 300)) : undefined;
  }
}

/** @param {string | undefined} room This one, if none. @param {string} method @param {object} params @param {string} [key] */
export async function callRoom(room, method, params, key) {
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
  const { result, error } = await (await request('rpc', { method: 'POST', body }, room, key)).json();
  if (error) throw new RpcError(error);
  return result;
}
