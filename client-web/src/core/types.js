// What the stream decodes to. Lengths are metres and y is up. A list of positions is flat: x0, y0, x1, y1...
//
// Arrays of motion are reused from frame to frame and may be longer than they need be, so go by the counts.
// All else is replaced when it changes and never altered, so what is derived from it can be cached by identity.

/** @import { MotionLists } from '../kinds/index.js' */

/** @typedef {[number, number]} Vec2 */
/** @typedef {readonly number[]} Bounds xmin, ymin, xmax, ymax */

/**
 * What every object has. Its kind's file adds the rest.
 * @typedef {object} WorldObject
 * @property {number} id
 * @property {string} kind
 * @property {string} color A CSS colour, or '' for the kind's own.
 */

/** @typedef {Record<string, any>} Fields An object as commands take and give it. */

/**
 * An object that is made of points. Indices of points are the body's own, as in commands.
 * @typedef {object} Body
 * @property {number} id
 * @property {string} kind
 * @property {string} color
 * @property {number} first Point i is at `positions[2 * (first + i)]`.
 * @property {number} count
 * @property {number} step What its positions are rounded to.
 * @property {number} radius Each point's, and so half the body's thickness.
 * @property {number} columns The points in a row, if they make a grid; else 0.
 * @property {Uint32Array} outline The points round its area, counter-clockwise; empty if it encloses none.
 * @property {Uint32Array[]} pieces The outline of each part that is still joined. A whole body has `outline` alone.
 * @property {Uint32Array} links Pairs of points, the lower first, in no promised order. Torn links stay.
 * @property {Float32Array} rest Each link's rest length.
 * @property {Uint8Array} intact 1 or 0 for each link.
 * @property {Uint8Array} cuts Where a blade went through each link, from 1 at its first point to 255; else 0.
 * @property {Uint32Array} pins The pinned points, in rising order.
 * @property {Set<number>} erased Points that keep their places in `positions`, but are gone from the world.
 */

/**
 * `offset` is a place in the frame of what turns. Without it, a rigid body's point 0 is its centre of mass.
 * @typedef {{ id: number, point: number, offset?: Vec2 }} PointRef
 */

/** @typedef {{ step: number, radians: number }} PoseGrid What a place and an angle are rounded to. */

/**
 * A rigid body, a ball that rolls or a shape that moves.
 * @typedef {object} PoseTraits
 * @property {PoseGrid} grid
 * @property {number} slot Its x, y and angle start at `poses[3 * slot]`. A ball's place is in `positions` instead.
 * @property {Vec2} [centre] A rigid body's centre of mass, in its own frame.
 * @property {PointRef[]} [rigidPins]
 */

/** @typedef {WorldObject & PoseTraits} Posed */

/**
 * Particles, oldest first.
 * @typedef {object} ParticleArrays
 * @property {number} count
 * @property {Float64Array} positions
 * @property {Float64Array} previous Where each was one frame earlier; a newborn's is its position.
 * @property {Float32Array} ages Seconds since birth, where the stream tells them.
 * @property {Float32Array} spent The share of its life that is over, 0 to 1.
 */

/**
 * What a link or a joint carries, in newtons and to within 7%.
 * @typedef {object} Load
 * @property {number} force Positive in tension.
 * @property {number} limit What would break it; Infinity if nothing would.
 */

/** @typedef {{ person: number, x: number, y: number }} Cursor */
/** @typedef {PointRef & { grab: number, person: number }} Grab */
/** @typedef {{ bounds: Bounds, step: number, up: 'y' | 'z', ground: boolean }} Space */

/**
 * @typedef {object} SnapshotBase
 * @property {number} tick
 * @property {number} epoch
 * @property {number} time The server's clock, in milliseconds from some start.
 * @property {boolean} keyframe
 * @property {boolean} paused
 * @property {boolean} resting No frame is due until something changes.
 * @property {boolean} moved False if this frame repeats the last one's tick and motion.
 * @property {number} stepMs The server's time for one tick.
 * @property {Space} space
 * @property {Map<number, WorldObject>} objects Every object, in id order.
 * @property {Body[]} bodies In id order.
 * @property {number} pointCount
 * @property {number} linkCount Intact links, those between objects among them.
 * @property {number} particleCount
 * @property {Float64Array} positions The points of all bodies.
 * @property {Float64Array} previous Where they were one frame earlier.
 * @property {Posed[]} posed In id order.
 * @property {Float64Array} poses Their centres, and their angles in radians, which go on counting past a turn.
 * @property {Float64Array} previousPoses
 * @property {Map<number, number[]>} readings By id, four numbers whose meaning the object's kind knows.
 * @property {Map<number, Load>} loads By id. One that carries nothing and cannot break has none.
 * @property {Cursor[]} cursors
 * @property {Grab[]} grabs
 * @property {number[]} tears The positions of the links that tore or broke in this frame.
 */

/** @typedef {SnapshotBase & MotionLists} Snapshot The world at one moment. */

export {};
