import { clamp } from './geometry.js';

/** @import { Vec } from '../render/camera.js' */
/** @import { Hands } from './hands.js' */
/** @import { Workbench } from './workbench.js' */

/** Feeds the canvas's mouse, pen and touch events to the tools. @param {Workbench} bench @param {Hands} hands */
export function listenToPointers(bench, hands) {
  const { canvas } = bench.renderer;
  /** @param {MouseEvent} event @returns {Vec} */
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const move = (/** @type {PointerEvent} */ event) =>
    hands.move(event.pointerId, pixelOf(event), event.pointerType === 'touch', event);

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button > 2) return;
    // Capture keeps the events coming from outside the window. A scripted event has no pointer to capture.
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    hands.down(event.pointerId, pixelOf(event), event.pointerType === 'touch', event);
  });
  canvas.addEventListener('pointermove', (event) => {
    // The button was let go where the page could not see it.
    if (event.buttons === 0 && event.isTrusted) hands.cancel(event.pointerId);
    move(event);
  });
  addEventListener('pointerup', (event) => {
    if (!hands.isDown(event.pointerId)) return;
    move(event);
    hands.up(event.pointerId);
  });
  addEventListener('pointercancel', (event) => hands.cancel(event.pointerId));
  canvas.addEventListener('lostpointercapture', (event) => hands.cancel(event.pointerId));
  canvas.addEventListener('pointerleave', () => hands.leave());
  addEventListener('blur', () => hands.cancelAll());
  document.addEventListener('visibilitychange', () => hands.cancelAll());

  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  // Chromium takes a quick stroke for a fling, and would spend the next tap on stopping it.
  canvas.addEventListener('touchmove', (event) => event.preventDefault(), { passive: false });
  // The middle button pans, and must not start the browser's own scrolling.
  canvas.addEventListener('mousedown', (event) => event.button === 1 && event.preventDefault());
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A touchpad's pinch arrives as small steps with Ctrl held.
      bench.camera.zoomAt(
        pixelOf(event),
        Math.exp(clamp(-pixels * (event.ctrlKey ? 0.01 : 0.0015), -0.5, 0.5)),
      );
    },
    { passive: false },
  );
}
