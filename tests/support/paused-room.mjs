/** A new room, paused at the start of a scene, with the load's `warnings` and short forms of common calls. */
export async function loadPaused(server, params) {
  const room = server.room();
  room.warnings = (await room.call('scene.load', { ...params, paused: true })).warnings;
  room.step = (ticks) => room.call('world.step', { ticks });
  room.get = (id) => room.call('object.get', { id });
  room.hash = async () => (await room.call('world.get')).hash;
  return room;
}
