import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { buildDir, root, scratchFolder, startServer } from '../support/server.mjs';

function run(program, ...args) {
  return execFileSync(program, args, { encoding: 'utf8', cwd: scratchFolder() });
}

async function assertStandsAlone(program) {
  const server = await startServer({ program });
  try {
    const room = server.room();
    assert.match(await (await room.fetch('')).text(), /<canvas/);
    assert.equal((await room.fetch('src/main.js')).status, 200);
    await room.call('scene.load', { name: 'cloth' });
    assert.equal((await room.call('world.get')).counts.points, 750);
  } finally {
    await server.stop();
  }
}

test('the Debian package holds a program that runs, and its service', async () => {
  const output = scratchFolder();
  run('cpack', '--config', join(buildDir, 'CPackConfig.cmake'), '-B', output);
  const deb = join(
    output,
    readdirSync(output).find((name) => name.endsWith('.deb')),
  );
  const installed = scratchFolder();
  run('dpkg-deb', '--extract', deb, installed);

  const program = join(installed, 'usr/bin/weft');
  assert.ok(run(program, '--version').includes(run('dpkg-deb', '--field', deb, 'Version').trim()));
  assert.match(run('dpkg-deb', '--field', deb, 'Depends'), /libsqlite3-0/);
  assert.match(
    readFileSync(join(installed, 'lib/systemd/system/weft.service'), 'utf8'),
    /^ExecStart=\/usr\/bin\/weft$/m,
  );
  assert.ok(existsSync(join(installed, 'etc/default/weft')));
  await assertStandsAlone(program);
});

test(
  'a clone builds and installs a program that outlives it',
  { skip: !existsSync(join(root, '.git')) },
  async () => {
    const clone = join(scratchFolder(), 'weft');
    const build = join(clone, 'build/release');
    const prefix = scratchFolder();
    run('git', 'clone', '--quiet', pathToFileURL(root).href, clone);
    // The same folder and flags as the release preset, so that ccache has every object already.
    run('cmake', '-S', clone, '-B', build, '-G', 'Ninja', '-DBUILD_TESTING=OFF', '-DWEFT_WERROR=ON');
    run('cmake', '--build', build, '-j', `${availableParallelism()}`);
    run('cmake', '--install', build, '--prefix', prefix);
    run('rm', '-rf', clone);

    assert.deepEqual(readdirSync(prefix), ['bin']);
    await assertStandsAlone(join(prefix, 'bin/weft'));
  },
);
