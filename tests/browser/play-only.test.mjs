import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { until } from '../support/client.mjs';
import { fieldsOf, inspector, lesson, openEditor, select, untilEqual } from './support/lessons.mjs';
import {
  button,
  chooseTool,
  CLOTH,
  counts,
  drag,
  drawn,
  isNear,
  PHONE,
  slider,
  toScreen,
  touchScreen,
  untilField,
  useBrowser,
} from './support/visits.mjs';

const WHY = 'The host lets you only play, grab and use the lesson’s sliders.';
const OBJECTS = [
  CLOTH,
  { kind: 'ball', at: [5, 2], radius: 0.4, mass: 2 },
  { kind: 'box', at: [-5, 2], size: [2, 1] },
];

describe('an editor who may only play', () => {
  const site = useBrowser();
  const toolsOf = (page) => page.locator('#tools').getByRole('button').allTextContents();

  /** `pupil.refusals` collects every error that the server sends to that page. */
  async function classroom(editing, device) {
    const { name } = site.server.room();
    const keys = await site.server.room(name).call('room.create', { access: 'watch' });
    const room = await site.roomWith(OBJECTS, {}, site.server.room(name, { key: keys.host_key }));
    const controls = [{ label: 'Mass', id: 2, field: 'mass', min: 1, max: 3, step: 0.5 }];
    await room.call('scene.set', { instructions: 'Throw the ball.', controls });
    await room.call('room.set_editing', { editing });
    const pupil = await site.visit(`${room.url}#key=${keys.edit_key}`, device);
    pupil.refusals = [];
    pupil.on('websocket', (socket) =>
      socket.on('framereceived', ({ payload }) => {
        const error = typeof payload === 'string' && JSON.parse(payload).error;
        if (error) pupil.refusals.push(error);
      }),
    );
    await pupil.reload();
    await pupil.waitForFunction(() => globalThis.sim?.tick >= 0);
    await drawn(pupil);
    const allow = async (chosen) => {
      await room.call('room.set_editing', { editing: chosen });
      await pupil.getByText('Play only').waitFor({ state: chosen === 'play' ? 'visible' : 'hidden' });
    };
    return { room, pupil, allow, visitAsHost: () => site.visit(`${room.url}#key=${keys.host_key}`) };
  }

  it('loses and regains the controls as the host chooses in Share', async () => {
    const { room, pupil, visitAsHost } = await classroom('all');
    const host = await visitAsHost();
    const allTools = await toolsOf(pupil);
    await select(pupil, [5, 2]);
    await openEditor(pupil);
    await button(host, 'Share').click();
    await host.getByLabel('Editors may').selectOption({ label: 'Only play, grab, use sliders' });

    await inspector(pupil).getByText(WHY).waitFor();
    assert.deepEqual(await toolsOf(pupil), ['Grab', 'Select', 'Measure']);
    assert.deepEqual(await toolsOf(host), allTools);
    const scenes = pupil.getByRole('combobox', { name: 'Scene' });
    const mass = inspector(pupil).getByRole('spinbutton', { name: 'Mass', exact: true });
    const edits = [button(pupil, 'Undo'), button(inspector(pupil), 'Delete'), scenes, mass];
    for (const control of edits) assert.ok(await control.isDisabled());
    for (const gone of [button(pupil, 'Done'), button(pupil, 'Paste'), slider(pupil, 'Gravity')])
      assert.equal(await gone.count(), 0);
    await slider(lesson(pupil), 'Mass').press('End');
    await untilField(room, 2, 'mass', 3, 0);
    await button(pupil, 'Step').click();
    await pupil.waitForFunction(() => sim.tick === 1);
    await button(pupil, 'Menu').click();
    edits.push(button(pupil, 'Set start here'));
    assert.ok(await edits.at(-1).isDisabled());

    await host.getByLabel('Editors may').selectOption('all');
    for (const control of edits) await untilEqual(() => control.isEnabled(), true);
    assert.deepEqual(await toolsOf(pupil), allTools);
    assert.deepEqual(pupil.refusals, []);
  });

  it('sends no edit for a modifier, a key, a paste or a drag of scenery', async () => {
    const { room, pupil } = await classroom('play');
    const { hash } = await room.call('world.get');
    for (const key of ['Shift', 'Alt']) await drag(pupil, [[0, 6]], { key });
    await drag(
      pupil,
      [
        [-4, 6],
        [4, 6],
      ],
      { button: 'right' },
    );
    await select(pupil, [-5, 2]);
    await drag(pupil, [
      [-5, 2],
      [-4, 3],
    ]);
    for (const key of [
      'Delete',
      'Control+z',
      'Control+y',
      'Control+c',
      'Control+v',
      'Control+d',
      'Control+x',
      '[',
    ])
      await pupil.keyboard.press(key);
    await pupil.locator('#notices').getByText(WHY).waitFor();
    await drawn(pupil);
    assert.equal((await room.call('world.get')).hash, hash);
    assert.deepEqual(pupil.refusals, []);
  });

  it('keeps hold of a grab when the choice changes, and drops what was being built or moved', async () => {
    const { room, pupil, allow } = await classroom('all');
    const interrupted = async (tool, from, to) => {
      await allow('all');
      await chooseTool(pupil, tool);
      await drag(pupil, [from, [from[0], from[1] + 0.5]], { hold: true });
      await allow('play');
      await pupil.mouse.move(...(await toScreen(pupil, to)), { steps: 3 });
      await pupil.mouse.up();
      await drawn(pupil);
    };
    await interrupted('Rope', [-6, 6], [-4, 6]);
    await interrupted('Select', [-5, 2], [-3, 2]);
    await interrupted('Grab', [5, 2], [6, 3]);
    await until(async () => isNear((await fieldsOf(room, 2)).now.at, [6, 3], 0.05), 'the ball to follow');
    assert.equal((await room.call('world.get')).objects.length, 3);
    assert.deepEqual((await fieldsOf(room, 3)).at, [-5, 2]);
    assert.equal((await counts(room)).grabs, 0);
    assert.deepEqual(pupil.refusals, []);
  });

  it('gives up a drag with Escape, though it may not undo', async () => {
    const { room, pupil } = await classroom('play');
    const ballIsAt = (at) => until(async () => isNear((await fieldsOf(room, 2)).now.at, at, 0.05), `${at}`);
    await drag(
      pupil,
      [
        [5, 2],
        [6, 4],
      ],
      { hold: true },
    );
    await ballIsAt([6, 4]);
    await pupil.keyboard.press('Escape');
    await ballIsAt([5, 2]);
  });

  it('grabs, and drives a car, on a phone', async () => {
    const { room, pupil } = await classroom('play', PHONE);
    await (await touchScreen(pupil)).swipe([5, 2], [5, 3], [5, 4]);
    await until(async () => (await fieldsOf(room, 2)).now.at[1] > 3, 'the ball to follow');
    await room.call('scene.load', { name: 'car', paused: true });
    await button(pupil, 'Hold Arrow right').tap();
    await button(pupil, 'Play').tap();
    await pupil.waitForFunction(() => sim.tick > 0);
    assert.deepEqual(pupil.refusals, []);
  });

  it('moves every built-in scene’s sliders to both ends, and works their switches', async () => {
    const { room, pupil } = await classroom('play');
    for (const { name } of (await room.call('scene.list')).scenes.filter(({ automatic }) => !automatic)) {
      await room.call('scene.load', { name, paused: true });
      const { controls = [] } = (await room.call('room.get')).presentation;
      if (controls.length > 0) await drawn(pupil);
      for (const { label, id, also = [], setting, field, component, min, max, scale = 1 } of controls) {
        const read = async () => {
          const fields = id
            ? await fieldsOf(room, also.at(-1) ?? id)
            : (await room.call('room.get')).settings;
          return [fields[setting ?? field]].flat()[component ?? 0] / scale;
        };
        for (const [key, end] of Object.entries({ Home: min, End: max })) {
          await slider(pupil, label).press(key);
          await until(async () => isNear(await read(), end, 1e-6), `${name}'s ${label} to be ${end}`);
        }
        const onOff = pupil.getByRole('checkbox', { name: `${label} on`, exact: true });
        if (await onOff.count()) await onOff.press('Space');
      }
      await pupil.evaluate(() => sim.call('ping'));
    }
    assert.deepEqual(pupil.refusals, []);
  });
});
