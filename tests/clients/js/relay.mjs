import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * A loopback relay to a server, closed with the test. Requests lose `prefix` from their path, as behind a proxy.
 * `mute` drops the replies on the present connections, `cut` ends those, and `pauseMs` follows each 16 KiB of reply.
 */
export async function startRelay(t, port, prefix = '') {
  const pairs = new Set();
  const relay = {
    connections: 0,
    pauseMs: 0,
    mute: () => pairs.forEach((pair) => (pair.muted = true)),
    cut: () => pairs.forEach(({ end }) => end()),
  };
  const listener = createServer(async (near) => {
    const far = connect(port, '127.0.0.1');
    const pair = { end: () => pairs.delete(pair) && [near, far].forEach((socket) => socket.destroy()) };
    pairs.add(pair);
    relay.connections++;
    near.on('error', pair.end).on('close', pair.end);
    near.once('data', (head) => {
      far.write(head.toString().replace(`GET ${prefix}/`, 'GET /'));
      near.pipe(far);
    });
    try {
      for await (const bytes of far) {
        for (let at = 0; at < bytes.length && !pair.muted; at += 16_384) {
          near.write(bytes.subarray(at, at + 16_384));
          if (relay.pauseMs) await sleep(relay.pauseMs);
        }
      }
      near.end();
    } catch {
      pair.end();
    }
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    listener.close();
    relay.cut();
  });
  return Object.assign(relay, { url: `http://127.0.0.1:${listener.address().port}${prefix}` });
}
