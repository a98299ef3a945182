import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { until } from '../support/client.mjs';
import { drag, drawn, useBrowser } from './support/visits.mjs';

/** The colours of the canvas within a rectangle of the world, grown by some pixels, column by column. */
const columnsOf = (page, corners, margin) =>
  page.evaluate(
    ([corners, margin]) => {
      const canvas = document.querySelector('canvas');
      const { left, top } = canvas.getBoundingClientRect();
      const [[x0, y0], [x1, y1]] = corners.map((at) => sim.toScreen(at));
      const [width, height] = [Math.ceil(x1 - x0), Math.ceil(y1 - y0) + 2 * margin];
      const { data } = canvas.getContext('2d').getImageData(x0 - left, y0 - top - margin, width, height);
      return Array.from({ length: width }, (_, x) =>
        Array.from({ length: height }, (_, y) => [
          ...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3),
        ]),
      );
    },
    [corners, margin],
  );

describe('drawing cloth', () => {
  const site = useBrowser();
  const SHELF = { kind: 'box', at: [0, 1], size: [8, 2] };
  const isGreen = ([red, green, blue]) => green - Math.max(red, blue) > 110;

  for (const colorScheme of ['dark', 'light']) {
    it(`shows a crushed one in its own colour and some pixels thick, in the ${colorScheme} theme`, async () => {
      for (const [bulk, cloth, side] of [
        [0, 'mesh', 8],
        [0, 'lines', 8],
        [0, 'mesh', 100],
        [0.2, 'mesh', 8],
        [0.2, 'mesh', 100],
      ]) {
        const room = site.server.room();
        const objects = [
          SHELF,
          { kind: 'cloth', from: [-1, 4.2], to: [1, 2.2], pin: 'none', color: '#00c800', bulk },
        ];
        const settings = { bounds: [-side, 0, side, side] };
        const scene = { format: 'weft-scene', version: 1, settings, objects, view: { cloth } };
        await room.call('scene.load', { scene, paused: true });
        await room.call('world.step', { ticks: 240 });
        const page = await site.visit(room, { colorScheme });
        const columns = await columnsOf(
          page,
          [
            [-0.6, 2.5],
            [0.6, 2],
          ],
          4,
        );
        const thinnest = Math.min(...columns.map((column) => column.filter(isGreen).length));
        assert.ok(thinnest >= (bulk && side === 8 ? 15 : 2), `${thinnest} px for ${[bulk, cloth, side]}`);
        await page.context().close();
      }
    });
  }

  it('reddens the cloth scene where it is pulled', async () => {
    const room = site.server.room();
    await room.call('scene.load', { name: 'cloth', paused: true });
    await room.call('world.step', { ticks: 300 });
    await room.call('world.resume');
    const page = await site.visit(room);
    const reddened = async () =>
      (
        await columnsOf(
          page,
          [
            [-1, 6],
            [1, 3],
          ],
          0,
        )
      )
        .flat()
        .filter(([red, , blue]) => red > blue + 30).length;
    await drawn(page);
    assert.equal(await reddened(), 0);
    await drag(
      page,
      [
        [0, 4],
        [0, 3.6],
      ],
      { hold: true },
    );
    await until(async () => (await reddened()) > 20, 'the threads to redden');
  });
});
