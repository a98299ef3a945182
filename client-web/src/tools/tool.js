/** @import { Paint } from '../canvas/paint.js' */
/** @import { Vec2 } from '../core/types.js' */
/** @import { Colors } from '../kinds/kind.js' */
/** @import { App } from './app.js' */

/**
 * A mouse, a finger, a pen or the keyboard's crosshair.
 * @typedef {object} Pointer
 * @property {Vec2} pixel On the canvas.
 * @property {Vec2} at In the world.
 * @property {Vec2} free The same, before it snapped.
 * @property {'grid' | 'point'} [snap] What it snapped to.
 * @property {boolean} [shift] Shift was down at the press.
 * @property {boolean} touch
 */

/**
 * One press, from down to up. Exactly one of `end` and `cancel` closes it.
 * @typedef {object} Gesture
 * @property {(pointer: Pointer) => void} [move]
 * @property {(pointer: Pointer, dragged: boolean) => void} [end] `dragged` is false for a click.
 * @property {() => void} [cancel] Takes back what it has done.
 * @property {(paint: Paint, pointer: Pointer, dragged: boolean) => void} [draw]
 * @property {boolean} [onPoint] It is on a point, so a finger that comes later need not make a pinch of it.
 * @property {boolean} [edits] It will edit, though its tool is also for those who may not.
 */

/**
 * A choice that goes with a tool. The tool reads `value`.
 * @typedef {{label: string, value: string, choices: (string | [value: string, text: string])[]}} Option
 */

/** @typedef {{name: string, label: string, hint: string}} Family Tools that share a button, and show theirs once it is pressed. */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} label
 * @property {string} hint
 * @property {string} [readingHint] Takes its place for those who may not edit.
 * @property {string} icon An SVG path on a 24 by 24 grid.
 * @property {Colors} [color] Its icon's.
 * @property {string} [key]
 * @property {string} [cursor] A crosshair if left out.
 * @property {boolean} [forViewers] It is of use to those who may not edit.
 * @property {boolean} [needsSchemas] Choosing it loads `app.schemas`.
 * @property {boolean | 'onto'} [snaps] Its pointer snaps while Snap is on; with `onto`, never off what it is over.
 * @property {Option | Option[]} [option]
 * @property {Family} [family]
 * @property {(app: App, pointer: Pointer) => Gesture} begin
 * @property {(app: App, paint: Paint, pointer: Pointer) => void} [hover]
 * @property {(paint: Paint) => void} [drawUnfinished] What several presses are making.
 * @property {() => boolean} [forget] Gives that up, and tells if there was any.
 */

export {};
