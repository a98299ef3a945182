/** A new room with a built-in scene, running. */
export async function roomWith(server, name, settings) {
  const room = server.room();
  await room.call('scene.load', { name });
  if (settings) await room.call('world.set', settings);
  return room;
}

export const clothInWind = (server) => roomWith(server, 'cloth', { wind_enabled: true });
