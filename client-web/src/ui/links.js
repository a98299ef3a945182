// The links to this room that a person can hand out, and what each gives.
import { roomKeys } from './room-keys.js';
import { roomUrl, visitor } from './visitor.js';

/** @import { RoomStatus } from '../state/types.js' */

/** @typedef {{ name: string, gives: string, key?: string, route?: string }} Link */

export const VIEW_LINK = 'View link';
export const HOST_LINK = 'Host link';
export const CLASS_LINK = 'Class link';

const WITHOUT_KEY = {
  open: 'Anyone with this link can edit.',
  watch: 'Anyone with this link can look, but not edit.',
  private: 'This link lets nobody in: the room is private. Ask a host for a link that does.',
};
const VIEW = 'Anyone with this link can look, but not edit.';
const VIEW_WHILE_OPEN =
  'While the room is open, anyone can edit, with this link too. Set the access to Watch or Private, and it only lets people look.';
const EDIT_WHILE_OPEN = 'Anyone with this link can edit, also once the room is no longer open.';
const GROUP = 'Anyone with this link works in this copy too, and the class link then brings them back to it.';
const CLASS = 'Each pupil or group gets a copy of this room’s start, and comes back to it by the same link.';
const CLASS_WITHOUT_HOST = `${CLASS} This room has no host, so nobody sees the copies: for that, make a new room or fork this one.`;
const HOST =
  'Keep this link to yourself. Anyone with it becomes a host, who can remove people, replace the keys and shut you out.';

/** @param {string} hostname */
export const isLoopback = (hostname) =>
  /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);

/** @param {RoomStatus} status */
export const mayHandOut = ({ copy, you, has_host: hasHost }) => !copy && (you.role === 'host' || !hasHost);

/** @param {RoomStatus} status @returns {Link} */
export function classLink({ access, has_host: hasHost }) {
  const key = access === 'private' ? (roomKeys.working.view ?? roomKeys.spare.view_key) : undefined;
  return { name: CLASS_LINK, gives: hasHost ? CLASS : CLASS_WITHOUT_HOST, key, route: 'copy' };
}

/** The one that gives least comes first, and none gives more than this person has. @param {RoomStatus} status */
export function linksFor({ access, you, copy }) {
  const { working } = roomKeys;
  const open = access === 'open';
  const isHost = you.role === 'host';
  const spare = isHost ? roomKeys.spare : {};
  const view = (isHost || !open) && (working.view ?? spare.view_key);
  const edit = (isHost || (!open && you.role === 'edit')) && (working.edit ?? spare.edit_key);
  /** @type {Link[]} */
  const links = [];
  if (open || (!view && (access === 'watch' || !edit)))
    links.push({ name: access === 'watch' ? VIEW_LINK : 'Room link', gives: WITHOUT_KEY[access] });
  if (view) links.push({ name: VIEW_LINK, gives: open ? VIEW_WHILE_OPEN : VIEW, key: view });
  const editing = copy ? GROUP : open ? EDIT_WHILE_OPEN : WITHOUT_KEY.open;
  // In a copy, the link that a pupil looks for is the group's.
  if (edit) links[copy && !isHost ? 'unshift' : 'push']({ name: 'Edit link', gives: editing, key: edit });
  if (isHost && working.host) links.push({ name: HOST_LINK, gives: HOST, key: working.host });
  return links;
}

/** The addresses at which other devices reach the server. @param {RoomStatus} status */
export const networkUrls = ({ urls }) => urls.filter((url) => !isLoopback(new URL(url).hostname));

/** What stands in for `localhost` in a link, if anything is known. @param {RoomStatus} status @returns {string} */
export const networkAddress = (status) => networkUrls(status)[0] ?? visitor.preference('address') ?? '';

/** This room as others reach it. @param {string} address What the user typed, or a base URL. @param {string} room */
function roomAt(address, room) {
  try {
    const hasScheme = address.includes('://');
    const base = new URL(hasScheme ? address : `${location.protocol}//${address}`);
    if (!hasScheme) base.port ||= location.port;
    return new URL(`${base.pathname.replace(/\/$/, '')}/r/${room}/`, base).href;
  } catch {
    return roomUrl(room).href;
  }
}

/** @param {RoomStatus} status @param {string | undefined} key */
export function linkText(status, key, address = networkAddress(status), route = '') {
  const elsewhere = isLoopback(location.hostname) && address.trim();
  const base = (elsewhere ? roomAt(elsewhere, status.room) : roomUrl(status.room).href) + route;
  return key ? `${base}#key=${encodeURIComponent(key)}` : base;
}
