import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { until } from '../support/client.mjs';
import { button, drawn, PHONE, slider, touchScreen, useBrowser } from './support/visits.mjs';

describe('sliders', () => {
  const site = useBrowser();
  const settingsOf = async (room) => (await room.call('world.get')).settings;

  /** Lands a share of the way along a slider, and moves by so many pixels. */
  async function stroke(page, name, share, [dx, dy]) {
    const { touch } = await touchScreen(page);
    // This waits until it has stopped moving.
    await slider(page, name).click({ trial: true });
    const { x, y, width, height } = await slider(page, name).boundingBox();
    const at = (step) => [x + share * width + (dx * step) / 10, y + height / 2 + (dy * step) / 10];
    await touch('touchStart', at(0));
    for (let step = 1; step <= 10 && (dx || dy); step++) await touch('touchMove', at(step));
    await touch('touchEnd');
    await drawn(page);
  }

  async function settingsSheet() {
    const room = await site.roomWith();
    const page = await site.visit(room, PHONE);
    await button(page, 'Settings').tap();
    return { room, page };
  }

  it('let a finger that lands on one scroll the sheet, and set nothing', async () => {
    const { room, page } = await settingsSheet();
    const before = await settingsOf(room);
    await slider(page, 'Wind').click({ trial: true });
    const { y } = await slider(page, 'Wind').boundingBox();
    await stroke(page, 'Wind', 0.9, [6, -90]);
    await until(async () => (await slider(page, 'Wind').boundingBox()).y < y - 30, 'the sheet to scroll');
    assert.deepEqual(await settingsOf(room), before);
    assert.equal(await slider(page, 'Wind').inputValue(), '0');
  });

  it('follow a sideways drag and a tap', async () => {
    const { room, page } = await settingsSheet();
    await stroke(page, 'Gravity', 0.3, [150, 12]);
    await until(async () => (await settingsOf(room)).gravity > 20, 'the drag to set it');
    await stroke(page, 'Gravity', 0.1, [0, 0]);
    await until(async () => (await settingsOf(room)).gravity < 5, 'the tap to set it');
  });

  it('rewind for a sideways drag on the timeline, and not for a swipe across it', async () => {
    const room = await site.roomWith([{ kind: 'ball', at: [0, 8] }]);
    await room.call('world.step', { ticks: 200 });
    const page = await site.visit(room, PHONE);
    await stroke(page, 'Timeline', 0.3, [0, -80]);
    assert.equal((await room.call('world.get')).tick, 200);
    await stroke(page, 'Timeline', 0.8, [-40, 0]);
    await until(async () => (await room.call('world.get')).tick < 200, 'the rewind');
  });

  it('set the air by touch, for everyone, and bring air to a room that has none', async () => {
    const { room, page } = await settingsSheet();
    const other = await site.visit(room);
    await stroke(page, 'Air velocity', 0.6, [60, 0]);
    await until(async () => (await settingsOf(room)).air_velocity > 5, 'the drag to set it');
    assert.equal((await settingsOf(room)).air_density, 1.2);
    await other.getByText('1.2 kg/m²').waitFor();

    await stroke(page, 'Air density', 0.9, [0, 0]);
    await until(async () => (await settingsOf(room)).air_density > 2.5, 'the tap to set it');
    const { air_density, air_velocity } = await settingsOf(room);
    await other.getByText(`${air_density} kg/m²`).waitFor();
    assert.equal(Number(await slider(other, 'Air velocity').inputValue()), air_velocity);
  });

  it("show a scene's own air sliders once, with their units", async () => {
    const room = site.server.room();
    await room.call('scene.load', { name: 'flag', paused: true });
    const page = await site.visit(room);
    await page.getByText('3.5 m/s', { exact: true }).waitFor();
    assert.equal(await slider(page, 'Air velocity').count(), 1);
    await slider(page, 'Air velocity').press('Home');
    await until(async () => (await settingsOf(room)).air_velocity === -15, 'the air to turn');
  });

  it('turn on the switch beside them when they are moved', async () => {
    const room = site.server.room();
    const page = await site.visit(room);
    for (const start of [
      () => room.call('scene.load', { name: 'cloth' }),
      () => site.roomWith([], { wind_enabled: false }, room),
    ]) {
      await start();
      await drawn(page);
      await slider(page, 'Wind').press('ArrowRight');
      await until(async () => (await settingsOf(room)).wind_enabled, 'the wind to come on');
      await until(() => page.getByRole('checkbox', { name: 'Wind on' }).isChecked(), 'the switch to follow');
    }
  });
});
