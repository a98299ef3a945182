import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import { until } from '../support/client.mjs';
import { metric } from '../support/raw.mjs';
import { startServer } from '../support/server.mjs';
import { startSite } from './support/sites.mjs';
import {
  button,
  CLOTH,
  counts,
  drawn,
  PHONE,
  slider,
  touchScreen,
  untilField,
  useBrowser,
} from './support/visits.mjs';

const BALL = { kind: 'ball', at: [-4, 4], radius: 0.4 };
const EMPTY_SPACE = [5, 2];

const frameOf = (url) => `<iframe src="${url}" width="320" height="240" style="border:0"></iframe>`;
const postWith = (html) =>
  `<body style="margin:0"><div style="height:300px"></div>${html}<div style="height:3000px"></div>`;

describe('a room on another site', () => {
  const site = useBrowser();
  let blog, stranger, server;
  before(async () => {
    [blog, stranger] = [await startSite(), await startSite()];
    server = await startServer({
      args: ['--allow-origin', blog.origin('blog'), '--allow-origin', blog.origin('*.class')],
    });
  });
  after(async () => {
    for (const each of [blog, stranger, server]) await each.stop();
  });
  const roomWith = (objects) => site.roomWith(objects, {}, server.room());

  async function hosted(access) {
    const room = server.room();
    const keys = await room.call('room.create', { access });
    return { keys, room: await site.roomWith([BALL], {}, server.room(room.name, { key: keys.host_key })) };
  }

  /** Reads a post on the blog. `at` gives the reader's pixel of a place in the framed world. */
  async function read(html, { shows = true, headers, ...options } = {}) {
    blog.publish(postWith(html), headers);
    const page = await site.visit(blog.origin('blog'), { ...options, wait: false });
    const frame = await until(() => page.frames().find((each) => each.url().includes('embed')));
    if (shows) await frame.waitForFunction(() => globalThis.sim?.tick >= 0).then(() => drawn(frame));
    const at = async (place) => {
      const corner = await page.locator('iframe').boundingBox();
      const [x, y] = await frame.evaluate((place) => sim.toScreen(place), place);
      return [corner.x + x, corner.y + y];
    };
    return { page, frame, at };
  }
  const readRoom = (room, options) => read(frameOf(`${room.url}?embed`), options);

  async function dragMouse({ page, at }, from, to, options) {
    await page.mouse.move(...(await at(from)));
    await page.mouse.down(options);
    await page.mouse.move(...(await at(to)), { steps: 4 });
    await page.mouse.up(options);
  }

  async function swipeUp(page, [x, y]) {
    const { touch } = await touchScreen(page);
    await touch('touchStart', [x, y]);
    for (let step = 1; step <= 6; step++) await touch('touchMove', [x, y - 10 * step]);
    await touch('touchEnd');
  }

  it('shows the world and the transport alone, and takes no focus', async () => {
    const { page, frame } = await readRoom(await roomWith([BALL]));
    const controls = await frame.locator(':is(button, a, input, select):visible').evaluateAll((all) =>
      all.map((each) => {
        const { left, right, bottom } = each.getBoundingClientRect();
        return left >= 0 && right <= 320 && bottom <= 240 && (each.ariaLabel ?? each.textContent);
      }),
    );
    assert.deepEqual(controls, [
      'Play',
      'Step',
      'Restart',
      'Reset',
      'Timeline',
      'Slow motion',
      'Open the full room',
    ]);
    assert.equal(await page.evaluate(() => document.activeElement.tagName), 'BODY');
    await button(frame, 'Step').click();
    await frame.waitForFunction(() => sim.tick === 1);
  });

  it('lets a mouse grab, and leaves the wheel to the post', async () => {
    const room = await roomWith([BALL]);
    const reader = await readRoom(room);
    await dragMouse(reader, BALL.at, [2, 6]);
    await untilField(room, 1, 'positions', [2, 6], 0.1);

    const before = await reader.frame.evaluate(() => sim.toScreen([8, 9]));
    await dragMouse(reader, EMPTY_SPACE, [2, 2]);
    await button(reader.frame, 'Fit view').click();
    await reader.page.mouse.move(...(await reader.at(EMPTY_SPACE)));
    await reader.page.mouse.wheel(0, 100);
    await reader.page.waitForFunction(() => scrollY === 100);
    assert.deepEqual(await reader.frame.evaluate(() => sim.toScreen([8, 9])), before);
  });

  it('lets a finger grab, and scroll the post from empty space', async () => {
    const room = await roomWith([BALL]);
    const { page, at } = await readRoom(room, PHONE);
    const start = await at(BALL.at);
    const metresIn60Px = 60 / (start[1] - (await at([-4, 5]))[1]);
    await swipeUp(page, start);
    await untilField(room, 1, 'positions', [-4, 4 + metresIn60Px], 0.1);
    assert.equal(await page.evaluate(() => scrollY), 0);

    await swipeUp(page, await at(EMPTY_SPACE));
    await page.waitForFunction(() => scrollY > 20);
  });

  it('is not rewound by a finger that scrolls from the timeline', async () => {
    const room = await roomWith([BALL]);
    await room.call('world.step', { ticks: 30 });
    const { page, frame } = await readRoom(room, PHONE);
    const { x, y, height } = await slider(frame, 'Timeline').boundingBox();
    await swipeUp(page, [x + 10, y + height / 2]);
    await page.waitForFunction(() => scrollY > 20);
    await drawn(frame);
    assert.equal((await room.call('world.get')).tick, 30);
  });

  it('has no way to the hidden tools', async () => {
    const room = await roomWith([CLOTH]);
    const reader = await readRoom(room);
    const { page, frame, at } = reader;
    const before = await counts(room);
    const pins = () => frame.evaluate(() => sim.points.filter(({ pinned }) => pinned).length);
    for (const modifier of ['Shift', 'Alt']) {
      await page.keyboard.down(modifier);
      await page.mouse.click(...(await at([0, 6])));
      await page.keyboard.up(modifier);
    }
    await page.mouse.click(...(await at([0, 6])));
    for (const key of ['Control+d', 'Control+a', 'Delete', 'Control+z', 'b', '?'])
      await page.keyboard.press(key);
    await page.mouse.click(...(await at(EMPTY_SPACE)));
    await frame.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', '{"kind": "ball", "at": [0, 1]}');
      dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
    });
    await page.keyboard.press('ArrowRight');
    await frame.waitForFunction(() => sim.tick === 1);
    await dragMouse(reader, [-4, 6.2], [4, 6.2], { button: 'right' });
    await drawn(frame);
    assert.deepEqual([await counts(room), await pins()], [before, CLOTH.columns]);
    assert.equal(await frame.locator('dialog').count(), 0);
  });

  it('stops its stream while it is out of view', async () => {
    const room = await roomWith([BALL]);
    const { page, frame } = await readRoom(room);
    await page.evaluate(() => scrollTo(0, 2000));
    const framesForAStep = async () => {
      const sent = await metric(server, 'weft_frames_total');
      const { tick } = await room.call('world.step');
      await page.waitForTimeout(200);
      return { tick, frames: (await metric(server, 'weft_frames_total')) - sent };
    };
    await until(async () => (await framesForAStep()).frames === 0, 'the stream to stop');
    const { tick } = await framesForAStep();
    assert.ok((await frame.evaluate(() => sim.tick)) < tick);
    await page.evaluate(() => scrollTo(0, 0));
    await frame.waitForFunction((tick) => sim.tick === tick, tick);
  });

  it('says that a room is private, or deleted', async () => {
    const { room, keys } = await hosted('private');
    const locked = await readRoom(room, { shows: false });
    await locked.frame.getByRole('heading', { name: 'This room is private' }).waitFor();
    assert.equal(await locked.frame.locator(':is(input, button):visible').count(), 0);

    const { frame } = await read(frameOf(`${room.url}?embed#key=${keys.view_key}`));
    await room.call('room.delete');
    await frame.getByRole('heading', { name: 'This room was deleted' }).waitFor();
  });

  it("works from Share's code where storage is forbidden, and gives only the view", async () => {
    const { room, keys } = await hosted('private');
    const host = await site.visit(`${room.url}#key=${keys.host_key}`);
    await button(host, 'Share').click();
    const embedCode = host.getByRole('textbox', { name: 'Embed code' });
    const code = await until(() => embedCode.inputValue());
    assert.ok(code.includes(`src="${room.url}?embed#key=${keys.view_key}" title="`), code);
    await host.getByText('the code has its view key').waitFor();
    await host.getByText(`It works on ${blog.origin('blog')} and ${blog.origin('*.class')}.`).waitFor();

    const { page } = await read(code);
    await page.addInitScript(() => {
      for (const area of ['localStorage', 'sessionStorage'])
        Object.defineProperty(window, area, {
          get() {
            throw new DOMException('Access is denied', 'SecurityError');
          },
        });
    });
    await page.reload();
    const framed = page.frameLocator('iframe');
    await framed.getByText('View only').waitFor();
    assert.ok(await button(framed, 'Play').isDisabled());
    const [tab] = await Promise.all([page.context().waitForEvent('page'), framed.getByRole('link').click()]);
    await tab.waitForFunction(() => globalThis.sim?.tick >= 0);
    assert.equal(tab.url(), room.url);

    await room.call('room.set_access', { access: 'open' });
    await host.getByText('every reader can edit it').waitFor();
    assert.ok((await embedCode.inputValue()).includes(`src="${room.url}?embed" `));
    await room.call('room.set_editing', { editing: 'play' });
    await host.getByText('Readers can play, pause and grab').waitFor();
  });

  it('gives no code to someone who has only an edit key', async () => {
    const { room, keys } = await hosted('private');
    const page = await site.visit(`${room.url}#key=${keys.edit_key}`);
    await button(page, 'Share').click();
    await page.getByText('embedding it takes a view key').waitFor();
    assert.equal(await page.getByLabel('Embed code', { exact: true }).inputValue(), '');
  });

  it('is shown by a site that is cross-origin isolated', async () => {
    const headers = {
      'cross-origin-embedder-policy': 'require-corp',
      'cross-origin-opener-policy': 'same-origin',
    };
    const { page, frame } = await readRoom(await roomWith([BALL]), { headers });
    assert.ok(await page.evaluate(() => crossOriginIsolated));
    assert.equal(await frame.evaluate(() => sim.points.length), 1);
  });

  it('can be framed, called and read by the allowed sites alone', async () => {
    const { room, keys } = await hosted('watch');
    // Without a referrer the server cannot tell who frames it, and it is up to the browser.
    const html = `<iframe src="${room.url}?embed" referrerpolicy="no-referrer"></iframe>`;
    for (const each of [blog, stranger]) each.publish(html);
    const page = await site.visit('about:blank', { wait: false });
    const tryFrom = async (origin) => {
      await page.goto(origin);
      const calls = await page.evaluate(
        async ([url, key]) => {
          const headers = { 'Content-Type': 'application/json', Authorization: `Bearer ${key}` };
          const body = '{"jsonrpc": "2.0", "id": 1, "method": "world.step"}';
          const tries = await Promise.allSettled([
            fetch(`${url}rpc`, { method: 'POST', headers, body }).then(({ status }) => status),
            fetch(`${url}scene`).then(({ headers }) => headers.get('Content-Disposition').split(';')[0]),
            fetch(`${url}scene`, {
              method: 'PUT',
              headers: { 'Weft-Key': 'wrong' },
              body: '{"format": "weft-scene", "version": 1}',
            }).then(({ status }) => status),
            new Promise((onopen, onerror) =>
              Object.assign(new WebSocket(`${url}ws`), { onopen, onerror }),
            ).then(({ type }) => type),
          ]);
          return tries.map(({ value }) => value ?? 'refused');
        },
        [room.url, keys.edit_key],
      );
      return [...calls, await page.frames()[1].locator('#world').count()];
    };
    for (const origin of [blog.origin('blog'), blog.origin('b7.class')])
      assert.deepEqual(await tryFrom(origin), [200, 'attachment', 403, 'open', 1], origin);
    for (const origin of [stranger.origin('blog'), blog.origin('myblog'), blog.origin('class')])
      assert.deepEqual(await tryFrom(origin), ['refused', 'refused', 'refused', 'refused', 0], origin);
    assert.equal((await room.call('world.get')).tick, 2);
    // The browser reports each refusal.
    page.errors.length = 0;
  });
});
