/** The id of the lesson's one object, a falling ball whose height is plotted. */
export const PLOTTED = 1;

/**
 * A paused lesson, hosted by the token `teacher`. `site` is anything with a server's `room`, which is asked
 * anew for each caller.
 */
export async function makeLesson(site, { name, access = 'watch' } = {}) {
  const host = site.room(name, { client: 'teacher' });
  const keys = await host.call('room.create', { access });
  await host.call('scene.load', { name: 'empty', paused: true });
  await host.call('world.set', { damping: 1 });
  await host.call('spawn', { kind: 'ball', id: PLOTTED, name: 'Stone', at: [0, 8], radius: 0.1 });
  await host.call('scene.set', { plots: [[{ quantity: 'y', id: PLOTTED }]] });
  await host.call('scene.set_start');
  const as = (client) => site.room(host.name, { client });
  return {
    name: host.name,
    host,
    keys,
    as,
    /** That token's copy, as it sees it, with the copy's `edit_key`. */
    async copyFor(client, params) {
      const { room, edit_key } = await as(client).call('copy.create', params);
      return Object.assign(site.room(room, { client }), { edit_key });
    },
    listed: async () => (await as('teacher').call('room.copies')).copies.map(({ room }) => room),
  };
}
