import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { button, PHONE, useBrowser } from './support/visits.mjs';

const site = useBrowser();

describe('deleting a room', () => {
  it('asks the host first, tells everyone, and leaves the list of rooms', async () => {
    const room = site.server.room();
    const { host_key } = await room.call('room.create', { access: 'watch' });
    const host = await site.visit(`${room.url}#key=${host_key}`, PHONE);
    const guest = await site.visit(room.url);
    await button(guest, 'Share').click();
    assert.equal(await button(guest, 'Delete this room').count(), 0);

    await site.server.room(room.name, { client: 'a-pupil-with-a-copy' }).call('copy.create');
    await button(host, 'Share').tap();
    await button(host, 'Delete this room').tap();
    await host.getByText('The copies of it stay with their makers (1 in all)').waitFor();
    await button(host, 'Cancel').tap();
    assert.equal((await room.call('room.get')).has_host, true);
    await button(host, 'Delete this room').tap();
    await button(host, 'Delete').click();

    for (const page of [host, guest]) await page.getByText('This room was deleted').waitFor();
    const { has_host, people } = await room.call('room.get');
    assert.deepEqual([has_host, people], [false, []]);
    assert.ok(!(await host.evaluate(() => JSON.stringify(localStorage))).includes(host_key));
  });
});
