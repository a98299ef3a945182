// Usage: node tests/cluster/with-postgres.mjs COMMAND [ARGUMENT...]
// Runs a command with WEFT_TEST_POSTGRES naming a database that lasts as long as the command does.
import { spawnSync } from 'node:child_process';

import { startPostgres } from './postgres.mjs';

const [command, ...args] = process.argv.slice(2);
const postgres = await startPostgres();
const env = { ...process.env, WEFT_TEST_POSTGRES: postgres.url };
process.exitCode = spawnSync(command, args, { env, stdio: 'inherit' }).status ?? 1;
await postgres.stop();
