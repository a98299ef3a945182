import { markPoint } from '../canvas/primitives.js';
import { distance } from '../core/geometry.js';
import { positionOf } from '../core/world.js';
import { slice, tear } from './cut.js';
import { grab } from './grab.js';
import { beginPinch, pan } from './pan.js';
import { pin } from './pin.js';
import { drawSelection } from './reshape.js';
import { select } from './select.js';
import { markSnap, snappedFor } from './snap.js';

/** @import { Paint } from '../canvas/paint.js' */
/** @import { Vec2 } from '../core/types.js' */
/** @import { App } from './app.js' */
/** @import { Gesture, Pointer, Tool } from './tool.js' */

/** @typedef {{button: number, shiftKey: boolean, altKey: boolean, ctrlKey: boolean, timeStamp: number}} Modifiers */
/** @typedef {{gesture: Gesture, tool: Pick<Tool, 'snaps' | 'forViewers'>, start: Pointer, last: Pointer, dragged: boolean, startMs: number, pinches?: boolean}} Press */

/** Two fingers that land within this time are one movement. */
const PINCH_MS = 200;
/** A press that moves no farther is a click. A finger rolls as it lands. */
export const DRAG_PX = { mouse: 3, touch: 8 };

/** Turns the presses of any number of pointers into the tools' gestures. */
export class PointerRouter {
  #app;
  /** @type {Map<number, Press>} */
  #presses = new Map();
  /** @type {{pixel: Vec2, tool: Pick<Tool, 'hover' | 'snaps'>} | null} */
  #hovering = null;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.on('tool', (tool) => this.#hovering && (this.#hovering.tool = tool));
    app.on('rights', () => app.canEdit || this.#cancelEdits());
  }

  get busy() {
    return this.#presses.size > 0;
  }

  /** @param {number} id */
  isDown(id) {
    return this.#presses.has(id);
  }

  /** @param {number} id @param {Vec2} pixel @param {boolean} touch @param {Modifiers} [modifiers] */
  down(id, pixel, touch, modifiers) {
    this.cancel(id);
    const tool = this.#toolFor(modifiers);
    const start = { ...this.#pointerAt(pixel, touch, tool), shift: modifiers?.shiftKey };
    // The event's own time, since a busy page hears of two fingers late and far apart.
    const startMs = modifiers?.timeStamp ?? performance.now();
    const other = this.#pinchPartner(start, startMs);
    /** @type {Gesture} */
    let gesture;
    if (other) {
      other.gesture.cancel?.();
      Object.assign(other, { pinches: true, tool: {} });
      [other.gesture, gesture] = beginPinch(this.#app, [other.last.pixel, pixel]);
    } else if (touch && [...this.#presses.values()].some(({ pinches }) => pinches)) {
      // A third finger that brushes the screen in a pinch.
      gesture = {};
    } else {
      gesture = tool.begin(this.#app, start);
    }
    this.#presses.set(id, {
      gesture,
      tool: other ? {} : tool,
      start,
      last: start,
      dragged: false,
      startMs,
      pinches: Boolean(other),
    });
    this.#showAt(start.at);
  }

  /** @param {number} id @param {Vec2} pixel @param {boolean} touch @param {Modifiers} [modifiers] */
  move(id, pixel, touch, modifiers) {
    const press = this.#presses.get(id);
    const pointer = this.#pointerAt(pixel, touch, press?.tool);
    if (!touch) this.#hovering = { pixel, tool: this.#toolFor(modifiers) };
    this.#showAt(pointer.free);
    if (!press || distance(pixel, press.last.pixel) === 0) return;
    press.last = pointer;
    press.dragged ||= distance(pixel, press.start.pixel) > (touch ? DRAG_PX.touch : DRAG_PX.mouse);
    if (press.dragged) press.gesture.move?.(pointer);
  }

  /** @param {number} id */
  up(id) {
    const press = this.#take(id);
    press?.gesture.end?.(press.last, press.dragged);
  }

  /** @param {number} id */
  cancel(id) {
    this.#take(id)?.gesture.cancel?.();
  }

  cancelAll() {
    for (const id of this.#presses.keys()) this.cancel(id);
  }

  leave() {
    this.#hovering = null;
    if (!this.busy) this.#showAt(null);
  }

  /** Everything that lies over the world: the selection, held points, previews. @param {Paint} paint */
  draw(paint) {
    const app = this.#app;
    drawSelection(app, paint, app.canEdit && (app.tool === grab || app.tool === select));
    drawHeldPoints(app, paint);
    app.tool.drawUnfinished?.(paint);
    for (const { gesture, start, last, dragged } of this.#presses.values()) {
      gesture.draw?.(paint, last, dragged);
      for (const pointer of [start, last]) markSnap(paint, pointer);
    }
    if (this.#hovering && !this.busy) {
      const { pixel, tool } = this.#hovering;
      const pointer = this.#pointerAt(pixel, false, tool);
      tool.hover?.(app, paint, pointer);
      markSnap(paint, pointer);
    }
  }

  #cancelEdits() {
    for (const [id, { tool, gesture, pinches }] of this.#presses) {
      if (gesture.edits || !(tool.forViewers || pinches)) this.cancel(id);
    }
  }

  /** @param {Vec2} pixel @param {boolean} touch @param {Pick<Tool, 'snaps'>} [tool] @returns {Pointer} */
  #pointerAt(pixel, touch, tool = {}) {
    const at = this.#app.camera.toWorld(pixel);
    return snappedFor(this.#app, tool, { pixel, at, free: at, touch });
  }

  /** @param {Modifiers} [modifiers] @returns {Pick<Tool, 'begin' | 'hover' | 'snaps' | 'forViewers'>} */
  #toolFor(modifiers) {
    if (modifiers?.button === 1) return pan;
    if (!this.#app.canEdit) return modifiers?.button === 2 ? pan : this.#app.tool;
    // Ctrl comes first, since a Mac reports Ctrl-click as the right button.
    if (modifiers?.altKey || modifiers?.ctrlKey) return pin;
    if (modifiers?.button === 2) return slice;
    return modifiers?.shiftKey && this.#app.tool !== select ? tear : this.#app.tool;
  }

  /**
   * Two fingers that land together pinch. One that comes later does too, unless the first is on a point and either
   * has dragged it or the second is on a point as well.
   * @param {Pointer} pointer @param {number} nowMs
   */
  #pinchPartner(pointer, nowMs) {
    const [other] = this.#presses.values();
    if (!pointer.touch || this.#presses.size !== 1 || !other.start.touch) return undefined;
    if (!other.gesture.onPoint || nowMs - other.startMs < PINCH_MS) return other;
    return other.dragged || this.#app.pointUnder(pointer) ? undefined : other;
  }

  /** @param {number} id */
  #take(id) {
    const press = this.#presses.get(id);
    if (!press) return undefined;
    this.#presses.delete(id);
    this.#showAt(this.busy || this.#hovering ? press.last.at : null);
    return press;
  }

  /** @param {Vec2 | null} at */
  #showAt(at) {
    this.#app.pressing = this.busy;
    this.#app.hoverPixel = this.#hovering?.pixel;
    this.#app.session.moveCursor(at);
    this.#app.renderer.wake();
  }
}

/** Each in the colour of whoever holds it. @param {App} app @param {Paint} paint */
function drawHeldPoints({ picture, session }, paint) {
  if (!picture || !session.status) return;
  const { you, people } = session.status;
  const mine = session.localGrabs.map(({ id, point, offset }) => ({ id, point, offset, person: you.person }));
  for (const held of [...picture.grabs.filter(({ person }) => person !== you.person), ...mine]) {
    const [body, at] = [picture.objects.get(held.id), positionOf(picture, held)];
    const color = people.find(({ person }) => person === held.person)?.color ?? paint.theme.accent;
    if (at && body) markPoint(paint, { body, at }, color);
  }
}
