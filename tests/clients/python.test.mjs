import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';

import { assertNear } from '../support/client.mjs';
import { cleanEnvironment, root, scratchFolder, startServer, weftProgram } from '../support/server.mjs';

// The one that has Debian's packages, whichever is on PATH.
const PYTHON = '/usr/bin/python3';
const SOURCE = join(root, 'protocol/clients/python');
const outside = scratchFolder();

/** Runs a program outside the checkout, and gives its output. */
function run(program, ...args) {
  const env = cleanEnvironment({ PYTHONDONTWRITEBYTECODE: '1', PYTHONPATH: '', WEFT_PROGRAM: weftProgram });
  return new Promise((done, failed) => {
    execFile(program, args, { cwd: outside, env, timeout: 600_000 }, (error, stdout) =>
      error ? failed(new Error(`${error.message}\n${stdout}`)) : done(stdout),
    );
  });
}

describe('the Python package', () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  it('is generated from the OpenRPC document, and from what the server says', async () => {
    const discovered = join(outside, 'discovered.json');
    writeFileSync(discovered, JSON.stringify(await server.room().call('rpc.discover')));
    for (const document of [join(root, 'protocol/openrpc.json'), discovered]) {
      const fresh = scratchFolder();
      await run(PYTHON, join(SOURCE, 'generate.py'), document, '--into', fresh);
      for (const name of ['commands.py', 'types.py']) {
        assert.ok(
          readFileSync(join(fresh, name)).equals(readFileSync(join(SOURCE, 'src/weft', name))),
          `${name} does not follow from ${document}; run node tests/reference/update.mjs`,
        );
      }
    }
  });

  describe('built and installed', () => {
    const python = join(outside, 'venv/bin/python');
    let examples;

    before(async () => {
      // Setuptools writes into the folder that it builds.
      cpSync(SOURCE, join(outside, 'source'), { recursive: true });
      // This makes the sdist, and the wheel from that.
      await run(PYTHON, '-m', 'build', '--no-isolation', '--outdir', 'dist', 'source');
      const built = (ending) => readdirSync(join(outside, 'dist')).find((name) => name.endsWith(ending));
      await run(PYTHON, '-m', 'venv', '--system-site-packages', 'venv');
      await run(python, '-m', 'pip', 'install', '--no-index', `dist/${built('.whl')}`);
      await run('tar', '-xf', `dist/${built('.tar.gz')}`);
      examples = `${built('.tar.gz').replace('.tar.gz', '')}/examples`;
    });

    it('carries its types', async () => {
      const script = "from importlib.resources import files; print(files('weft'))";
      const folder = (await run(python, '-c', script)).trim();
      assert.ok(folder.includes('/venv/'), folder);
      assert.ok(readdirSync(folder).includes('py.typed'));
    });

    it('sweeps a throw through its angles', async () => {
      const output = await run(python, `${examples}/sweep.py`, server.room().url);
      const rows = [...output.matchAll(/^ +(\d+) +([\d.]+)/gm)];
      assert.equal(rows.length, 13);
      for (const [, degrees, range] of rows)
        assertNear(Number(range), (100 * Math.sin((degrees * Math.PI) / 90)) / 9.81, 0.01);
    });

    it('balances a pole that falls without the controller', async () => {
      const room = server.room();
      const output = await run(python, `${examples}/cart_pole.py`, room.url);
      assert.match(output, /^Without the controller: after [01]\.\d+ s the pole is at 6\d\./);
      const { tick, objects } = await room.call('world.get', { detail: true });
      assert.equal(tick, 600);
      assertNear(objects[0].now.at[0], 0, 0.05, "the cart's place");
      assertNear(objects[1].now.angle, 0, 0.5, "the pole's angle");
    });

    it('passes its own tests', async () => {
      const tests = join(root, 'tests/clients/python');
      await run(python, '-m', 'pytest', '-q', '-W', 'error', '-p', 'no:cacheprovider', tests);
    });
  });
});
