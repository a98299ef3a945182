import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { until } from '../support/client.mjs';
import { button, colorAt, PHONE, useBrowser } from './support/visits.mjs';

/** A tie at 45 degrees above a level strut, with a weight at their tip; and a body on a hinge. */
const bracket = (mass, tie = {}) => [
  { kind: 'ball', at: [-3, 6], pinned: true },
  { kind: 'ball', at: [-3, 3], pinned: true },
  { kind: 'ball', at: [0, 3], mass },
  { kind: 'link', a: { id: 1 }, b: { id: 3 }, ...tie },
  { kind: 'link', a: { id: 2 }, b: { id: 3 } },
  { kind: 'body', at: [3, 4], size: [0.2, 1], mass },
  { kind: 'joint', type: 'hinge', a: 6, at: [3, 4.5] },
];
const [TIE, STRUT, HINGE] = [
  [-1.5, 4.5],
  [-1.5, 3],
  [3, 4.5],
];

const isOrange = ([red, green, blue]) => red > green + 40 && green > blue + 40;
const isBlue = ([red, green, blue]) => blue > red + 120 && green > red + 40;
const isMagenta = ([red, green, blue]) => Math.min(red, blue) > green + 60;
const legendOf = (page) => page.getByRole('group', { name: 'What the stress colours mean' });
const wordsOf = async (page) => (await legendOf(page).innerText()).replace(/\s+/g, ' ');

describe('stress colours on links and joints', () => {
  const site = useBrowser();

  for (const [colorScheme, mass, scale] of [
    ['dark', 0.1, '1.5 N'],
    ['light', 200, '3 kN'],
  ]) {
    it(`tell tension from compression under ${mass} kg, in the ${colorScheme} theme`, async () => {
      const room = await site.roomWith(bracket(mass));
      await room.call('world.step', { ticks: 200 });
      const page = await site.visit(room, { colorScheme });
      assert.deepEqual(await colorAt(page, TIE), await colorAt(page, STRUT));
      assert.ok(await legendOf(page).isHidden());

      await page.getByLabel('Stress colours', { exact: true }).click();
      await until(async () => isOrange(await colorAt(page, TIE)), 'the tie to be orange');
      assert.ok(isBlue(await colorAt(page, STRUT)));
      assert.ok(isOrange(await colorAt(page, HINGE)));
      assert.equal(await wordsOf(page), `Compression Tension ${scale} 0 ${scale}`);

      await page.getByLabel('Stress colours', { exact: true }).click();
      await legendOf(page).waitFor({ state: 'hidden' });
    });
  }

  it('mark a link that is about to break', async () => {
    const room = await site.roomWith(bracket(10, { break_force: 1000 }));
    await room.call('world.step', { ticks: 200 });
    const page = await site.visit(room);
    await page.getByLabel('Stress colours', { exact: true }).click();
    const beside = [4, 5, 6, 7, 8, 9].map((px) => [TIE[0] + px / 70, TIE[1]]);
    const hasHalo = async () => (await Promise.all(beside.map((at) => colorAt(page, at)))).some(isMagenta);
    await until(async () => isOrange(await colorAt(page, TIE)), 'the tie to be orange');
    assert.ok(!(await hasHalo()));
    await room.call('object.set', { id: 4, break_force: 150 });
    await until(hasHalo, 'a halo');
    assert.match(await wordsOf(page), /Near breaking/);
  });

  it('have a legend that fits a phone, clear of the badges', async () => {
    const room = await site.roomWith([...bracket(10), { kind: 'rope', from: [5, 8], to: [5, 6] }]);
    await room.call('world.step', { ticks: 200 });
    const page = await site.visit(room, PHONE);
    await button(page, 'Settings').tap();
    await page.getByLabel('Stress colours', { exact: true }).tap();
    await legendOf(page).waitFor();
    assert.equal(await wordsOf(page), 'Compression Tension 150 N 0 150 N Stretch of soft things 0 25%');
    const [legend, badge] = [
      await legendOf(page).boundingBox(),
      await page.locator('.badge:visible').boundingBox(),
    ];
    assert.ok(legend.x > badge.x + badge.width && legend.x + legend.width <= PHONE.viewport.width);
  });
});
