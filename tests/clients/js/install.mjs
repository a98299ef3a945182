import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

import { root, scratchFolder } from '../../support/server.mjs';

export const packageFolder = join(root, 'protocol/clients/js');

/** Gives a program's output, or throws with it. */
export async function run(program, args, cwd) {
  try {
    return (await promisify(execFile)(program, args, { cwd, timeout: 300_000 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** Packs the package and installs it in a new folder. `ws` comes from the tests' own, so no registry is needed. */
export async function install() {
  const folder = scratchFolder();
  const packed = await run('npm', ['pack', '--json', '--pack-destination', folder], packageFolder);
  const [{ filename, files }] = JSON.parse(packed);
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  writeFileSync(join(folder, 'entry.js'), "export * from 'weft-client';");
  const ws = join(root, 'tests/node_modules/ws');
  await run('npm', ['install', '--offline', '--install-links', '--no-audit', ws, `./${filename}`], folder);
  const weft = await import(pathToFileURL(join(folder, 'entry.js')));
  return { folder, weft, files: files.map(({ path }) => path) };
}

/** A `Room` that is closed with the test. */
export function opener(Room) {
  return (t, ...args) => {
    const room = new Room(...args);
    t.after(() => room.close());
    return room;
  };
}
