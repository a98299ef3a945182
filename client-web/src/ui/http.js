// The few things that go by HTTP and not by the socket: files, and calls to other rooms.
import { roomUrl, visitor } from './visitor.js';

/** One of a room's routes, as this person. Rejects with the server's reason. @param {string} route @param {RequestInit} [options] @param {string} [room] */
export async function request(route, options = {}, room) {
  const { key, token } = visitor;
  const response = await fetch(new URL(`${route}?client=${token}`, roomUrl(room)), {
    ...options,
    headers: key ? { Authorization: `Bearer ${key}` } : {},
  });
  if (response.ok) return response;
  const text = await response.text();
  throw new Error(reasonIn(text) || `The server answered ${response.status}.`);
}

/** @param {string} body */
function reasonIn(body) {
  try {
    return JSON.parse(body).error.message;
  } catch {
    return body.startsWith('<') ? '' : body.slice(0, 300);
  }
}

/** @param {string} room @param {string} method @param {object} params */
export async function callRoom(room, method, params) {
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
  const { result, error } = await (await request('rpc', { method: 'POST', body }, room)).json();
  if (error) throw new Error(error.message);
  return result;
}
