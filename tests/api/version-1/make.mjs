// Usage: node tests/api/version-1/make.mjs FOLDER
// How the files beside this one were made. Run it only for a new format, into a new folder: the point of these
// is that an earlier release wrote them. The recording's version was then changed to 1.0.0-pre, so that every
// release takes it for another's.
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { runWeft } from '../../support/command.mjs';
import { scratchFolder, startServer } from '../../support/server.mjs';
import { OBJECTS, SETTINGS } from './content.mjs';

/** Every kind of edit, in so short a time that only the load writes a checkpoint. */
async function play(room) {
  await room.call('scene.load', { name: 'empty', paused: true });
  await room.call('world.set', SETTINGS);
  for (const object of OBJECTS) await room.call('spawn', object);
  await room.call('world.step', { ticks: 10 });
  await room.call('scene.set_start');
  await room.call('scene.save', { name: 'early' });

  await room.call('object.set', { id: 6, angle: 30 });
  await room.call('spawn', { kind: 'ball', id: 99, at: [7, 8] });
  await room.call('object.set', { id: 99, velocity: [1, 0] });
  await room.call('object.remove', { id: 99 });
  await room.call('object.remove', { id: 3 });
  await room.call('undo');
  await room.call('tear', { id: 1, between: [4, 5] });
  const { grab } = await room.call('grab', { id: 1, point: 2 });
  await room.call('drag', { grab, to: [-6.6, 7.8] });
  await room.call('world.step', { ticks: 10 });
  await room.call('release', { grab });
  await room.call('pin', { id: 2, point: 12, pinned: true });
}

const folder = process.argv[2];
const server = await startServer();
const keys = await server.room('checkpointed').call('room.create', { access: 'private' });
const checkpointed = server.room('checkpointed', { key: keys.host_key });
await play(checkpointed);
// The edit after a seek puts the end of all grabs into the recording.
await checkpointed.call('history.seek', { tick: 20 });
await checkpointed.call('world.set', { damping: 0.99 });
const recording = await (await checkpointed.fetch('recording')).arrayBuffer();

const journalled = server.room('journalled');
await play(journalled);
await journalled.call('world.resume');
await journalled.call('world.pause');
await server.stop('SIGKILL');

const copy = scratchFolder();
await runWeft('copy', server.dataDir, copy);
copyFileSync(join(copy, 'weft.db'), join(folder, 'weft.db'));
writeFileSync(join(folder, 'room.weftrec'), Buffer.from(recording));
writeFileSync(join(folder, 'keys.json'), `${JSON.stringify(keys, null, 2)}\n`);
