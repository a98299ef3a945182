/** @import { Snapshot } from '../core/types.js' */

/** @typedef {'none' | 'view' | 'edit' | 'host'} Role */
/** @typedef {{ person: number, name: string, color: string, role: Role }} Person */

/**
 * The result of `room.get`, kept current.
 * @typedef {object} RoomStatus
 * @property {string} room
 * @property {Person} you
 * @property {'open' | 'watch' | 'private'} access
 * @property {boolean} has_host
 * @property {Person[]} people
 * @property {boolean} paused
 * @property {number} speed
 * @property {string} scene
 * @property {Record<string, any>} presentation
 * @property {Record<string, any>} settings
 * @property {number[]} [locked] The ids of the locked objects.
 * @property {boolean} slow
 * @property {'ok' | 'down' | 'off'} storage
 * @property {string} halted Why the room paused itself, or else empty.
 * @property {string[]} urls
 * @property {string[]} origins The other sites that may frame and call this server.
 * @property {'all' | 'play'} editing What editors may do: everything, or only play, grab and use the sliders.
 * @property {{lesson: string, name: string}} [copy] Only in a pupil's copy of a lesson.
 * @property {string[]} [origins] The other sites that may frame and call the room.
 */

/**
 * `locked`: the room is private and this person has no key to it. `removed`: the host sent this person away.
 * `reserved`: the room does not exist, and only the admin may make it. `deleted`: its host has deleted it.
 * @typedef {'connecting' | 'online' | 'reconnecting' | 'locked' | 'removed' | 'reserved' | 'deleted'} ConnectionState
 */

/**
 * What to draw now: a snapshot whose positions and cursors lie between two of the server's, and whose `tears`
 * are those since the picture before. It is valid until the next one is asked for.
 * @typedef {Snapshot} Picture
 */

export {};
