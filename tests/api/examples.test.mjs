import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { promisify } from 'node:util';

import { assertNear } from '../support/client.mjs';
import { cleanEnvironment, root, startServer } from '../support/server.mjs';

describe('the examples in the manual', () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  async function run(name) {
    const env = cleanEnvironment({ WEFT_URL: server.url, no_proxy: '127.0.0.1' });
    return (await promisify(execFile)(join(root, 'docs/examples', name), { env })).stdout;
  }

  it('drop a ball with curl', async () => {
    const [{ result }] = JSON.parse(await run('drop.sh'));
    assert.equal(result.series.rows.length, 4);
    for (const [, time, y] of result.series.rows) assertNear(y, 8 - (9.81 * time ** 2) / 2, 0.005);
  });

  it('time a pendulum with Python', async () => {
    assertNear(Number(/^period: (\S+) s\n$/.exec(await run('pendulum.py'))[1]), 2.01, 0.004);
  });

  it('break a string with Node', async () => {
    const lines = (await run('breaking-point.mjs')).trim().split('\n');
    assert.equal(lines[1], '2 kg: 19.6 N');
    assert.equal(lines.at(-1), '6 kg: broke');
  });

  it('hold scene files that load without a warning', async () => {
    const page = readFileSync(join(root, 'docs/scene-files.md'), 'utf8');
    const scenes = [...page.matchAll(/```json\n(.*?)```/gs)].map((match) => match[1]);
    assert.ok(scenes.length > 0);
    for (const scene of scenes)
      assert.deepEqual((await server.room().call('scene.load', { scene })).warnings, []);
  });
});
