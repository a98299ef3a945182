// The npm package as a stranger gets it: packed, and installed outside the checkout.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { Decoder as PageDecoder } from '../../client-web/src/wire/decoder.js';
import { launchBrowser } from '../support/browser.mjs';
import { assertNear } from '../support/client.mjs';
import { root, startServer } from '../support/server.mjs';
import { install, packageFolder, run } from './js/install.mjs';

const changes = () => run('git', ['status', '--porcelain'], root);
const changesBefore = await changes();
const { folder, weft, files } = await install();
const installed = join(folder, 'node_modules/weft-client');
const server = await startServer();
after(() => server.stop());

const runExample = (name, ...args) => run('node', [join(installed, 'examples', name), ...args], folder);

test('packing leaves the checkout as it was, and takes no painter or tool along', async () => {
  assert.equal(await changes(), changesBefore);
  assert.ok(files.includes('README.md'));
  assert.deepEqual(
    files.filter((path) => /draw|paint|pour-tool|\/(ui|render|tools)\b/.test(path)),
    [],
  );
});

test('it has the version and every method of the running server', async (t) => {
  const room = new weft.Room(server.room().url);
  t.after(() => room.close());
  const { info, methods } = await room.rpc.discover();
  assert.equal(JSON.parse(readFileSync(join(installed, 'package.json'))).version, info.version);

  // A command that a member of `Room` hid would not reach the server, which alone names the unknown param.
  for (const { name } of methods) {
    const command = name.split('.').reduce((owner, part) => owner[part], room);
    await assert.rejects(command.call(room, { misspelt: 1 }), (error) => {
      assert.ok(
        error instanceof weft.RpcError && !(error instanceof weft.UnknownMethod),
        `${name}: ${error}`,
      );
      return true;
    });
  }
});

test('it declares all that it exports, and no more', () => {
  const declared = readdirSync(join(installed, 'types')).flatMap((name) => [
    ...readFileSync(join(installed, 'types', name), 'utf8').matchAll(
      /^export (?:class|function|const) (\w+)/gm,
    ),
  ]);
  assert.deepEqual(declared.map(([, name]) => name).sort(), Object.keys(weft));
});

test('right calls and the examples compile strictly without DOM types, and wrong calls do not', async () => {
  copyFileSync(join(root, 'tests/clients/js/consumer.ts'), join(folder, 'consumer.ts'));
  const examples = readdirSync(join(installed, 'examples'));
  for (const name of examples) copyFileSync(join(installed, 'examples', name), join(folder, name));
  writeFileSync(join(folder, 'globals.d.ts'), 'declare const process: any, console: any;');
  const options = '--strict --noEmit --checkJs --target es2022 --lib es2022 --module nodenext'.split(' ');
  const tsc = join(root, 'tests/node_modules/.bin/tsc');
  assert.equal(await run(tsc, [...options, 'consumer.ts', 'globals.d.ts', ...examples], folder), '');
});

test("its decoder reads the golden frames of every kind as the page's does", () => {
  const golden = join(root, 'protocol/golden');
  for (const name of readdirSync(golden).filter((each) => each !== 'series.jsonl')) {
    const [packed, page] = [new weft.Decoder(), new PageDecoder()];
    for (const line of readFileSync(join(golden, name), 'utf8').trim().split('\n')) {
      const frame = Buffer.from(JSON.parse(line).frame, 'hex');
      assert.deepEqual(packed.decode(frame), page.decode(frame), name);
    }
  }
});

test("the sweep finds a pendulum's period", async () => {
  const lines = (await runExample('sweep.js', server.room().url)).trim().split('\n').slice(1);
  assert.equal(lines.length, 6);
  for (const line of lines) {
    const [length, period] = line.trim().split(/\s+/).map(Number);
    assertNear(period / (2 * Math.PI * Math.sqrt(length / 9.81)), 1, 0.002, line);
  }
});

test('the cart balances a pole that falls without it', async () => {
  const room = server.room();
  const { host_key: key } = await room.call('room.create', { access: 'watch' });
  const output = await runExample('cart-pole.js', `${room.url}#key=${key}`);
  const [alone, controlled] = [...output.matchAll(/after (\S+) s the pole is at (\S+)°/g)];
  assert.ok(alone[1] < 2 && alone[2] > 60, output);
  assert.equal(controlled[1], '10.00');
  const [cart, pole] = (await room.call('world.get', { detail: true })).objects;
  assert.equal((await room.call('room.get')).storage, 'off');
  assertNear(pole.now.angle, 0, 0.05);
  assertNear(cart.now.at[0], 0, 0.01);
});

test("the manual's first program runs, and Node exits after it", async () => {
  for (const page of [join(root, 'docs/javascript.md'), join(packageFolder, 'README.md')]) {
    const [, program] = /```js\n(.*?)```/s.exec(readFileSync(page, 'utf8'));
    writeFileSync(join(folder, 'first.js'), program.replace('http://127.0.0.1:8080', server.url));
    assertNear(Number(await run('node', ['first.js'], folder)), 8 - 9.81 / 2, 0.01);
  }
});

test('a page on an allowed origin calls and decodes a room, bundled or not, and another is told why not', async (t) => {
  await run('esbuild', ['entry.js', '--bundle', '--minify', '--format=esm', '--outfile=bundle.js'], folder);
  const site = createServer(async ({ url }, response) => {
    if (!url.endsWith('.js'))
      return response.setHeader('content-type', 'text/html').end('<title>A blog</title>');
    response.setHeader('content-type', 'text/javascript').end(await readFile(join(folder, url)));
  });
  await once(site.listen(0, '127.0.0.1'), 'listening');
  t.after(() => site.close());
  const origin = `http://127.0.0.1:${site.address().port}`;
  const args = ['--allow-origin', origin];
  let allowing = await startServer({ args });
  t.after(() => allowing.stop());
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(origin);

  const drop = async ([path, url]) => {
    const { Room, listPoints } = await import(path);
    const room = (globalThis.room = new Room(url));
    await room.scene.load({
      scene: { settings: { damping: 1 }, objects: [{ kind: 'ball', at: [0, 8] }] },
      paused: true,
    });
    const snapshots = await room.snapshots();
    await room.world.step({ ticks: 60 });
    for await (const snapshot of snapshots) if (snapshot.tick === 60) return listPoints(snapshot)[0].y;
  };
  await assert.rejects(
    page.evaluate(drop, ['/bundle.js', server.room().url]),
    /ConnectionFailed.*--allow-origin/,
  );
  for (const path of ['/bundle.js', '/node_modules/weft-client/dist/index.js'])
    assertNear(await page.evaluate(drop, [path, allowing.room().url]), 8 - 9.81 / 2, 0.01, path);

  // After a few failed attempts it asks /healthz first, which must be open to this origin too.
  await allowing.stop();
  await page.waitForRequest(/healthz/);
  allowing = await startServer({ args, port: allowing.port, dataDir: allowing.dataDir });
  assert.equal(await page.evaluate(async () => (await globalThis.room.world.get()).tick), 60);
});
