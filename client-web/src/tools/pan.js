import { between, distance, minus } from '../core/geometry.js';

/** @import { Vec2 } from '../core/types.js' */
/** @import { App } from './app.js' */
/** @import { Gesture, Pointer, Tool } from './tool.js' */

/** While the camera follows something, two fingers pan once they have gone this much farther together than apart. */
const PAN_WHILE_FOLLOWING_PX = 24;

/** Drags the view, or turns it while it orbits. @param {App} app @param {Pointer} start @returns {Gesture} */
export function beginPan({ camera, renderer }, start, orbits = renderer.display.camera === 'orbit') {
  let last = start.pixel;
  return {
    move({ pixel }) {
      if (orbits) renderer.space.orbitBy(...minus(pixel, last));
      else camera.panBy(...minus(pixel, last));
      last = pixel;
    },
  };
}

/** The middle button's. @type {Pick<Tool, 'begin' | 'forViewers'>} */
export const pan = { forViewers: true, begin: (app, pointer) => beginPan(app, pointer, false) };

/** A gesture for each of two fingers, which zoom and pan together. @param {App} app @param {[Vec2, Vec2]} fingers @returns {Gesture[]} */
export function beginPinch({ camera, renderer }, fingers) {
  const [firstMiddle, firstSpread] = [between(...fingers, 0.5), distance(...fingers)];
  return fingers.map((_, finger) => ({
    move({ pixel }) {
      const [middle, spread] = [between(...fingers, 0.5), distance(...fingers)];
      fingers[finger] = pixel;
      camera.zoomAt(middle, Math.max(1, distance(...fingers)) / Math.max(1, spread));
      const panned = distance(middle, firstMiddle) - Math.abs(spread - firstSpread);
      if (renderer.display.follow === null || panned > PAN_WHILE_FOLLOWING_PX)
        camera.panBy(...minus(between(...fingers, 0.5), middle));
    },
  }));
}
