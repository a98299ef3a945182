// Without a GPU the page fills crowds and a volcano's haze by script. That must look as the canvas's own work does.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { reload, useBrowser } from './support/visits.mjs';

/** A small window makes few things a crowd. The ratios give whole and broken pixels, and haze in blocks. */
const VIEWPORT = { width: 701, height: 501 };
const PIXEL_RATIOS = [1.25, 2];
/** Out of 255. The two smooth an edge differently, by up to a quarter of a pixel. */
const [MAX_MEAN, MAX_AT_EDGES] = [3, 80];

const L_SHAPE = [
  [0, 0],
  [0.3, 0],
  [0.3, 0.1],
  [0.1, 0.1],
  [0.1, 0.3],
  [0, 0.3],
];
const BODIES = [
  { size: [0.3, 0.2] },
  { size: [0.3, 0.2], angle: 0 },
  { shape: 'disc', radius: 0.17 },
  { shape: 'capsule', size: [0.35, 0.15] },
  { shape: 'polygon', points: L_SHAPE.slice(0, 3) },
  { shape: 'polygon', points: L_SHAPE },
];
const BALLS = [
  { radius: 0.1 },
  { radius: 0.2, color: '#40e0ff80' },
  { radius: 0.18, rolls: true, color: 'navy' },
];

/** They fill the world, and the view cuts through those at its edges. */
const crowd = (objectAt) => ({
  view: { area: [-7, 1, 7, 8] },
  objects: Array.from({ length: 38 * 21 }, (_, i) => ({
    at: [0.413 * (i % 38) - 7.7, 0.413 * Math.floor(i / 38) + 0.3],
    ...objectAt(i),
  })),
});

const WORLDS = {
  bodies: [{ scene: crowd((i) => ({ kind: 'body', angle: i % 180, ...BODIES[i % BODIES.length] })) }, 0],
  balls: [{ scene: crowd((i) => ({ kind: 'ball', ...BALLS[i % BALLS.length] })) }, 0],
  'an eruption': [{ name: 'volcano' }, 520],
};

/** Runs in the page. A GPU's discs differ from those of a canvas that is read often. */
function feignGpu() {
  const { getImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.getImageData = function (...area) {
    const image = getImageData.apply(this, area);
    if (!this.getContextAttributes().willReadFrequently) image.data[3] ^= 1;
    return image;
  };
}

/** Runs in the page. How far the canvas is from a picture: each pixel's greatest difference in a channel, sorted. */
async function differencesFrom(picture) {
  const canvas = document.querySelector('#world');
  const image = Object.assign(new Image(), { src: picture });
  await image.decode();
  const [a, b] = [canvas, image].map((source) => {
    const ctx = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    ctx.drawImage(source, 0, 0);
    return ctx.getImageData(0, 0, canvas.width, canvas.height).data;
  });
  const off = (at) => Math.abs(a[at] - b[at]);
  const all = new Uint8Array(a.length / 4)
    .map((_, i) => Math.max(off(4 * i), off(4 * i + 1), off(4 * i + 2)))
    .sort();
  return {
    mean: all.reduce((sum, each) => sum + each, 0) / all.length,
    high: all[Math.floor(0.999 * all.length)],
  };
}

describe('without a GPU', () => {
  const site = useBrowser();

  for (const [name, [load, ticks]] of Object.entries(WORLDS)) {
    it(`draws ${name} as it does with one`, async () => {
      const room = site.server.room();
      await room.call('scene.load', { ...load, paused: true });
      if (ticks > 0) await room.call('world.step', { ticks });
      for (const deviceScaleFactor of PIXEL_RATIOS) {
        const page = await site.visit(room, { viewport: VIEWPORT, deviceScaleFactor });
        const byScript = await page.evaluate(() => document.querySelector('#world').toDataURL());
        await page.addInitScript(feignGpu);
        await reload(page);
        const { mean, high } = await page.evaluate(differencesFrom, byScript);
        assert.ok(mean > 0, 'the two are drawn in different ways');
        assert.ok(
          mean < MAX_MEAN && high < MAX_AT_EDGES,
          `at ratio ${deviceScaleFactor} they differ by ${mean}, and up to ${high}`,
        );
      }
    });
  }
});
