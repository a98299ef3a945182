import { fitCamera } from './stage.js';

/** `window.sim`, by which a test or the console probes the page. @param {import('../tools/workbench.js').Workbench} bench */
export function createSim(bench) {
  const { session, camera, renderer } = bench;
  return {
    get points() {
      return session.points();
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
      fitCamera(bench);
      const { left, top } = renderer.canvas.getBoundingClientRect();
      const [x, y] = camera.toScreen(at);
      return [left + x, top + y];
    },
  };
}
