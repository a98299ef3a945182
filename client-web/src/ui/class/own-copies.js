// A browser's copies of this lesson: finding them, and making one.
import { FORBIDDEN } from '../../wire/connection.js';
import { callRoom } from '../http.js';
import { forgetRoom, pathOf, recall, remember, rememberedCopies } from '../key-store.js';
import { roomUrl } from '../visitor.js';

/** @import { RoomStatus } from '../../state/types.js' */
/** @import { RpcError } from '../../wire/connection.js' */

/** @typedef {{room: string, name: string, url: string}} OwnCopy */

/** Keeps a copy that this browser made. @param {string} lesson @param {Record<string, string>} copy @returns {OwnCopy} */
function keep(lesson, { room, name, edit_key, host_key }) {
  const path = pathOf(room);
  const copy = { ...recall(path).copy, lesson, name, listed: !host_key };
  const stored = remember({ edit_key, copy, ...(host_key && { host_key }) }, path);
  // Only where nothing can be stored does the key go by the address, which the browser's history keeps.
  return { room, name, url: roomUrl(room).href + (stored ? '' : `#key=${host_key ?? edit_key}`) };
}

/** The name of a deleted copy opens a new room, which has no host. @param {string} room */
async function stillOpens(room) {
  const { host_key, edit_key } = recall(pathOf(room));
  try {
    const { has_host } = await callRoom(room, 'room.get', {}, host_key ?? edit_key);
    if (!has_host) forgetRoom(pathOf(room));
    return has_host;
  } catch (error) {
    if (/** @type {RpcError} */ (error).code === FORBIDDEN) return false;
    throw error;
  }
}

/**
 * Those that the lesson lists as this browser's, and those that only the browser knows: a group mate's, and copies
 * of a lesson that has no host, is closed to it now, or came back from an older backup.
 * @param {string} lesson @param {RoomStatus} [status] The lesson's, if it lets this browser in.
 * @returns {Promise<OwnCopy[]>}
 */
export async function findOwnCopies(lesson, status) {
  /** @type {Record<string, string>[]} */
  const listed = status?.has_host ? (await callRoom(lesson, 'copy.find', {})).copies : [];
  const copies = listed.map((copy) => keep(lesson, copy));
  for (const { room, name } of rememberedCopies(lesson)) {
    if (copies.some((copy) => copy.room === room)) continue;
    if (await stillOpens(room)) copies.push({ room, name, url: roomUrl(room).href });
  }
  return copies;
}

/** @param {string} lesson @param {string} name May be empty. @param {boolean} another */
export async function makeCopy(lesson, name, another) {
  return keep(lesson, await callRoom(lesson, 'copy.create', { name: name || undefined, another }));
}
