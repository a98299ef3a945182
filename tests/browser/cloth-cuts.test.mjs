import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { until } from '../support/client.mjs';
import { colorAt, drag, isNear, useBrowser } from './support/visits.mjs';

const GREEN = '#00c800';
const SHEET = { kind: 'cloth', from: [-3, 8], to: [3, 4], columns: 13, rows: 9, pin: 'edge', color: GREEN };
/** A slice at a slant, as y of x. */
const cutAt = (x) => 6.1 + 0.3 * x;
const SLICE = [-3.5, 3.5].map((x) => [x, cutAt(x)]);
const XS = [-2.3, -1.85, -1.2, -0.7, -0.15, 0.3, 0.8, 1.35, 2.2];

/** The canvas's pixels down a line of the world, each with its y. */
const columnAt = (page, x, top, bottom) =>
  page.evaluate(
    ([x, top, bottom]) => {
      const canvas = document.querySelector('canvas');
      const box = canvas.getBoundingClientRect();
      const [[left, from], [, to]] = [top, bottom].map((y) => sim.toScreen([x, y]));
      const first = Math.floor(from - box.top);
      const { data } = canvas.getContext('2d').getImageData(left - box.left, first, 1, to - from);
      return Array.from({ length: data.length / 4 }, (_, i) => ({
        y: top + ((first + i + 0.5 + box.top - from) / (to - from)) * (bottom - top),
        color: [...data.subarray(4 * i, 4 * i + 3)],
      }));
    },
    [x, top, bottom],
  );

const isGreen = ({ color: [red, green, blue] }) => green - Math.max(red, blue) > 45;
/** Two pixels. */
const NEAR = 0.03;

describe('cut and covered cloth', () => {
  const site = useBrowser();
  const roomWith = async (objects, view = {}) => {
    const room = site.server.room();
    await room.call('scene.load', { scene: { objects, view }, paused: true });
    return room;
  };

  for (const [name, cloth, colorScheme] of [
    ['with shear links', {}, 'dark'],
    ['without', { shear: false }, 'light'],
    ['too dense to draw every thread', { columns: 181, rows: 121, shear: false }, 'dark'],
  ]) {
    it(`shows a hairline on a slice, and then a straight edge, ${name}`, async () => {
      const room = await roomWith([{ ...SHEET, ...cloth }]);
      const page = await site.visit(room, { colorScheme });
      await drag(page, SLICE, { button: 'right' });
      const darkest = async (x) => {
        const column = await columnAt(page, x, cutAt(x) + 0.6, cutAt(x) - 0.6);
        const { y, color } = column.reduce((a, b) => (b.color[1] < a.color[1] ? b : a));
        return column.every(isGreen) && color[1] < 150 ? y : NaN;
      };
      await until(
        async () => isNear(await Promise.all(XS.map(darkest)), XS.map(cutAt), NEAR),
        'the hairline',
      );

      await room.call('world.set', { gravity: 1 });
      await room.call('world.step', { ticks: 100 });
      const edge = async (x) => (await columnAt(page, x, 7.5, 4)).find((pixel) => !isGreen(pixel))?.y;
      await until(async () => isNear(await Promise.all(XS.map(edge)), XS.map(cutAt), NEAR), 'the edge');
    });
  }

  for (const view of [{ cloth: 'lines' }, { stress: true }]) {
    it(`ends the threads on the slice, with ${JSON.stringify(view)}`, async () => {
      const room = await roomWith([{ ...SHEET, shear: false }], view);
      await room.call('tear', { from: SLICE[0], to: SLICE[1] });
      await room.call('object.remove', { id: 1, point: 13 * 9 - 1 });
      const page = await site.visit(room);
      for (const x of [...XS, -1, 2]) {
        const lowest = (await columnAt(page, x, 7.9, 3)).findLast(({ color }) => color[1] > 100).y;
        assert.ok(isNear(lowest, cutAt(x), NEAR), `${lowest} at ${x}`);
      }
    });
  }

  it('keeps what the Tear tool rips out, until it has fallen', async () => {
    const room = await roomWith([{ ...SHEET, columns: 41, rows: 27 }]);
    await room.call('tear', { at: [0, 6], radius: 0.5 });
    const page = await site.visit(room);
    const missing = async () =>
      (await columnAt(page, 0.04, 6.9, 5.1)).filter((pixel) => !isGreen(pixel)).length;
    assert.equal(await missing(), 0);
    await room.call('world.step', { ticks: 50 });
    await until(async () => (await missing()) > 45, 'a hole');
  });

  it('ends both parts of a cut rope at the blade', async () => {
    const room = await roomWith([{ kind: 'rope', from: [0, 8], to: [0, 4], points: 5, color: GREEN }]);
    await room.call('tear', { from: [-1, 6.3], to: [1, 6.3] });
    const gap = (await columnAt(await site.visit(room), 0, 7.5, 4.5)).filter((pixel) => !isGreen(pixel));
    assert.ok(gap.length > 0 && gap.every(({ y }) => isNear(y, 6.3, NEAR)), JSON.stringify(gap));
  });

  for (const colorScheme of ['dark', 'light']) {
    it(`lets shapes show through, and not through each other, in the ${colorScheme} theme`, async () => {
      const shapes = [
        { kind: 'circle', at: [-1.75, 6.25], radius: 0.4 },
        { kind: 'ramp', from: [1, 5.25], to: [2.5, 5.25], thickness: 0.2 },
        { kind: 'circle', at: [0.25, 3.5], radius: 0.2 },
        { kind: 'box', at: [0.25, 4], size: [1, 2] },
      ];
      const room = await roomWith(shapes);
      const page = await site.visit(room, { colorScheme });
      const bare = await colorAt(page, [0.25, 3.15]);
      await room.call('spawn', SHEET);
      await until(async () => isGreen({ color: await colorAt(page, [2.25, 7.25]) }), 'the cloth');
      const cloth = await colorAt(page, [2.25, 7.25]);
      const blend = bare.map((value, i) => 0.6 * value + 0.4 * cloth[i]);
      for (const at of [
        [-1.75, 6.25],
        [1.75, 5.25],
        [0.25, 4.75],
      ])
        await until(async () => isNear(await colorAt(page, at), blend, 3), `a blend at ${at}`);
      for (const { color } of await columnAt(page, 0.25, 3.9, 3.1))
        assert.ok(isNear(color, bare, 1), `${color}`);
    });
  }
});
