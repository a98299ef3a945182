import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { until } from '../support/client.mjs';
import {
  assertAt,
  button,
  colorAt,
  drag,
  drawn,
  isNear,
  isPainted,
  newest,
  PHONE,
  touchScreen,
  untilField,
  untilPainted,
  useBrowser,
} from './support/visits.mjs';

const polar = (radius, degrees, [x, y] = [0, 4.5]) => [
  x + radius * Math.cos((degrees * Math.PI) / 180),
  y + radius * Math.sin((degrees * Math.PI) / 180),
];
/** A peanut: its area is pi (2² + 0.8² / 2), and so its mass 67.9 kg. */
const PEANUT = Array.from({ length: 60 }, (_, i) => polar(2 + 0.8 * Math.cos((i * Math.PI) / 15), 6 * i));

describe('soft bodies', () => {
  const site = useBrowser();

  it('are drawn freehand, with a preview, hollows and all', async () => {
    const room = await site.roomWith();
    const page = await site.visit(room);
    await button(page, 'Jelly').click();
    await button(page, 'Soft shape').click();
    await drag(page, PEANUT, { hold: true });
    await until(() => isPainted(page, [0, 4.5]), 'the preview');
    await page.mouse.up();
    const { kind, shape, mass } = await newest(room, 1);
    assert.deepEqual([kind, shape], ['soft_body', 'polygon']);
    assertAt(mass, 67.9, 1.5);
    await untilPainted(page, [2.5, 4.5]);
    assert.ok(!(await isPainted(page, [0.1, 5.85])));
  });

  it('are made corner by corner by touch, and sliced by a finger in one step of undo', async () => {
    const room = await site.roomWith();
    const page = await site.visit(room, PHONE);
    const { swipe } = await touchScreen(page);
    await button(page, 'Jelly').tap();
    await button(page, 'Soft shape').tap();
    for (const degrees of [90, 210, 330, 90]) await swipe(polar(3, degrees));
    assert.equal((await newest(room, 1)).points.length, 3);

    await button(page, 'Slice').tap();
    await swipe(...Array.from({ length: 21 }, (_, i) => [-4 + 0.4 * i, 4.5]));
    await untilField(room, 1, 'pieces', 2);
    assert.equal((await room.call('object.get', { id: 1 })).cuts.length, 1);
    await button(page, 'Undo').tap();
    await untilField(room, 1, 'pieces', 1);
  });

  it('are round between their points, sharp at their corners, and show no dot or spoke', async () => {
    const room = await site.roomWith([
      { kind: 'soft_body', at: [-3.5, 4.5], radius: 4.4 },
      { kind: 'soft_body', at: [4.5, 4.5], shape: 'box', size: [5, 5] },
    ]);
    const page = await site.visit(room);
    // The chord between two points runs 3.8 cm inside the circle, and the skin is 1.5 cm thick.
    assert.ok(await isPainted(page, polar(4.4, 0, [-3.5, 4.5])));
    assert.ok(await isPainted(page, [6.98, 6.98]));
    assert.ok(!(await isPainted(page, [7.05, 6.7])));
    const beside = await colorAt(page, [-3.3, 4.5]);
    assert.ok(isNear(await colorAt(page, [-3.5, 4.5]), beside, 2));
  });

  it('show a squash in the stress colours', async () => {
    const objects = [{ kind: 'soft_body', at: [0, 5.5], shape: 'box', softness: 0.8 }];
    const room = site.server.room();
    await room.call('scene.load', { scene: { objects, view: { stress: true } }, paused: true });
    const page = await site.visit(room);
    const [red, green] = await colorAt(page, [0, 5.5]);
    assert.ok(green > red);
    await page.evaluate(() => sim.step(69));
    await drawn(page);
    await until(async () => {
      const [red, green] = await colorAt(page, [0, 0.3]);
      return red > 1.5 * green;
    }, 'a red fill');
  });

  it('have their softness and restitution in the inspector, and not their cuts', async () => {
    const room = await site.roomWith([{ kind: 'soft_body', at: [0, 5], radius: 1 }]);
    const page = await site.visit(room);
    await button(page, 'Select').click();
    await drag(page, [[0.3, 5]]);
    for (const [label, name] of [
      ['Softness', 'softness'],
      ['Restitution', 'restitution'],
    ]) {
      await page.getByRole('spinbutton', { name: label }).fill('0.9');
      await page.keyboard.press('Enter');
      await untilField(room, 1, name, 0.9);
    }
    assert.equal(await page.getByText('Cuts', { exact: true }).count(), 0);
  });
});
