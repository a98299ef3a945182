import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import axe from 'axe-core';

import { THEMES } from '../../client-web/src/canvas/theme.js';
import { makeLesson } from '../support/lesson.mjs';
import { button, chooseFromMenu, chooseTool, drag, PHONE, useBrowser } from './support/visits.mjs';

async function assertNoFindings(page, where) {
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ['violations'] }));
  const findings = violations.map(({ id, impact, nodes }) => `${where}: ${impact} ${id}: ${nodes[0].html}`);
  assert.deepEqual(findings, []);
}

/** The weights of linear red, green and blue in the lightness that each kind of viewer sees. */
const LIGHTNESS = {
  typical: [0.2126, 0.7152, 0.0722],
  protanopia: [0.114, 0.783, 0.103],
  deuteranopia: [0.278, 0.667, 0.055],
};

describe('accessibility', () => {
  const site = useBrowser();

  for (const [device, colorScheme, options] of [
    ['desktop', 'dark', {}],
    ['phone', 'light', PHONE],
  ]) {
    it(`has no finding in a lesson or its editor on a ${colorScheme} ${device}`, async () => {
      const room = await site.roomWith([{ kind: 'ball', at: [0, 4], radius: 1 }]);
      const controls = [
        { label: 'Mass', id: 1, field: 'mass', min: 1, max: 5 },
        { label: 'Pinned', id: 1, field: 'pinned' },
      ];
      await room.call('scene.set', { instructions: 'Look.', controls });
      const page = await site.visit(room, { ...options, colorScheme, reducedMotion: 'reduce' });
      await page.evaluate(axe.source);
      await assertNoFindings(page, 'the lesson');
      await chooseFromMenu(page, 'Edit lesson');
      await assertNoFindings(page, 'the editor');
    });

    it(`has no finding in the pages of a class on a ${colorScheme} ${device}`, async () => {
      const lesson = await makeLesson(site.server, { access: 'open' });
      const { url } = lesson.host;
      const page = await site.visit(`${url}copy`, {
        ...options,
        colorScheme,
        reducedMotion: 'reduce',
        wait: false,
      });
      const check = async (where, ready) => {
        await ready.waitFor();
        await page.evaluate(axe.source);
        await assertNoFindings(page, where);
      };
      await check('the class link', button(page, 'Start my copy'));
      await button(page, 'Start my copy').click();
      await check('a copy', button(page, 'Class'));
      await page.goto(`${url}class#key=${lesson.keys.host_key}`);
      await check('the overview', button(page, 'Let them only look'));
    });

    it(`has no finding from axe-core on a ${colorScheme} ${device}`, async () => {
      const room = await site.roomWith([{ kind: 'particle', p0_fis: [0, 4, 0] }]);
      const page = await site.visit(room, { ...options, colorScheme, reducedMotion: 'reduce' });
      await page.evaluate(axe.source);
      await chooseTool(page, 'Plot');
      await drag(page, [[5, 5]]);
      await assertNoFindings(page, 'the page');
      await button(page, 'Select').click();
      await drag(page, [[0, 4]]);
      await button(page, 'Duplicate').waitFor();
      await page.getByText('All settings').click();
      await page.getByRole('spinbutton', { name: 'Seed' }).waitFor();
      await assertNoFindings(page, 'the inspector');

      const dialogs = {
        Share: () => button(page, 'Share').click(),
        Scenes: () =>
          button(page, 'Gallery')
            .click()
            .then(() => page.locator('.scene-card').first().waitFor()),
        Help: () => chooseFromMenu(page, 'Help'),
        'New room': () => chooseFromMenu(page, 'New room'),
      };
      for (const [name, open] of Object.entries(dialogs)) {
        await open();
        assert.equal(await page.evaluate(() => document.getAnimations().length), 0, 'motion is reduced');
        await assertNoFindings(page, name);
        await page.keyboard.press('Escape');
      }
    });
  }

  it('has no finding in the selection’s bar and the Repeat form', async () => {
    const balls = [-2, 2].map((x) => ({ kind: 'ball', at: [x, 4] }));
    const page = await site.visit(await site.roomWith(balls), { ...PHONE, reducedMotion: 'reduce' });
    await page.evaluate(axe.source);
    await page.keyboard.press('Control+a');
    await assertNoFindings(page, 'the bar');
    await button(page, 'Repeat').tap();
    await assertNoFindings(page, 'the form');
  });

  it('reaches every control by Tab, with a visible focus', async () => {
    const page = await site.visit(await site.roomWith());
    const controls = await page
      .locator('button, input, select, summary, canvas')
      .filter({ visible: true })
      .count();
    for (let i = 0; i < controls; i++) {
      await page.keyboard.press('Tab');
      const outline = await page.evaluate(() => {
        document.activeElement.dataset.reached = 'yes';
        return getComputedStyle(document.activeElement).outlineStyle;
      });
      assert.equal(outline, 'solid');
    }
    assert.equal(await page.locator('[data-reached]').count(), controls);
  });

  it('orders the stress colours by lightness, also for those who confuse red and green', () => {
    for (const { stress } of Object.values(THEMES)) {
      for (const [vision, weights] of Object.entries(LIGHTNESS)) {
        const lightness = stress.map((hex) =>
          Buffer.from(hex.slice(1), 'hex').reduce(
            (sum, value, i) => sum + weights[i] * (value / 255) ** 2.2,
            0,
          ),
        );
        lightness
          .slice(1)
          .forEach((value, i) => assert.ok(value < 0.85 * lightness[i], `${stress[i]} with ${vision}`));
      }
    }
  });
});
