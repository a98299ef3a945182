import { execFile } from 'node:child_process';

import { cleanEnvironment, weftProgram } from './server.mjs';

/** Runs `weft` to its end, and gives `{code, stdout, stderr}`. */
export const runWeft = (...args) => runWeftWith({}, ...args);

export function runWeftWith(env, ...args) {
  return new Promise((done) => {
    execFile(weftProgram, args, { env: cleanEnvironment(env), timeout: 120_000 }, (error, stdout, stderr) =>
      done({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}
