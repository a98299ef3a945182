// The keys that this browser keeps, by a room's path. `keys:PATH` is a RoomRecord. Version 1.0 also wrote
// `key:PATH`, a key of unknown type, and spelled PATH as the address bar did.
import { browserStorage, roomUrl, tabStorage } from './visitor.js';

/** @typedef {'admin' | 'host' | 'edit' | 'view'} KeyType */
/** @typedef {{ [Type in KeyType as `${Type}_key`]?: string }} Keys */

/**
 * Of a copy in which this browser's user works. `listed`: the browser made it, and the lesson lists it.
 * `work`: the saves of kept work that its user knows of.
 * @typedef {{ lesson: string, name: string, listed?: boolean, work?: string[], deleted?: boolean }} CopyRecord
 */

/**
 * `hosts`: this browser was a host at its last visit. `unsaved`: its user has yet to save the host link.
 * `told`: the dead key of which its user knows. `previous`: a host key that may still be needed.
 * @typedef {Keys & { hosts?: boolean, unsaved?: boolean, told?: string, previous?: string, copy?: CopyRecord }} RoomRecord
 */

/** From the best down. @type {KeyType[]} */
export const KEY_TYPES = ['admin', 'host', 'edit', 'view'];

/** The server takes a room's name in any letter case. @param {string} path */
export const foldPath = (path) => path.replace(/[^/]+\/$/, (name) => name.toLowerCase());

/** @param {string} [room] */
export const pathOf = (room) => foldPath(roomUrl(room).pathname);

export const here = pathOf();

/** @param {typeof browserStorage} storage @param {string} prefix @returns {[path: string, value: any][]} */
function entries(storage, prefix) {
  const names = storage.names().filter((name) => name.startsWith(prefix));
  return names.map((name) => [foldPath(name.slice(prefix.length)), storage.get(name)]);
}

/** @returns {RoomRecord} */
export const recall = (path = here) => browserStorage.get(`keys:${path}`) ?? {};

/** @param {RoomRecord} changes @returns {boolean} Whether it will outlive a reload. */
export const remember = (changes, path = here) =>
  browserStorage.set(`keys:${path}`, { ...recall(path), ...changes });

/**
 * Keeps the keys that this person has just made. If the server could not store them, a crash would bring the old
 * ones back, so the old host key is kept too.
 * @param {Keys & { warning?: string }} keys
 */
export function rememberNewKeys({ host_key, edit_key, view_key, warning }, path = here) {
  const previous = warning && recall(path).host_key;
  return remember({ host_key, edit_key, view_key, previous, hosts: true, unsaved: true }, path);
}

/** Of a deleted room it keeps only which lesson it was a copy of, which is where to get another. */
export function forgetRoom(path = here) {
  const { copy } = recall(path);
  browserStorage.set(`keys:${path}`, { copy: copy && { ...copy, deleted: true } });
}

/** Every key that is stored for this room, whether it works or not. @returns {string[]} */
export function storedKeys() {
  const valuesIn = (/** @type {typeof browserStorage} */ storage, /** @type {string} */ prefix) =>
    entries(storage, prefix).flatMap(([path, value]) => (path === here ? [value] : []));
  const records = [recall(), ...valuesIn(browserStorage, 'keys:')];
  return [
    ...records.flatMap((record) => KEY_TYPES.map((type) => record?.[`${type}_key`])),
    recall().previous,
    ...valuesIn(tabStorage, 'key:'),
    ...valuesIn(browserStorage, 'key:'),
  ].filter((key) => key && typeof key === 'string');
}

/** The names of the rooms on this server whose records pass a test. @param {(record: RoomRecord) => unknown} test */
function roomsWhere(test) {
  const folder = new URL('..', roomUrl()).pathname;
  const paths = entries(browserStorage, 'keys:')
    .filter(([path, record]) => path.startsWith(folder) && test({ ...record, ...recall(path) }))
    .map(([path]) => path.slice(folder.length, -1));
  return [...new Set(paths)].sort();
}

export const hostedRooms = () => roomsWhere((record) => record.hosts ?? record.host_key);

/** @param {string} lesson */
export const rememberedCopies = (lesson) =>
  roomsWhere(({ copy }) => copy?.lesson === lesson && !copy.deleted).map((room) => ({
    .../** @type {CopyRecord} */ (recall(pathOf(room)).copy),
    room,
  }));
