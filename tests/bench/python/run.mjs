// How fast a Python script can push, step and observe, against bare pings on the same connection.
// Usage: tests/bench/run python [SECONDS]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

import { root, startServer } from '../../support/server.mjs';

const server = await startServer();
const script = spawn(
  process.env.PYTHON ?? '/usr/bin/python3',
  ['-B', join(root, 'tests/bench/python/loop.py'), server.room().url, ...process.argv.slice(2)],
  { stdio: 'inherit', env: { ...process.env, PYTHONPATH: join(root, 'protocol/clients/python/src') } },
);
const [code] = await once(script, 'close');
await server.stop();
process.exitCode = code ?? 1;
