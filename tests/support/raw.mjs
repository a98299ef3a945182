import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';

/** An HTTP request with any headers, Host among them, and a response that is not decoded or followed. */
export function rawRequest(server, path, { method = 'GET', headers = {}, body } = {}) {
  return new Promise((answered, failed) => {
    const options = { host: '127.0.0.1', port: server.port, path, method, headers, agent: false };
    const sent = request(options, (response) => {
      const chunks = [];
      response.on('data', (chunk) => chunks.push(chunk));
      response.on('end', () => {
        answered({ status: response.statusCode, headers: response.headers, body: Buffer.concat(chunks) });
      });
    });
    sent.on('error', failed).end(body);
  });
}

/** A bare TCP connection. `received` is all that has come, and `ended` resolves when it closes. */
export async function rawConnection(server) {
  const socket = connect(server.port, '127.0.0.1');
  const connection = { socket, received: '', ended: new Promise((done) => socket.on('close', done)) };
  socket.on('data', (data) => (connection.received += data)).on('error', () => {});
  await once(socket, 'connect');
  return connection;
}

/** The value of one series of /metrics, such as `weft_rooms`. */
export async function metric(server, series) {
  const lines = (await (await fetch(`${server.url}/metrics`)).text()).split('\n');
  return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length));
}

/** The text of a JSON-RPC batch of `[method, params]` pairs, with ids from 0. */
export function batchOf(calls) {
  return JSON.stringify(calls.map(([method, params], id) => ({ jsonrpc: '2.0', id, method, params })));
}

/** A new room with nothing in it. */
export async function emptyRoom(server, { paused = true } = {}) {
  const room = server.room();
  await room.call('scene.load', { name: 'empty', paused });
  return room;
}
