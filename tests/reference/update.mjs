// Writes the generated reference again from the built server: node tests/reference/update.mjs
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { root, startServer } from '../support/server.mjs';
import { referenceFiles } from './files.mjs';

const server = await startServer();
const document = await server.room().call('rpc.discover');
await server.stop();
for (const [path, text] of Object.entries(await referenceFiles(document)))
  writeFileSync(join(root, path), text);
execFileSync('/usr/bin/python3', [join(root, 'protocol/clients/python/generate.py')], { stdio: 'inherit' });
