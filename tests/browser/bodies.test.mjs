import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { until } from '../support/client.mjs';
import {
  assertAt,
  button,
  chooseTool,
  colorAt,
  drag,
  drawn,
  isNear,
  isPainted,
  newest,
  PHONE,
  toScreen,
  touchScreen,
  untilField,
  untilPainted,
  useBrowser,
} from './support/visits.mjs';

const WEIGHTLESS = { gravity_enabled: false, damping: 1 };
const PLANK = { kind: 'body', at: [0, 5], size: [4, 1] };
const square = (half) => [
  [-half, -half],
  [half, -half],
  [half, half],
  [-half, half],
];

async function choose(page, family, tool) {
  await button(page, family).click();
  await button(page, tool).click();
}

async function step(page, ticks) {
  await page.evaluate((ticks) => sim.step(ticks), ticks);
  await drawn(page);
}

describe('bodies', () => {
  const site = useBrowser();

  it('are sliced by a hand that takes many moves to get through, and one undo mends them', async () => {
    const room = await site.roomWith([PLANK, { ...PLANK, at: [0, 4] }], WEIGHTLESS);
    const page = await site.visit(room);
    const ids = async () => (await room.call('world.get')).objects.map(({ id }) => id);
    await button(page, 'Slice').click();
    await drag(
      page,
      Array.from({ length: 31 }, (_, i) => [1, 6 - i / 10]),
    );
    await until(async () => (await ids()).length === 4);
    const masses = await Promise.all(
      (await ids()).map(async (id) => Math.round((await room.call('object.get', { id })).mass)),
    );
    assert.deepEqual(
      masses.sort((a, b) => a - b),
      [5, 5, 15, 15],
    );
    await page.keyboard.press('Control+z');
    await until(async () => String(await ids()) === '1,2');
  });

  it('are drawn filled where they are, with their holes and parts, and as they have turned', async () => {
    const parts = [
      { shape: 'disc', radius: 0.5, at: [-1, 0] },
      { shape: 'capsule', size: [0.4, 2], at: [1, 0] },
    ];
    const room = await site.roomWith(
      [
        { ...PLANK, angular_velocity: 90 },
        { kind: 'body', at: [-5, 2], shape: 'polygon', points: square(1), holes: [square(0.5)] },
        { kind: 'body', at: [5, 2], shape: 'compound', parts },
        { kind: 'box', at: [4, 7], size: [1, 1], velocity: [2, 0] },
      ],
      WEIGHTLESS,
    );
    const page = await site.visit(room);
    const painted = (places) => Promise.all(places.map((at) => isPainted(page, at)));
    assert.deepEqual(
      await painted([
        [-5, 2],
        [-5.75, 2],
        [5, 2],
        [4.2, 2.1],
        [6, 2.9],
      ]),
      [false, true, false, true, true],
    );
    const moving = [
      [1.8, 5],
      [0, 6.8],
      [4, 7],
      [6, 7],
    ];
    assert.deepEqual(await painted(moving), [true, false, true, false]);
    await step(page, 60);
    await untilPainted(page, moving[3]);
    assert.deepEqual(await painted(moving), [false, true, false, true]);
    assert.deepEqual(await page.evaluate(() => sim.points), []);
    assertAt((await page.evaluate(() => sim.poses))[0].angle, 90, 0.1);
  });

  it('are all drawn in a crowd', async () => {
    const places = Array.from({ length: 600 }, (_, i) => [(i % 40) * 0.35 - 7, 1 + Math.floor(i / 40) * 0.4]);
    const objects = places.map((at, i) => ({
      kind: 'body',
      at,
      ...(i % 2 ? { size: [0.2, 0.2] } : { shape: 'disc', radius: 0.1 }),
    }));
    const page = await site.visit(await site.roomWith(objects));
    for (const i of [0, 1, 2, 3, 4, 333, 598, 599])
      assert.ok(await isPainted(page, [places[i][0] - 0.04, places[i][1] + 0.04]), `body ${i}`);
    assert.ok(!(await isPainted(page, [-6.825, 1.2])));
  });

  it('show a disc, a rolling ball and a circle turning', async () => {
    const turning = { radius: 1, angular_velocity: 90 };
    const objects = [
      { kind: 'body', shape: 'disc', at: [-4, 5], ...turning },
      { kind: 'ball', rolls: true, at: [0, 5], ...turning },
      { kind: 'circle', at: [4, 5], ...turning },
    ];
    const page = await site.visit(await site.roomWith(objects, WEIGHTLESS));
    const colors = () => Promise.all(objects.map(({ at: [x, y] }) => colorAt(page, [x + 0.4, y + 0.4])));
    const before = await colors();
    await step(page, 60);
    await until(async () => (await colors()).every((color, i) => !isNear(color, before[i], 10)));
  });

  it('are made by each tool, and the Ball tool’s ball rolls', async () => {
    const room = await site.roomWith();
    const page = await site.visit(room);
    const cases = [
      [
        'Block',
        [
          [-7, 8],
          [-5, 7],
        ],
        'box',
        { at: [-6, 7.5], size: [2, 1] },
      ],
      [
        'Disc',
        [
          [-3, 7],
          [-2, 7],
        ],
        'disc',
        { at: [-3, 7], radius: 1 },
      ],
      [
        'Capsule',
        [
          [0, 6],
          [2, 8],
        ],
        'capsule',
        { at: [1, 7], angle: 45 },
      ],
    ];
    for (const [i, [tool, path, shape, fields]] of cases.entries()) {
      await choose(page, 'Body', tool);
      await drag(page, path);
      const made = await newest(room, i + 1);
      assert.deepEqual([made.kind, made.shape], ['body', shape]);
      for (const [name, value] of Object.entries(fields)) assertAt(made[name], value);
    }
    await chooseTool(page, 'Ball');
    await drag(page, [[5, 5]]);
    assert.equal((await newest(room, 4)).rolls, true);
    await chooseTool(page, 'Rope');
    assert.ok(await button(page, 'Capsule').isHidden());
  });

  it('are drawn as a polygon by corners, or freehand past the start', async () => {
    const room = await site.roomWith();
    const page = await site.visit(room);
    await choose(page, 'Body', 'Polygon');
    await drag(page, [[5, 8]]);
    await page.keyboard.press('Escape');
    for (const at of [
      [-6, 2],
      [-3, 2],
      [-4.5, 3],
      [-4, 5],
      [-6, 2],
    ])
      await drag(page, [at]);
    const { points, at } = await newest(room, 1);
    assertAt(
      points.map(([x, y]) => [x + at[0], y + at[1]]),
      [-6, 2, -3, 2, -4.5, 3, -4, 5],
    );

    await drag(page, [
      [0, 2],
      [4, 2],
      [4, 5],
      [1, 5],
      [1, 1],
    ]);
    assertAt((await newest(room, 2)).mass, 5 * 9, 1);
    await drag(page, [
      [0, 7],
      [4, 7],
    ]);
    await page.getByText('That outline has no inside').waitFor();
  });

  it('are grabbed, pinned, linked and traced at any place on them', async () => {
    const room = await site.roomWith([PLANK]);
    const page = await site.visit(room);
    await drag(
      page,
      [
        [1.5, 5.3],
        [1.5, 6.3],
      ],
      { hold: true },
    );
    await until(async () => (await room.call('object.get', { id: 1 })).now.at[1] > 5.1);
    await untilPainted(page, [-1.8, 6.2]);
    await page.keyboard.press('Escape');
    await page.mouse.up();
    await until(async () => isNear((await room.call('object.get', { id: 1 })).now.at, [0, 5]));
    for (const x of [-1.8, 1.8]) await untilPainted(page, [x, 4.55]);
    await drawn(page);

    const unpinned = String(await colorAt(page, [-1.5, 5.2]));
    await drag(page, [[-1.5, 5.2]], { key: 'Alt' });
    await untilField(room, 1, 'pins', [-1.5, 0.2]);
    await page.mouse.move(5, 300);
    await drawn(page);
    await until(async () => String(await colorAt(page, [-1.5, 5.2])) !== unpinned, 'the pin to be drawn');
    await drag(page, [[-1.45, 5.25]], { key: 'Alt' });
    await until(async () => (await room.call('object.get', { id: 1 })).pins.length === 0);

    await chooseTool(page, 'Link');
    await drag(page, [
      [1.7, 4.7],
      [3, 8],
    ]);
    assertAt((await newest(room, 3)).a.offset, [1.7, -0.3]);
    await chooseTool(page, 'Plot');
    await drag(page, [[0.7, 5]]);
    await page.locator('figure', { hasText: 'Body 1 x' }).waitFor();
  });

  it('leave a path at the place that was traced', async () => {
    const page = await site.visit(
      await site.roomWith([{ ...PLANK, size: [6, 0.3], angular_velocity: 90 }], WEIGHTLESS),
    );
    await chooseTool(page, 'Trace');
    await drag(page, [[2.5, 5]]);
    for (let i = 0; i < 12; i++) await step(page, 5);
    const across = [-0.02, -0.01, 0, 0.01, 0.02].map((off) =>
      [0, 5].map((middle) => middle + (2.5 + off) * Math.SQRT1_2),
    );
    assert.ok((await Promise.all(across.map((at) => isPainted(page, at)))).includes(true));
  });

  it('are moved, resized, turned, duplicated and erased', async () => {
    const room = await site.roomWith([{ ...PLANK, size: [2, 1] }]);
    const page = await site.visit(room);
    await button(page, 'Select').click();
    await drag(page, [
      [0.7, 5.2],
      [-3.3, 4.2],
    ]);
    await untilField(room, 1, 'at', [-4, 4]);
    await untilPainted(page, [-4.5, 4.2]);
    await drag(page, [
      [-3, 4.5],
      [-2, 4.5],
    ]);
    await untilField(room, 1, 'size', [3, 1]);
    await untilPainted(page, [-2.5, 4.2]);
    await drag(page, [
      [-5, 3.5],
      [-6, 3.5],
    ]);
    await untilField(room, 1, 'at', [-4, 4]);
    await untilPainted(page, [-5.5, 4.2]);
    const [x, y] = await toScreen(page, [-4, 4.5]);
    await page.mouse.move(x, y - 28);
    await page.mouse.down();
    await page.mouse.move(...(await toScreen(page, [-7, 4])), { steps: 3 });
    await page.mouse.up();
    await untilField(room, 1, 'angle', 90);
    await untilPainted(page, [-4.2, 5.5]);
    await button(page, 'Duplicate').click();
    assertAt((await newest(room, 2)).now.angle, 90, 0.2);
    await button(page, 'Erase').click();
    await drag(page, [[-4.2, 4.8]]);
    assert.equal((await newest(room, 1)).id, 2);
  });

  it('show their fields and state in the inspector', async () => {
    const room = await site.roomWith([{ kind: 'body', at: [0, 5], shape: 'polygon', points: square(1) }]);
    const page = await site.visit(room);
    await drag(page, [[0.5, 5.5]]);
    const type = async (role, name, text) => {
      await page.getByRole(role, { name, exact: true }).fill(text);
      await page.keyboard.press('Enter');
    };
    await type('textbox', 'Layers', '2, 5');
    await untilField(room, 1, 'layers', [2, 5]);
    await type('spinbutton', 'Angle', '30');
    await untilField(room, 1, 'angle', 30);
    await type('spinbutton', 'Density', '2');
    await untilField(room, 1, 'mass', 8);
    await type('textbox', 'Layers', '17');
    await page.locator('#inspector .error', { hasText: '16' }).waitFor();
    const text = await page.locator('#inspector').textContent();
    assert.ok(!/Radius|Size|object Object/.test(text), text);
    await button(page, 'Plot angle').click();
    await page.locator('figure', { hasText: '°' }).waitFor();
  });
});

describe('joints and forces', () => {
  const site = useBrowser();
  const wheel = (at, radius = 0.5) => ({ kind: 'body', shape: 'disc', at, radius });

  it('are made by each tool', async () => {
    const room = await site.roomWith([
      PLANK,
      wheel([1.5, 4.5]),
      wheel([-5, 2]),
      wheel([-3.5, 2], 1),
      { kind: 'body', at: [5, 2] },
      { kind: 'ball', at: [7, 2] },
    ]);
    const page = await site.visit(room);
    let count = 6;
    const make = async (tool, path, more = 1) => {
      await choose(page, 'Joint', tool);
      await drag(page, path);
      const made = await newest(room, (count += more));
      await drawn(page);
      return made;
    };

    const hinge = await make('Hinge', [[-1.5, 5.2]]);
    assert.deepEqual([hinge.type, hinge.a.id, hinge.b ?? null], ['hinge', 1, null]);
    assertAt(hinge.at, [-1.5, 5.2]);
    const motor = await make('Motor', [[1.6, 4.65]]);
    assert.deepEqual([motor.a.id, motor.b, motor.at, motor.motor_speed], [2, 1, [1.5, 4.5], -180]);
    assert.ok(motor.motor_max > 0);
    const gear = await make(
      'Gear',
      [
        [-5.3, 2],
        [-3, 2],
      ],
      3,
    );
    assert.deepEqual([gear.type, gear.ratio], ['gear', 2]);
    const pulley = await make('Pulley', [
      [5, 2.4],
      [7, 2],
    ]);
    assertAt(pulley.over, [5, 4.4, 7, 4.4]);
    assertAt(
      (
        await make('Slider', [
          [5.3, 1.7],
          [5.35, 3],
        ])
      ).axis,
      [0, 1],
    );
    assert.equal((await make('Weld', [[0.5, 5.3]])).type, 'weld');
    const thruster = await make('Thruster', [
      [-0.7, 5],
      [-0.7, 6],
    ]);
    assert.deepEqual([thruster.local, Number(thruster.fx), Number(thruster.fy)], [true, 0, 36]);
    await untilPainted(page, [-0.7, 5.8]);

    await choose(page, 'Joint', 'Hinge');
    await drag(page, [[-6, 7]]);
    await page.getByText('Press on something that moves').waitFor();
  });

  it('are drawn until they break', async () => {
    const room = await site.roomWith([
      { kind: 'body', at: [0, 5], size: [0.5, 0.5], mass: 10 },
      { kind: 'joint', type: 'hinge', a: 1, at: [0, 7], break_force: 20 },
    ]);
    const page = await site.visit(room);
    assert.ok(await isPainted(page, [0, 7]));
    await step(page, 30);
    await until(async () => !(await isPainted(page, [0, 7])) && !(await isPainted(page, [0, 7 - 1.2])));
  });

  it('are picked over their bodies, and edited in the inspector', async () => {
    const room = await site.roomWith([PLANK, { kind: 'joint', type: 'hinge', a: 1, at: [1, 5] }]);
    const page = await site.visit(room);
    await drag(page, [[1, 5]]);
    const type = async (name, text) => {
      await page.getByLabel(name, { exact: true }).fill(text);
      await page.keyboard.press('Enter');
    };
    const untilIs = (name, value) =>
      until(
        async () =>
          JSON.stringify((await room.call('object.get', { id: 2 }))[name]) === JSON.stringify(value),
        name,
      );
    await type('Limits low', '-30');
    await type('Limits high', '45');
    await untilIs('limits', [-30, 45]);
    await type('Motor speed', '90');
    await untilIs('motor_speed', 90);
    await type('Motor speed', '90 sin(t)');
    await untilIs('motor_speed', '90 sin(t)');
    await type('Keys forward', 'g');
    await button(page, 'Hold G').waitFor();
    await type('Keys forward', '');
    await button(page, 'Hold G').waitFor({ state: 'hidden' });
    assert.doesNotMatch(await page.locator('#inspector').textContent(), /Ratio|Axis|Pose|object Object/);
  });

  const driven = (keys) => [
    wheel([0, 5]),
    { kind: 'joint', type: 'hinge', a: 1, motor_speed: 90, motor_max: 100, keys },
  ];
  const untilHeld = (room, keys) =>
    until(
      async () => `${(await room.call('keyboard.set', { keys: [] })).held}` === `${keys}`,
      `keys ${keys}`,
    );

  it('take their keys before the shortcuts do, and only while they exist', async () => {
    const room = await site.roomWith(driven({ forward: 'ArrowRight', back: 'b' }));
    const page = await site.visit(room);
    await page.keyboard.down('ArrowRight');
    await untilHeld(room, ['arrowright']);
    assert.equal((await room.call('world.get')).tick, 0);
    await step(page, 30);
    assertAt((await room.call('object.get', { id: 1 })).now.angular_velocity, 90, 2);
    await page.keyboard.up('ArrowRight');
    await page.keyboard.down('b');
    await untilHeld(room, ['b']);
    assert.equal(await button(page, 'Body').getAttribute('aria-pressed'), 'false');
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    await untilHeld(room, []);
    await page.keyboard.up('b');

    await room.call('object.remove', { id: 2 });
    await button(page, 'Hold B').waitFor({ state: 'hidden' });
    await page.keyboard.press('b');
    assert.equal(await button(page, 'Ball').getAttribute('aria-pressed'), 'true');
  });

  it('are built and driven by touch on a phone', async () => {
    const room = await site.roomWith();
    const page = await site.visit(room, PHONE);
    const { touch, swipe } = await touchScreen(page);
    await button(page, 'Body').tap();
    await button(page, 'Polygon').tap();
    for (const at of [
      [-6, 3],
      [-2, 3],
      [-4, 6],
      [-6, 3],
    ])
      await swipe(at);
    assert.equal((await newest(room, 1)).points.length, 3);
    await button(page, 'Disc').tap();
    await swipe([3, 5], [4, 5], [5, 5]);
    await newest(room, 2);
    await drawn(page);

    await button(page, 'Joint').tap();
    const outside = await page.evaluate(
      () =>
        [...document.querySelectorAll('#members button')].filter(
          (each) => each.getBoundingClientRect().right > 360,
        ).length,
    );
    assert.equal(outside, 0);
    await button(page, 'Motor').tap();
    await page.getByLabel('Runs').selectOption('With A and D');
    await swipe([3.3, 5.2]);
    assert.deepEqual((await newest(room, 3)).keys, { forward: 'd', back: 'a' });
    const { x, y, width, height } = await button(page, 'Hold D').boundingBox();
    await touch('touchStart', [x + width / 2, y + height / 2]);
    await untilHeld(room, ['d']);
    await touch('touchEnd');
    await untilHeld(room, []);
  });
});
