import assert from 'node:assert/strict';
import { test } from 'node:test';

import { until } from '../support/client.mjs';
import { button, drawn, PHONE, toScreen, useBrowser } from './support/visits.mjs';

const site = useBrowser();
const force = (id, x) => ({ id, vec: [x, '', ''] });

/** A page with the inspector open on a particle that hovers. */
async function inspect(fields, options) {
  const room = await site.roomWith([{ p0_fis: [0, 4, 0], color: '#0000ff', ...fields }], { gravity: 0 });
  const page = await site.visit(room, options);
  const press = (control) => (options?.hasTouch ? control.tap() : control.click());
  await press(button(page, 'Select'));
  const at = await toScreen(page, [0, 4]);
  await (options?.hasTouch ? page.touchscreen.tap(...at) : page.mouse.click(...at));
  await button(page, 'Add force').waitFor();
  const get = () => room.call('object.get', { id: 1 });
  return {
    room,
    page,
    press,
    get,
    set: (changes) => room.call('object.set', { id: 1, ...changes }),
    forcesAre: (...expected) =>
      until(async () => `${(await get()).forces.map(({ vec }) => vec[0])}` === `${expected}`, `${expected}`),
  };
}

const forceBox = (page, number) =>
  page.getByRole('group', { name: `Force ${number}` }).getByLabel('x', { exact: true });
const holds = (box, text) => until(async () => (await box.inputValue()) === text, text);
const hasFocus = (control) => control.evaluate((element) => element === document.activeElement);

test('a force that undo brings back shows, and the next one is added after it', async () => {
  const { page, forcesAre } = await inspect({ forces: [force(1, '-x')] });
  await button(page, 'Remove force 1').click();
  await forcesAre();
  await page.keyboard.press('Control+z');
  await holds(forceBox(page, 1), '-x');
  assert.ok(await hasFocus(button(page, 'Add force')));
  await button(page, 'Add force').click();
  await forcesAre('-x', '');
});

test('an edit made before the news of another arrives does not overwrite it', async () => {
  const { page, forcesAre } = await inspect({ forces: [force(1, '1')] });
  const forces = [force(7, '7'), force(1, '1')];
  await button(page, 'Add force').evaluate((adder, forces) => {
    sim.call('object.set', { id: 1, forces });
    adder.click();
    adder.click();
  }, forces);
  await forcesAre('7', '1', '', '');
  await holds(forceBox(page, 1), '7');
});

test("others' changes show round what is being typed, which stays with its force", async () => {
  const { page, set, forcesAre } = await inspect({ fy: '1', forces: [force(1, '1'), force(2, '2')] });
  await forceBox(page, 2).fill('sin(');
  await set({ fy: '-y', forces: [force(2, '22'), force(3, '3')] });
  await holds(page.getByLabel('fy', { exact: true }), '-y');
  await holds(forceBox(page, 2), '3');
  await page.keyboard.type('t)\n');
  await forcesAre('sin(t)', '3');

  await set({ forces: [force(2, '5')] });
  await holds(forceBox(page, 1), '5');
  assert.ok(await hasFocus(forceBox(page, 1)));
});

for (const [device, options] of [['pointer'], ['touch', PHONE]]) {
  test(`an event written by ${device} fires only once it is done`, async () => {
    const { room, page, press, get } = await inspect({}, options);
    const isQuiet = async () => {
      await drawn(page);
      await room.call('world.step', { ticks: 2 });
      const { color, events } = await get();
      assert.deepEqual([color, events[0].triggered], ['#0000ff', false]);
    };
    for (const name of ['Add event', 'Add condition', 'Add action']) await press(button(page, name));
    await page.getByLabel('Comparison').selectOption('>');
    await isQuiet();
    await page.getByLabel('Variable').selectOption('t');
    await page.getByLabel('Trigger mode').selectOption('multi');
    await page.getByLabel('Value', { exact: true }).fill('1');
    await press(button(page, 'Done'));
    await until(async () => (await get()).events[0].enabled);
    await isQuiet();
    assert.deepEqual((await get()).events[0].conditions, [
      { variable: 't', operator: '>', value: 1, triggerMode: 'multi' },
    ]);
    await room.call('world.step', { ticks: 60 });
    assert.equal((await get()).color, '#ff5a5a');
  });
}

test('an armed event is off while it is edited, on when the person turns away, and undone in one step', async () => {
  const conditions = [{ variable: 'y', operator: '<', value: 1 }];
  const { page, get } = await inspect({ events: [{ conditions, actions: [{ type: 'pause' }] }] });
  const eventIs = (operator, enabled) =>
    until(async () => {
      const [event] = (await get()).events;
      return event.conditions[0].operator === operator && event.enabled === enabled;
    }, `${operator} ${enabled}`);
  await page.getByLabel('Comparison').selectOption('>');
  await eventIs('>', false);
  await button(page, 'Undo').click();
  await eventIs('<', true);
  await holds(page.getByLabel('Comparison'), '<');

  await page.getByLabel('Comparison').selectOption('==');
  await button(page, 'Close inspector').click();
  await eventIs('==', true);
});

test('an event that was switched off stays off through an edit', async () => {
  const { page, get } = await inspect({ events: [{ enabled: false }] });
  await button(page, 'Add condition').click();
  await page.getByLabel('fx', { exact: true }).click();
  await drawn(page);
  const [{ enabled, conditions }] = (await get()).events;
  assert.deepEqual([enabled, conditions.length], [false, 1]);
});

test('a kinematic mode makes the particle massless and says what the formulas are', async () => {
  const { room, page, get } = await inspect({ fx: '3' });
  await page.getByLabel('Kinematic mode').selectOption('velocity');
  await page.getByRole('heading', { name: 'Velocity, m/s' }).waitFor();
  await until(async () => (await get()).isMassless);
  await room.call('world.step', { ticks: 1 });
  assert.deepEqual((await get()).curr_vel, [3, 0, 0]);
});

test('a paste may be all that a file may be, and a fault in it is named', async () => {
  const room = await site.roomWith([{ kind: 'circle', at: [0, 1], radius: 1 }]);
  const page = await site.visit(room);
  const paste = (text) =>
    page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }, text);
  const kindsAre = (kinds) =>
    until(async () => `${(await room.call('world.get')).objects.map(({ kind }) => kind)}` === kinds, kinds);

  await paste('```json\n{"p0_fis": [0, 1, 0], "fx": null, // later\n}\n```');
  await kindsAre('circle,particle');
  await paste('{"objects": [{"kind": "ball", "at": [0, 1]}]}');
  await kindsAre('ball');
  await paste('{“p0_fis”: [0, 1, 0]}');
  await page.getByText(/curly quotes/).waitFor();
});
