// Input in a frame: grabbing alone, and whatever would scroll the surrounding page is left to it.
import { beginGrab, grab } from '../../tools/grab.js';
import { beginPan } from '../../tools/pan.js';
import { PointerRouter } from '../../tools/pointer-router.js';
import { beginStir } from '../../tools/stir.js';
import { step, togglePause } from '../transport.js';
import { part } from '../widgets.js';

/** @import { Vec2 } from '../../core/types.js' */
/** @import { App } from '../../tools/app.js' */
/** @import { Modifiers } from '../../tools/pointer-router.js' */
/** @import { Tool } from '../../tools/tool.js' */

/** About half a fingertip. With the usual reach, a small frame would have no empty space to scroll by. */
const FINGER_REACH_PX = 16;
const NO_KEYS = { shiftKey: false, altKey: false, ctrlKey: false };

/** Grab without its selecting and reshaping. @type {Tool} */
const grabOnly = {
  ...grab,
  begin(app, pointer) {
    const hit = app.canPlay && app.pointUnder(pointer);
    if (hit) return beginGrab(app, hit);
    const liquid = app.canPlay && app.liquidUnder(pointer);
    return liquid ? beginStir(app, liquid.id, pointer) : beginPan(app, pointer);
  },
};

/** Knows no other buttons or modifiers, which would slice, tear and pin, and no finger that has nothing to hold. */
export class GrabRouter extends PointerRouter {
  #app;

  /** @param {App} app */
  constructor(app) {
    super(app);
    this.#app = app;
    app.useTool(grabOnly);
  }

  /** @param {number} id @param {Vec2} pixel @param {boolean} touch @param {Modifiers} [modifiers] */
  down(id, pixel, touch, modifiers) {
    if (modifiers?.button || (touch && !this.busy && !this.#canHold(pixel))) return;
    super.down(id, pixel, touch, modifiers && { ...NO_KEYS, button: 0, timeStamp: modifiers.timeStamp });
  }

  /** @param {number} id @param {Vec2} pixel @param {boolean} touch */
  move(id, pixel, touch) {
    if (!touch || this.isDown(id)) super.move(id, pixel, touch);
  }

  /** @param {Vec2} pixel */
  #canHold(pixel) {
    const app = this.#app;
    const at = app.camera.toWorld(pixel);
    const finger = { pixel, at, free: at, touch: true };
    const id = app.pointUnder(finger, FINGER_REACH_PX)?.ref.id ?? app.liquidUnder(finger)?.id;
    return app.canPlay && id !== undefined && !app.isBarred(id);
  }
}

/** Keeps from the canvas's listeners the events whose default they would prevent. @param {PointerRouter} router */
export function leaveScrollingAlone(router) {
  const viewport = part('viewport');
  const early = { capture: true, passive: false };
  // With Ctrl, which is also how a touchpad's pinch arrives, the wheel still zooms.
  viewport.addEventListener('wheel', (event) => event.ctrlKey || event.stopPropagation(), early);
  viewport.addEventListener('touchmove', (event) => router.busy || event.stopPropagation(), early);
  for (const type of ['contextmenu', 'mousedown'])
    viewport.addEventListener(type, (event) => router.busy || event.stopPropagation(), early);
  // `pointerdown` has come first, so the router has made its choice.
  part('world').addEventListener('touchstart', (event) => router.busy && event.preventDefault(), early);
}

/** The transport's keys, while the world has the focus. @param {App} app */
export function listenToTransportKeys(app) {
  addEventListener('keydown', (event) => {
    const { key, target, repeat, defaultPrevented, ctrlKey, metaKey, altKey } = event;
    if (target !== app.renderer.canvas || !app.canPlay || defaultPrevented || ctrlKey || metaKey || altKey)
      return;
    if (key !== ' ' && key !== 'ArrowRight') return;
    event.preventDefault();
    if (key === 'ArrowRight') step(app);
    else if (!repeat) togglePause(app);
  });
}
