import { roomUrl } from '../visitor.js';

/** Where a pupil gets a copy. @param {string} lesson */
export const entryUrl = (lesson) => new URL('copy', roomUrl(lesson)).href;

/** The same, but it also offers a new copy to a browser that has one. @param {string} lesson */
export const anotherCopyUrl = (lesson) => `${entryUrl(lesson)}?another`;

/** @param {string} lesson */
export const overviewUrl = (lesson) => new URL('class', roomUrl(lesson)).href;
