import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';

import {
  cleanEnvironment,
  freePort,
  root,
  scratchFolder,
  startServer,
  weftProgram,
} from '../support/server.mjs';

function weft(args, { env, input = '' } = {}) {
  return new Promise((done) => {
    const options = { env: cleanEnvironment(env), cwd: scratchFolder(), timeout: 20_000 };
    const child = execFile(weftProgram, args, options, (error, out, err) =>
      done({ code: error?.code ?? 0, out, err }),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}

describe('the command line', () => {
  let server;
  before(async () => (server = await startServer({ env: { WEFT_LOG_FORMAT: 'json', WEFT_BIND: '' } })));
  after(() => server.stop());

  test('the server binds loopback unless told otherwise, and can log in JSON', () => {
    assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+$/);
    const { time, level, message } = JSON.parse(server.log.split('\n')[0]);
    assert.deepEqual([Number.isNaN(Date.parse(time)), level, typeof message], [false, 'info', 'string']);
  });

  test('--version', async () => {
    assert.match((await weft(['--version'])).out, /^weft \d+\.\d+\.\d+\n$/);
  });

  test('the manual has every flag and every metric', async () => {
    const manual = readFileSync(join(root, 'docs/server.md'), 'utf8');
    const flags = (await weft(['--help'])).out.match(/--[a-z][a-z-]+/g);
    const metrics = (await (await fetch(`${server.url}/metrics`)).text()).match(/(?<=# TYPE )\w+/g);
    for (const name of [...flags, ...metrics]) assert.ok(manual.includes(name), name);
  });

  test('a bad flag or variable stops the start, and is named', async () => {
    for (const [args, env, pattern] of [
      [['--port', '70000'], {}, /--port/],
      [[], { WEFT_PORT: 'eighty' }, /--port/],
      [['--port', '0', '--max-rooms', '-1'], {}, /--max-rooms/],
      [['--port', '0', '--public-url', 'example.org'], {}, /--public-url/],
      [['--port', '0', '--restrict-rooms'], {}, /--admin-key/],
      [['--port', `${server.port}`], {}, /cannot listen.*in use/],
    ]) {
      const { code, out, err } = await weft(args, { env });
      assert.deepEqual([code > 0, out], [true, '']);
      assert.match(err, pattern);
    }
  });

  test('weft call prints the result', async () => {
    const env = { WEFT_URL: server.url };
    const keys = JSON.parse((await weft(['call', 'Lab', 'room.create', '{"access":"watch"}'], { env })).out);
    const args = ['call', '--url', server.url, '--key', keys.edit_key, 'lab', 'world.set', '-'];
    assert.equal(JSON.parse((await weft(args, { input: '{"gravity": 2}' })).out).gravity, 2);
    assert.equal(JSON.parse((await weft(['call', 'lab', 'world.get'], { env })).out).settings.gravity, 2);
  });

  test('weft call fails with the cause on standard error', async () => {
    for (const [args, pattern, url = server.url] of [
      [['main', 'world.step', '{"tiks":1}'], /ticks.*-32602/],
      [['main', 'world.step', 'ticks=1'], /PARAMS must be JSON/],
      [['a/b', 'ping'], /ROOM/],
      [['main', 'ping'], /no answer from/, `http://127.0.0.1:${await freePort()}`],
    ]) {
      const { code, out, err } = await weft(['call', ...args, '--url', url]);
      assert.deepEqual([code, out], [1, '']);
      assert.match(err, pattern);
    }
  });
});
