import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

import { root } from '../../support/server.mjs';

export const RELEASE = '7b891c0';

export const git = (...args) => execFileSync('git', args, { cwd: root, maxBuffer: Infinity });

/** The path of the released server, which is built from its commit the first time. */
export function releasedProgram() {
  const folder = join(root, 'build', RELEASE);
  const program = join(folder, 'build/server/weft');
  if (existsSync(program)) return program;
  mkdirSync(folder, { recursive: true });
  execFileSync('tar', ['-x'], { cwd: folder, input: git('archive', RELEASE) });
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder, stdio: ['ignore', 2, 2] });
  run(join(root, 'server/install-packages'), join(folder, 'server/packages.txt'));
  run('cmake', '--preset', 'server');
  run('cmake', '--build', '--preset', 'server', '--target', 'weft', '-j', `${availableParallelism()}`);
  return program;
}
