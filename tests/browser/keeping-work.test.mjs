import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { until } from '../support/client.mjs';
import { button, drag, drawn, newest, PHONE, untilField, useBrowser } from './support/visits.mjs';

describe('keeping work', () => {
  const site = useBrowser();
  const BALL = { kind: 'ball', at: [0, 5] };
  const picker = (page) => page.getByRole('combobox', { name: 'Scene' });
  const saveNames = async (room) =>
    (await room.call('scene.list')).scenes.filter(({ saved }) => saved).map(({ name }) => name);

  it('says so while nothing is being saved', async () => {
    const room = await site.roomWith();
    const badge = (await site.visit(room, PHONE)).getByText('Not being saved');
    assert.equal(await badge.count(), 0);
    await room.call('room.set_saving', { saving: false });
    await badge.waitFor();
    await room.call('room.set_saving', { saving: true });
    await badge.waitFor({ state: 'hidden' });
  });

  it('keeps a build on Restart, and Reset says what it dropped and offers it back', async () => {
    const room = await site.roomWith();
    const page = await site.visit(room, PHONE);
    await room.call('spawn', BALL);
    await room.call('world.set', { gravity: 5 });
    await room.call('world.step', { ticks: 30 });
    await button(page, 'Restart').tap();
    await untilField(room, 1, 'positions', BALL.at);

    await button(page, 'Reset').tap();
    await page.getByText('You reset the world, which dropped 1 added object and changed settings.').waitFor();
    await newest(room, 0);
    await button(page, 'Bring it back').tap();
    await newest(room, 1);
  });

  it('tells who replaced the world, and an open Gallery lets anyone bring it back', async () => {
    const room = await site.roomWith([BALL]);
    const [builder, stranger] = [await site.visit(room), await site.visit(room)];
    await stranger.evaluate(() => sim.call('person.set', { name: '<i>B</i>' }));
    await button(builder, 'Gallery').click();
    await picker(stranger).selectOption('cloth');
    await builder.getByText('<i>B</i> loaded Cloth.').waitFor();
    await builder.locator('[aria-current]', { hasText: 'Cloth' }).waitFor();
    await stranger.close();
    await builder
      .getByRole('listitem')
      .filter({ hasText: 'Until <i>B</i> loaded' })
      .getByRole('button')
      .click();
    await drawn(builder, 1);
  });

  it('tells a page that was hidden what it missed', async () => {
    const room = await site.roomWith([BALL]);
    const page = await site.visit(room);
    const hide = (hidden) =>
      page.evaluate((value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
        return sim.call('ping');
      }, hidden);
    await hide(true);
    await room.call('scene.load', { name: 'empty' });
    await hide(false);
    await page.getByText('while you were away').getByRole('button').click();
    await newest(room, 1);
  });

  it('loads nothing for a key on the focused scene list', async () => {
    const room = await site.roomWith([BALL]);
    const page = await site.visit(room);
    await picker(page).focus();
    for (const key of ['c', 'e', 'ArrowDown', 'ArrowUp', 'ArrowRight', 'End', 'Home', 'PageDown', 'Shift+V'])
      await page.keyboard.press(key);
    await drawn(page);
    assert.equal((await room.call('world.get')).scene, 'untitled');
  });

  it('asks before it replaces or deletes a save', async () => {
    const room = await site.roomWith([BALL]);
    const page = await site.visit(room);
    const name = '振り子の実験'.repeat(7).slice(0, 40);
    await button(page, 'Gallery').click();
    for (const other of ['a', 'b']) await room.call('scene.save', { name: other });
    const save = async () => {
      await page.getByRole('textbox', { name: 'Name of the save' }).fill(name);
      await button(page, 'Save').click();
    };
    await save();
    await button(page, name).waitFor();

    await button(page, 'Delete a').dblclick();
    await drawn(page);
    assert.deepEqual(await saveNames(room), ['a', 'b', name]);
    await button(page, 'Delete').click();
    await button(page, 'a').waitFor({ state: 'detached' });
    assert.deepEqual(await saveNames(room), ['b', name]);

    const objectsSaved = async () => {
      await room.call('scene.load', { name });
      return (await room.call('world.get')).objects.length;
    };
    await room.call('spawn', BALL);
    await save();
    await button(page, 'Cancel').click();
    assert.equal(await objectsSaved(), 1);
    await room.call('spawn', BALL);
    await save();
    await button(page, 'Replace').click();
    await until(async () => (await page.getByRole('textbox').inputValue()) === '');
    assert.equal(await objectsSaved(), 2);
  });

  it('words refusals for people, and leaves the API’s wording to window.sim', async () => {
    const room = await site.roomWith([BALL]);
    const page = await site.visit(room);
    await button(page, 'Undo').click();
    await page.getByText('Nothing to undo.').waitFor();
    await drag(page, [BALL.at]);
    const radius = page.getByRole('spinbutton', { name: 'Radius' });
    await radius.fill('6');
    await radius.press('Enter');
    await page.getByText('That is too large for the world, which is 16 by 9 m.').waitFor();
    assert.equal(
      await page.evaluate(() => sim.call('undo').catch(({ message }) => message)),
      'you have nothing to undo',
    );
  });
});
