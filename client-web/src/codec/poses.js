// The parts of descriptions that tell of poses, and of places on what has one.

/** @import { PointRef, PoseGrid, Space, Vec2 } from '../core/types.js' */
/** @import { Reader } from './reader.js' */

/** @param {Reader} reader @param {Space} space @returns {PoseGrid} */
export const readGrid = (reader, space) => ({
  step: space.step / 2 ** reader.u8(),
  radians: (2 * Math.PI) / 2 ** reader.u8(),
});

/** The end of a ball's or a shape's description, which has a grid only if it needs one. @param {Reader} reader @param {Space} space */
export function readLastGrid(reader, space) {
  const grid = reader.done ? undefined : readGrid(reader, space);
  return grid && grid.radians < 2 * Math.PI ? { grid, slot: 0 } : {};
}

/** @param {Reader} reader @returns {Vec2} */
export const readPlace = (reader) => [reader.f32(), reader.f32()];

/** What a `PointRef` gains. @param {Reader} reader @returns {{offset?: Vec2}} */
export const readOffset = (reader) => (reader.flag() ? { offset: reader.vec2() } : {});

/** @param {Reader} reader @returns {PointRef} */
export const readAnchor = (reader) => ({
  id: reader.varint(),
  point: reader.varint(),
  ...readOffset(reader),
});
