import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { assertAt, button, chooseFromMenu, downloaded, PHONE, useBrowser } from './support/visits.mjs';

const BALL = { kind: 'ball', at: [0, 4.5], radius: 1, color: '#e02020' };
const [RED, WHITE, LIGHT_SURROUND] = [
  [224, 32, 32],
  [255, 255, 255],
  [236, 238, 245],
];
/** Of a colour's channel, after lossy coding. */
const CODING_ERROR = 12;

const startClip = (page) => chooseFromMenu(page, 'Save a video clip');
const untilSecond = (page, second) =>
  page.waitForFunction(
    (second) => parseInt(document.querySelector('[role=timer]').textContent.slice(10)) >= second,
    second,
  );

describe('a video clip', () => {
  const site = useBrowser();

  /** Decodes a file in a blank page. A probe is a time, and a place as shares of the picture's width and height. */
  async function play(bytes, probes) {
    const page = await site.visit('about:blank', { wait: false });
    return page.evaluate(
      async ([base64, probes]) => {
        const video = document.createElement('video');
        const next = (type) =>
          new Promise((resolve, reject) => Object.assign(video, { [`on${type}`]: resolve, onerror: reject }));
        video.src = URL.createObjectURL(await (await fetch(`data:;base64,${base64}`)).blob());
        await next('loadeddata');
        const { duration, videoWidth: width, videoHeight: height } = video;
        const ctx = new OffscreenCanvas(width, height).getContext('2d');
        const colors = [];
        for (const [time, x, y] of probes) {
          video.currentTime = Math.min(time, duration);
          await next('seeked');
          ctx.drawImage(video, 0, 0);
          colors.push([...ctx.getImageData(x * width, y * height, 1, 1).data.subarray(0, 3)]);
        }
        return { duration, width, height, colors };
      },
      [bytes.toString('base64'), probes],
    );
  }

  it('shows a paused room for as long as it ran, through a change of size', async () => {
    const room = await site.roomWith([BALL]);
    const page = await site.visit(room, { colorScheme: 'light', viewport: { width: 801, height: 601 } });
    const view = await page.locator('#world').boundingBox();
    await startClip(page);
    await untilSecond(page, 1);
    await page.setViewportSize({ width: 400, height: 800 });
    await untilSecond(page, 4);
    const { name, bytes } = await downloaded(page, () => button(page, 'Stop').click());
    assert.match(name, new RegExp(`^${room.name}\\.(mp4|webm)$`));
    assert.equal(await page.getByRole('timer').count(), 0);

    const { duration, width, height, colors } = await play(bytes, [
      [0, 0.5, 0.5],
      [0, 0.25, 0.5],
      [60, 0.5, 0.48],
      [60, 0.25, 0.5],
    ]);
    // The canvas itself stops drawing within two seconds.
    assert.ok(duration > 3 && duration < 60, `${duration} s`);
    assertAt([width, height], [view.width, view.height], 2);
    assertAt(colors, [RED, WHITE, RED, LIGHT_SURROUND].flat(), CODING_ERROR);
  });

  it('can be cancelled by touch, and stops by itself after a minute', async () => {
    const page = await site.visit(await site.roomWith([BALL]), PHONE);
    let downloads = 0;
    page.on('download', () => downloads++);
    await startClip(page);
    await startClip(page);
    await page.getByText('A clip is being recorded already').waitFor();
    await untilSecond(page, 1);
    await button(page, 'Cancel').tap();
    await page.getByRole('timer').waitFor({ state: 'detached' });

    await startClip(page);
    await page.getByRole('timer').getByText('of 60 s').waitFor();
    await untilSecond(page, 1);
    await downloaded(page, () =>
      page.evaluate(() => {
        const now = performance.now.bind(performance);
        performance.now = () => now() + 59_000;
      }),
    );
    assert.equal(downloads, 1);
  });

  it('is declined where the browser has no recorder', async () => {
    const page = await site.visit(await site.roomWith([BALL]));
    await page.evaluate(() => delete window.MediaRecorder);
    await startClip(page);
    await page.getByText('This browser cannot record video').waitFor();
  });
});
