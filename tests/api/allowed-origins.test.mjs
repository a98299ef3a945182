import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';

import { until } from '../support/client.mjs';
import { runWeftWith } from '../support/command.mjs';
import { emptyRoom, rawRequest } from '../support/raw.mjs';
import { startServer } from '../support/server.mjs';

const BLOG = 'https://blog.example.org';
const STEP = '{"jsonrpc":"2.0","id":1,"method":"world.step"}';

const ancestorsOf = ({ headers }) => /frame-ancestors (.*)$/.exec(headers['content-security-policy'])[1];

describe('--allow-origin', () => {
  let server;
  before(async () => {
    const typed = [
      'HTTPS://Blog.Example.org:443/2026/post?q=*.x#top',
      'http://localhost:8888/',
      'https://*.school.example:8443',
    ];
    server = await startServer({
      args: ['--max-message-bytes', '2000', ...typed.flatMap((url) => ['--allow-origin', url])],
    });
  });
  after(() => server.stop());
  const from = (origin, path, { headers, ...options } = {}) =>
    rawRequest(server, path, { ...options, headers: { origin, ...headers } });
  const preflight = (origin, path, headers) =>
    from(origin, path, {
      method: 'OPTIONS',
      headers: { 'access-control-request-method': 'PUT', ...headers },
    });

  test('an allowed site calls, reads and opens sockets', async () => {
    const room = await emptyRoom(server);
    const origins = [BLOG, 'http://localhost:8888', 'https://a.b.school.example:8443'];
    for (const origin of origins) {
      const { status, headers } = await from(origin, `/r/${room.name}/rpc`, { method: 'POST', body: STEP });
      assert.deepEqual(
        [status, headers['access-control-allow-origin'], headers.vary],
        [200, origin, 'Origin'],
      );
      assert.equal(headers['access-control-allow-credentials'], undefined);
      await (await server.connect(room, { headers: { origin } })).call('world.step');
    }
    assert.equal((await room.call('world.get')).tick, 2 * origins.length);
  });

  test('room.get lists the sites as browsers write them', async () => {
    assert.deepEqual((await server.room().call('room.get')).origins, [
      BLOG,
      'http://localhost:8888',
      'https://*.school.example:8443',
    ]);
  });

  test('a site that only looks like one is refused, and told the flag', async () => {
    const room = await emptyRoom(server);
    for (const origin of [
      'http://blog.example.org',
      'https://blog.example.org:8443',
      'https://a.blog.example.org',
      'https://myblog.example.org',
      'https://blog.example.org.other.example',
      'https://blog.example.org/page',
      'http://localhost:88',
      'https://school.example:8443',
      'https://.school.example:8443',
      'https://myschool.example:8443',
      'https://a.school.example',
      'http://a.school.example:8443',
      'https://*.school.example:8443',
      'null',
    ]) {
      const call = await from(origin, `/r/${room.name}/rpc`, { method: 'POST', body: STEP });
      for (const { status, headers, body } of [call, await preflight(origin, `/r/${room.name}/rpc`)]) {
        assert.deepEqual([status, headers['access-control-allow-origin']], [403, undefined], origin);
        assert.match(JSON.parse(body).error.message, /--allow-origin (URL|http)/);
      }
      await assert.rejects(server.connect(room, { headers: { origin } }), /403/);
    }
    assert.equal((await room.call('world.get')).tick, 0);
  });

  test('a preflight needs no key, and lets keys and the private network through', async () => {
    const room = server.room();
    await room.call('room.create', { access: 'private' });
    const { status, headers } = await preflight(BLOG, `/r/${room.name}/scene`, {
      'access-control-request-private-network': 'true',
    });
    assert.equal(status, 204);
    assert.equal(headers['access-control-allow-origin'], BLOG);
    assert.equal(headers['access-control-allow-methods'], 'GET, HEAD, POST, PUT');
    assert.equal(headers['access-control-allow-headers'], 'Authorization, Content-Type, Weft-Key');
    assert.equal(headers['access-control-allow-private-network'], 'true');
  });

  test('it can read every error, and still needs a key', async () => {
    const room = server.room();
    await room.call('room.create', { access: 'private' });
    const tooLong = { method: 'POST', body: ' '.repeat(2001) };
    for (const [expected, path, options] of [
      [403, `/r/${room.name}/state`],
      [404, '/r/no.name/state'],
      [405, '/r/main/rpc'],
      [413, '/r/main/rpc', tooLong],
      [413, '/r/main/rpc', { ...tooLong, headers: { 'transfer-encoding': 'chunked' } }],
    ]) {
      const { status, headers } = await from(BLOG, path, options);
      assert.deepEqual([status, headers['access-control-allow-origin']], [expected, BLOG]);
    }
  });

  test('the page names who may frame it, also when it has not changed', async () => {
    const page = await rawRequest(server, '/r/main/?embed');
    const again = await from(BLOG, '/r/main/?embed', { headers: { 'if-none-match': page.headers.etag } });
    assert.deepEqual([again.status, again.headers['access-control-allow-origin']], [304, BLOG]);
    for (const reply of [page, again]) {
      assert.equal(ancestorsOf(reply), `${BLOG} http://localhost:8888 https://*.school.example:8443`);
      assert.equal(reply.headers.vary, 'Accept-Encoding, Origin');
    }
    assert.equal(page.headers['cross-origin-resource-policy'], 'same-origin');
  });

  test("another site's frame is refused, and the log says how to allow it", async () => {
    const frameOn = (referer) =>
      rawRequest(server, '/r/main/?embed', { headers: { referer, 'sec-fetch-dest': 'iframe' } });
    assert.equal((await frameOn(`${BLOG}/post`)).status, 200);
    assert.equal((await frameOn('https://localhost:8888/private?page')).status, 403);
    await until(() => server.log.includes('start Weft with --allow-origin https://localhost:8888\n'));
  });

  test('the variable takes a list, and without it nobody may frame', async (t) => {
    for (const [list, ancestors] of [
      ['http://a.example:80/, https://*.B.example', 'http://a.example https://*.b.example'],
      ['', "'none'"],
    ]) {
      const own = await startServer({ env: { WEFT_ALLOW_ORIGIN: list } });
      t.after(() => own.stop());
      assert.equal(ancestorsOf(await rawRequest(own, '/r/main/')), ancestors);
    }
  });

  test('what is no site stops the start', async () => {
    for (const typed of [
      '*',
      'null',
      'blog.example.org',
      '*.example.org',
      'https://*',
      'https://*.',
      'https://*.*.example',
      'https://a*.example',
      'http://*.0.0.1',
      'http://localhost:*',
      'http://localhost:65536',
      'file:///home/post.html',
      'https://me@example.org',
      'https://bücher.example',
      'https://a.example https://b.example',
      'https://a.example/ https://b.example/',
      'https://a.example;sandbox',
      'https://a.example\r\nX-Other: 1',
    ]) {
      // The missing admin key ends a server that took the site.
      const { code, stderr } = await runWeftWith({}, '--restrict-rooms', '--allow-origin', typed);
      assert.equal(code, 2);
      assert.match(stderr, /^--allow-origin: [^]* must be a site's URL such as https:/, typed);
    }
  });
});
