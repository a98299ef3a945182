#!/usr/bin/env node
// Hangs ever more weight on a string that holds 50 N, until it breaks.

const url = `${process.env.WEFT_URL ?? 'http://127.0.0.1:8080'}/r/breaking-point/rpc`;

async function call(method, params) {
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
  const { result, error } = await (await fetch(url, { method: 'POST', body })).json();
  if (error) throw new Error(error.message);
  return result;
}

await call('scene.load', { name: 'empty', paused: true });
const hook = await call('spawn', { kind: 'ball', at: [0, 8], radius: 0.05, pinned: true });
const weight = await call('spawn', { kind: 'ball', at: [0, 6], radius: 0.3 });
const string = await call('spawn', { kind: 'link', type: 'string', a: hook, b: weight, break_force: 50 });

for (let mass = 1; mass <= 10; mass++) {
  await call('object.set', { id: weight.id, mass });
  const { event } = await call('world.step', { ticks: 60, until: 'break' });
  if (event) {
    console.log(`${mass} kg: broke`);
    break;
  }
  const { tension } = await call('object.get', string);
  console.log(`${mass} kg: ${tension.toFixed(1)} N`);
}
