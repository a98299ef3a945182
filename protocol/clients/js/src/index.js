export { positionOf } from '../../../../client-web/src/core/world.js';
export { Decoder, STREAM_VERSION } from '../../../../client-web/src/wire/decoder.js';
export { listPoints, listPoses } from '../../../../client-web/src/wire/snapshot.js';
export * from './errors.js';
export { Room } from './room.js';
