// A class as its pupils and its teacher meet it.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { startNginx } from '../cluster/nginx.mjs';
import { until } from '../support/client.mjs';
import { startServer } from '../support/server.mjs';
import { button, chooseFromMenu, downloaded, PHONE, useBrowser } from './support/visits.mjs';

const BALL = { kind: 'ball', at: [0, 4.5], radius: 2, color: '#ff0000', name: '=Red' };

const link = (page, name) => page.getByRole('link', { name, exact: true });
const text = (page, words) => page.getByText(words).waitFor();
const entered = (page) => page.waitForFunction(() => globalThis.sim?.tick >= 0);
const roomOf = (page) => new URL(page.url()).pathname.split('/').at(-2);
const shownLink = (page) => page.getByRole('textbox', { name: 'Link' }).inputValue();

/** Whether the middle of a copy's thumbnail is the ball's red. */
const showsBall = (page, name) =>
  link(page, name)
    .locator('canvas')
    .evaluate((canvas) => {
      const probe = new OffscreenCanvas(1, 1).getContext('2d');
      probe.drawImage(canvas, -Math.floor(canvas.width / 2), -Math.floor(canvas.height / 2));
      const [red, green] = probe.getImageData(0, 0, 1, 1).data;
      return red > 200 && green < 100;
    });

describe('a class', () => {
  const site = useBrowser();
  const open = (url, options) => site.visit(url, { wait: false, ...options });

  async function makeLesson(access = 'watch') {
    const { name } = site.server.room();
    const keys = await site.server.room(name).call('room.create', { access });
    const lesson = site.server.room(name, { key: keys.host_key, client: `teacher-${name}` });
    const scene = { format: 'weft-scene', version: 1, name: 'Falling', objects: [BALL] };
    await lesson.call('scene.load', {
      scene: { ...scene, plots: [[{ quantity: 'y', id: 1 }]] },
      paused: true,
    });
    const copies = async () => (await lesson.call('room.copies')).copies;
    const copyFor = async (pupil) => {
      const client = encodeURIComponent(`token-${pupil}`);
      const { room } = await site.server.room(name, { client }).call('copy.create', { name: pupil });
      return site.server.room(room, { client });
    };
    const [entry, overview] = [`${lesson.url}copy`, `${lesson.url}class#key=${keys.host_key}`];
    return Object.assign(lesson, { keys, copies, copyFor, entry, overview });
  }

  async function join(page, name, press = 'click', label = 'Start my copy') {
    await page.getByLabel('Your name').fill(name);
    await button(page, label)[press]();
    await entered(page);
    return roomOf(page);
  }

  it('makes a copy at a press alone, leads back to it, and offers another when it is deleted', async () => {
    const lesson = await makeLesson();
    const page = await open(lesson.entry, PHONE);
    await page.getByRole('heading', { name: 'Falling' }).waitFor();
    assert.deepEqual(await lesson.copies(), []);
    const room = await join(page, '<b>North', 'tap');
    await text(page, `<b>North’s copy of ${lesson.name}`);

    for (const url of [lesson.entry, `${site.server.room(room).url}copy`]) {
      await page.goto(url);
      await entered(page);
      assert.equal(roomOf(page), room);
    }
    assert.deepEqual(await lesson.copies(), [{ room, name: '<b>North', people: 1 }]);

    await lesson.call('copies.delete');
    await link(page, 'Get a new copy').tap();
    assert.notEqual(await join(page, '', 'tap'), room);
  });

  it('lists the copies of a shared computer, and makes one for a double press', async () => {
    const lesson = await makeLesson();
    const page = await open(lesson.entry);
    const first = await join(page, 'North');
    await link(page, 'Start another copy').click();
    await join(page, 'South', 'dblclick', 'Start another copy');
    assert.deepEqual(
      (await lesson.copies()).map(({ name }) => name),
      ['North', 'South'],
    );
    await page.goto(lesson.entry);
    await link(page, 'South').waitFor();
    await link(page, 'North').click();
    await entered(page);
    assert.equal(roomOf(page), first);
  });

  it('brings a group mate back too, and shows classmates once they are shared', async () => {
    const lesson = await makeLesson();
    const other = await lesson.copyFor('South');
    const maker = await open(lesson.entry);
    const room = await join(maker, 'Group 1');
    await button(maker, 'Share').click();
    const mate = await site.visit(await shownLink(maker), PHONE);
    await mate.goto(lesson.entry);
    await entered(mate);
    assert.equal(roomOf(mate), room);

    await lesson.call('copies.set', { shared: true });
    await button(mate, 'Class').tap();
    await link(mate, 'South').tap();
    await text(mate, 'View only');
    assert.equal(roomOf(mate), other.name);
    await link(mate, 'My copy').tap();
    await text(mate, 'Group 1’s copy');
  });

  it('needs the key of a private lesson once, also under a proxy’s path', async (t) => {
    const nginx = await startNginx([site.server.port]);
    t.after(() => nginx.stop());
    const lesson = await makeLesson('private');
    const base = `${nginx.url}/physics/r/${lesson.name}/`;
    const teacher = await site.visit(`${base}#key=${lesson.keys.host_key}`);
    await button(teacher, 'Share').click();
    await button(teacher, 'Class link').click();
    await until(async () => (await shownLink(teacher)).endsWith(`/copy#key=${lesson.keys.view_key}`));

    const page = await open(`${base}copy`);
    await text(page, 'This lesson is private');
    await page.goto(`${base}copy#key=${lesson.keys.view_key}`);
    const room = await join(page, 'North');
    await lesson.call('room.replace_keys');
    await page.goto(`${base}copy`);
    await entered(page);
    assert.equal(page.url(), `${nginx.url}/physics/r/${room}/`);
  });

  it('copies a room that has no host, and remembers that copy in the browser', async () => {
    const lesson = await site.roomWith([BALL]);
    const page = await open(`${lesson.url}copy`);
    const room = await join(page, 'North');
    await page.goto(`${lesson.url}copy`);
    await entered(page);
    assert.equal(roomOf(page), room);
    await page.evaluate(() => void sim.call('room.delete').catch(() => {}));
    await link(page, 'Get a new copy').click();
    await button(page, 'Start my copy').waitFor();
  });

  it('says why a restricted server, or one that is away, gives no copy', async () => {
    const server = await startServer({ args: ['--restrict-rooms', '--admin-key', 'a-long-admin-key'] });
    const page = await open(`${server.url}/r/main/copy`);
    await button(page, 'Start my copy').click();
    await text(page, 'Only its admin can make rooms on this server');
    await server.stop();
    await button(page, 'Start my copy').click();
    await text(page, 'The server cannot be reached');
    assert.match(page.errors.splice(0).join(), /ERR_CONNECTION_REFUSED/);
  });

  it('warns a teacher of what pupils would not get, and of an open lesson', async () => {
    const lesson = await makeLesson('open');
    await lesson.call('spawn', { ...BALL, at: [5, 4] });
    const page = await site.visit(`${lesson.url}#key=${lesson.keys.host_key}`);
    await button(page, 'Share').click();
    await button(page, 'Class link').click();
    for (const remedy of ['Make it the start', 'Let them only look']) {
      await button(page, remedy).click();
      await button(page, remedy).waitFor({ state: 'hidden' });
    }
    assert.equal((await lesson.call('room.get')).access, 'watch');
    assert.equal((await (await lesson.copyFor('North')).call('world.get')).objects.length, 2);
  });

  it('shows each copy live, lets the teacher in and out, and streams nothing while hidden', async () => {
    const lesson = await makeLesson();
    const page = await site.visit(`${lesson.url}#key=${lesson.keys.host_key}`);
    await chooseFromMenu(page, 'Class');
    await text(page, 'No copies yet');
    const copy = await lesson.copyFor('North');
    await until(() => showsBall(page, 'North'));
    await copy.call('object.remove', { id: 1 });
    await until(async () => !(await showsBall(page, 'North')));
    await site.visit(
      `${copy.url}#key=${(await site.server.room(copy.name, { key: lesson.keys.host_key }).call('room.get_keys')).edit_key}`,
    );
    await text(page, '1 here');

    await link(page, 'North').click();
    await entered(page);
    assert.equal((await page.evaluate(() => sim.call('room.get'))).you.role, 'host');
    await chooseFromMenu(page, 'Your rooms');
    assert.deepEqual(await page.locator('.rooms a').allTextContents(), [lesson.name]);
    await button(page, 'Close').click();
    await link(page, 'Back to the class').click();
    await text(page, '1 here');

    const hostsIn = async () => (await copy.call('room.get')).people.filter(({ role }) => role === 'host');
    await until(async () => (await hostsIn()).length === 1);
    await page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true });
      document.dispatchEvent(new Event('visibilitychange'));
    });
    await until(async () => (await hostsIn()).length === 0);
  });

  it('sends the lesson to some, and tells their pupils where their work is, then or later', async () => {
    const lesson = await makeLesson();
    const untouched = await lesson.copyFor('South');
    const pupil = await open(lesson.entry);
    await join(pupil, 'North');
    const work = () => pupil.evaluate(() => sim.call('spawn', { kind: 'ball', at: [5, 5], radius: 0.2 }));
    await work();
    await lesson.call('object.remove', { id: 1 });

    const page = await open(lesson.overview, PHONE);
    await page.getByRole('checkbox', { name: 'Select North' }).tap();
    await button(page, 'Send the lesson to 1').tap();
    await button(page.getByRole('dialog'), 'Make it the start').tap();
    await button(page.getByRole('dialog'), 'Make it the start').waitFor({ state: 'hidden' });
    await button(page, 'Send').tap();
    await text(page, 'Sent to 1 copy');
    await text(pupil, 'Your work is kept in the Gallery as “My work 1”');
    await pupil.waitForFunction(() => sim.points.length === 0);
    assert.equal((await untouched.call('world.get')).objects.length, 1);
    await button(pupil, 'Open my work').click();
    await pupil.waitForFunction(() => sim.points.length === 2);

    await pupil.goto('about:blank');
    await lesson.call('copies.send');
    await pupil.goto(lesson.entry);
    await text(pupil, '“My work 2”');
  });

  it('downloads all plots as one table, gives a link for another device, and deletes', async () => {
    const lesson = await makeLesson();
    const [north] = [await lesson.copyFor('+Öst, A'), await lesson.copyFor('South')];
    const { series } = await north.call('world.step', { ticks: 3, record: [{ quantity: 'y', id: 1 }] });
    const page = await open(lesson.overview);
    await link(page, 'South').waitFor();

    const { name, bytes } = await downloaded(page, () => button(page, 'Download all plots').click());
    assert.equal(name, `${lesson.name}-plots.csv`);
    const [heading, ...rows] = `${bytes}`.trimEnd().split('\r\n');
    assert.equal(heading, '\ufeffcopy,room,run,series,object,id,quantity,unit,tick,time,value');
    const [, start, value] = /(.*),(.*)/.exec(rows.at(-1));
    assert.match(start, new RegExp(`^"'\\+Öst, A",${north.name},1,[^,=]*.*,'=Red,1,y,m,3,0.050000$`));
    assert.ok(Math.abs(value - series.rows.at(-1).at(-1)) < 1e-6, value);
    await text(page, 'Nothing plotted yet: South');

    await button(page, 'More for South').click();
    await button(page, 'Link for another device').click();
    const south = await site.visit(await shownLink(page));
    await text(south, 'South’s copy');
    await button(page, 'Close').click();

    await page.getByRole('checkbox', { name: 'Pupils see each other’s copies' }).click();
    await until(async () => (await lesson.call('room.copies')).shared);
    await button(page, 'More for South').click();
    await button(page, 'Delete this copy').click();
    await button(page, 'Delete').click();
    await text(south, 'Your copy was deleted');
    await link(page, 'South').waitFor({ state: 'detached' });
    await button(page, 'Delete all').click();
    await button(page, 'Cancel').click();
    assert.equal((await lesson.copies()).length, 1);
    await button(page, 'Delete all').click();
    await button(page, 'Delete').click();
    await text(page, 'No copies yet');
  });

  it('says when a lesson is full, and connects only the thumbnails on the screen', async () => {
    const lesson = await makeLesson();
    const copies = [];
    for (let i = 1; i <= 200; i++) copies.push(await lesson.copyFor(`Pupil ${i}`));
    const page = await open(lesson.entry, PHONE);
    await button(page, 'Start my copy').tap();
    await text(page, 'This lesson has 200 copies');

    const sockets = new Set();
    page.on('websocket', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
    const isConnected = (copy) => [...sockets].some((socket) => socket.url().includes(copy.name));
    await page.goto(lesson.overview);
    await until(() => showsBall(page, 'Pupil 1'));
    assert.ok(sockets.size < 12, `${sockets.size}`);
    await link(page, 'Pupil 200').scrollIntoViewIfNeeded();
    await until(() => showsBall(page, 'Pupil 200'));
    await until(() => !isConnected(copies[0]) && isConnected(copies.at(-1)));
  });

  it('keeps the overview from pupils', async () => {
    const lesson = await makeLesson();
    await text(await open(`${lesson.url}class`), 'Only the lesson’s host can see its class');
  });
});
