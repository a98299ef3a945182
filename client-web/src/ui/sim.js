import { listPoses } from '../wire/snapshot.js';
import { fitCamera } from './viewport.js';

/** @import { App } from '../tools/app.js' */

/** `window.sim`, by which a test or the console probes the page. @param {App} app */
export function createSim(app) {
  const { session, camera, renderer } = app;
  return {
    get points() {
      return session.points();
    },
    get poses() {
      return session.latest ? listPoses(session.latest) : [];
    },
    /** -1 until the first snapshot. */
    get tick() {
      return session.latest?.tick ?? -1;
    },
    step: (ticks = 1) => session.step(ticks),
    call: (/** @type {string} */ method, /** @type {object} */ params) => session.call(method, params),
    /** @param {[number, number]} at */
    toScreen(at) {
      // The layout may have changed since the last frame.
      fitCamera(app);
      const { left, top } = renderer.canvas.getBoundingClientRect();
      const [x, y] = camera.toScreen(at);
      return [left + x, top + y];
    },
  };
}
