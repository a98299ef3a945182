import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { until } from '../support/client.mjs';
import {
  fieldsOf,
  inspector,
  lesson,
  openEditor,
  presentationOf,
  select,
  untilEqual,
} from './support/lessons.mjs';
import {
  assertAt,
  button,
  chooseFromMenu,
  downloaded,
  drawn,
  PHONE,
  reload,
  slider,
  useBrowser,
} from './support/visits.mjs';

const OBJECTS = [
  { kind: 'ball', at: [-4, 6], radius: 0.5, mass: 2, name: 'Bob' },
  { kind: 'box', at: [3, 2], size: [4, 0.5], angle: 20 },
];

describe('editing a lesson', () => {
  const site = useBrowser();
  async function edit(options) {
    const room = await site.roomWith(OBJECTS);
    const page = await site.visit(room, options);
    await openEditor(page);
    return { room, page };
  }
  const box = (page, name) => lesson(page).getByRole('textbox', { name, exact: true });
  const optionsOf = (page, label) => page.getByRole('group', { name: `Options of ${label}` });
  const labelsOf = async (room) => (await presentationOf(room)).controls?.map(({ label }) => label);
  const instructionsOf = async (room) => (await presentationOf(room)).instructions;
  const choose = (page, label) =>
    page.getByRole('combobox', { name: 'Add a slider' }).selectOption({ label });
  async function finish(page, answer) {
    await button(page, 'Done').click();
    if (answer) await button(page, answer).click();
    await button(page, 'Done').waitFor({ state: 'hidden' });
  }

  it('makes one that outlasts a run, Reset, a reload, a fork, a save and a download', async () => {
    const { room, page } = await edit();
    await box(page, 'Title').fill('Falling');
    await box(page, 'Description').fill('A ball falls.');
    await box(page, 'Instructions').pressSequentially('Play.\nWatch.');
    await select(page, [-4, 6]);
    await button(page, 'Add a slider for mass').click();
    await button(page, 'Plot speed').click();
    await button(page, 'Use the open plots').click();
    await page.getByRole('checkbox', { name: 'Metre grid' }).check();
    await button(page, 'Zoom in').click();
    await button(page, 'Use this view').click();
    await page.evaluate(() => sim.step(30));
    await finish(page, 'At the beginning');

    const made = await presentationOf(room);
    const { view, plots, ...rest } = made;
    assert.deepEqual(rest, {
      description: 'A ball falls.',
      instructions: 'Play.\nWatch.',
      controls: [{ label: 'Bob mass', id: 1, field: 'mass', min: 0.05, max: 5, step: 0.05, unit: 'kg' }],
    });
    assert.deepEqual(
      plots.flat().map(({ quantity, id }) => [quantity, id]),
      [['speed', 1]],
    );
    assert.deepEqual(Object.keys(view).sort(), ['area', 'grid']);
    assert.ok(view.area[2] - view.area[0] < 16);

    const assertHolds = async (where) => {
      await where.call('world.step', { ticks: 5 });
      await where.call('world.reset');
      assert.deepEqual(await presentationOf(where), made);
      assertAt((await fieldsOf(where, 1)).now.at, [-4, 6], 0);
    };
    await assertHolds(room);
    await reload(page);
    await lesson(page).getByRole('heading', { name: 'Falling' }).waitFor();
    await slider(page, 'Bob mass').waitFor();

    const { host_key: key } = await room.call('room.fork', { to: 'forked-lesson' });
    await assertHolds(site.server.room('forked-lesson', { key }));
    const { bytes } = await downloaded(page, () => chooseFromMenu(page, 'Download scene'));
    const opened = site.server.room();
    await opened.call('scene.load', { scene: bytes.toString(), paused: true });
    await assertHolds(opened);
    assert.equal((await opened.call('room.get')).scene, 'Falling');
    await room.call('scene.save', { name: 'kept' });
    for (const name of ['empty', 'kept']) await room.call('scene.load', { name });
    await assertHolds(room);
  });

  it('starts it at the present moment if the author says so, who is asked even with the editor folded', async () => {
    const { room, page } = await edit();
    await page.evaluate(() => sim.step(30));
    await button(page, 'Lesson editor').click();
    await finish(page, 'At this moment');
    await room.call('world.step', { ticks: 5 });
    assert.equal((await room.call('world.reset')).tick, 30);
  });

  it('adds, changes, reorders and removes sliders on a phone', async () => {
    const { room, page } = await edit(PHONE);
    await select(page, [3, 2]);
    await button(page, 'Add a slider for angle').tap();
    await button(page, 'Add a slider for position y').tap();
    await button(page, 'Lesson editor').tap();
    for (const label of ['Sleep', 'Gravity', 'Gravity']) await choose(page, label);
    await page.getByText('The lesson has that slider already.').waitFor();
    const [angle, height, sleep] = (await presentationOf(room)).controls;
    assert.deepEqual([angle.min, angle.max, angle.step, angle.unit], [-90, 90, 1, '°']);
    assert.deepEqual([height.component, height.min, height.max], [1, 0, 9]);
    assert.deepEqual(sleep, { label: 'Sleep', setting: 'sleep' });

    const options = optionsOf(page, 'Box angle');
    await options.getByText('Label and range').tap();
    const type = async (label, text) => {
      await options.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press('Enter');
    };
    await type('Highest', '-100');
    await options.getByRole('alert').getByText('Highest must be above lowest').waitFor();
    await type('Highest', '45');
    await untilEqual(() => slider(page, 'Box angle').getAttribute('max'), '45');
    await type('Label', 'Slope');
    await button(optionsOf(page, 'Slope'), 'Move down').tap();
    await button(optionsOf(page, 'Gravity'), 'Move up').tap();
    await untilEqual(() => labelsOf(room), ['Box position y', 'Slope', 'Gravity', 'Sleep']);
    await button(optionsOf(page, 'Sleep'), 'Remove slider').tap();
    await untilEqual(() => labelsOf(room), ['Box position y', 'Slope', 'Gravity']);

    await room.call('object.remove', { id: 2 });
    await page.getByText('The object of “Slope” is gone.').waitFor();
    await button(optionsOf(page, 'Slope'), 'Remove slider').tap();
    await untilEqual(() => labelsOf(room), ['Box position y', 'Gravity']);
  });

  it('proposes only sliders that the server takes, over their whole range', async () => {
    const objects = [
      { kind: 'body', at: [0, 4] },
      { kind: 'joint', a: 1, at: [0.4, 4.4], limits: [-30, 30] },
    ];
    const room = await site.roomWith(objects);
    const page = await site.visit(room);
    await openEditor(page);
    await select(page, [-0.3, 3.7]);
    const options = page.locator('optgroup[label=Body] option');
    await options.first().waitFor({ state: 'attached' });
    const titles = await options.allTextContents();
    assert.ok(['Start velocity x', 'Size y', 'Mass', 'Fixed'].every((title) => titles.includes(title)));
    for (const [i, title] of titles.entries()) {
      await page.getByRole('combobox', { name: 'Add a slider' }).selectOption(`1 ${title}`);
      await until(async () => (await labelsOf(room))?.length === i + 1, title);
    }
    for (const { field, component, min, max } of (await presentationOf(room)).controls) {
      for (const value of min === undefined || field === 'at' ? [] : [min, max]) {
        const whole =
          component === undefined ? value : (await fieldsOf(room, 1))[field].with(component, value);
        await room.call('object.set', { id: 1, [field]: whole });
      }
    }
  });

  it('keeps typed text when someone else changes it or resets, and lets the author choose', async () => {
    const { room, page } = await edit();
    await box(page, 'Instructions').fill('Mine');
    await untilEqual(() => instructionsOf(room), 'Mine');
    await room.call('scene.set', { instructions: 'Theirs', description: 'Untouched by me' });
    await lesson(page).getByRole('alert').getByText('Theirs').waitFor();
    assert.equal(await box(page, 'Description').inputValue(), 'Untouched by me');
    await box(page, 'Instructions').fill('Mine, longer');
    await button(page, 'Done').click();
    await reload(page);
    assert.equal(await box(page, 'Instructions').inputValue(), 'Mine, longer');
    assert.equal(await instructionsOf(room), 'Theirs');
    await button(page, 'Keep mine').click();
    await untilEqual(() => instructionsOf(room), 'Mine, longer');

    await room.call('world.reset');
    await page.getByText('dropped changes to the lesson').waitFor();
    await button(page, 'Keep mine').click();
    await untilEqual(() => instructionsOf(room), 'Mine, longer');
    await room.call('scene.set', { instructions: 'Better' });
    await button(page, 'Use this one').click();
    assert.equal(await box(page, 'Instructions').inputValue(), 'Better');
  });

  it('keeps text that the server refuses, says why, and does not finish', async () => {
    const { room, page } = await edit();
    const long = 'x'.repeat(10_001);
    await box(page, 'Instructions').fill(long);
    await lesson(page)
      .getByRole('alert')
      .getByText(/10,?000/)
      .waitFor();
    await button(page, 'Done').click();
    await drawn(page);
    assert.equal(await box(page, 'Instructions').inputValue(), long);
    await box(page, 'Instructions').fill('Short');
    await finish(page);
    await room.call('world.reset');
    assert.equal(await instructionsOf(room), 'Short');
  });

  it('removes a preset plot, and offers no sliders once it is done', async () => {
    const { room, page } = await edit();
    const plots = [[{ quantity: 'x', id: 1 }], [{ quantity: 'energy' }]];
    await room.call('scene.set', { plots });
    await button(page, 'Remove preset plot').first().click();
    await untilEqual(async () => (await presentationOf(room)).plots, plots.slice(1));
    await select(page, [3, 2]);
    await finish(page);
    await button(inspector(page), 'Add a slider for angle').waitFor({ state: 'detached' });
  });

  it('keeps a view with as many force arrows as the page shows', async () => {
    const forces = Array.from({ length: 12 }, (_, i) => i + 1);
    const room = await site.roomWith(forces.map((id) => ({ kind: 'ball', at: [id - 7, 4] })));
    await room.call('scene.set', { view: { forces } });
    const page = await site.visit(room);
    await openEditor(page);
    await button(page, 'Use this view').click();
    await page.getByText('The lesson now opens with this view').waitFor();
    assert.deepEqual((await presentationOf(room)).view.forces, forces);
  });
});
