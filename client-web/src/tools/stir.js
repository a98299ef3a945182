import { markReach } from '../canvas/primitives.js';

/** @import { LocalGrab } from '../state/local-grab.js' */
/** @import { App } from './app.js' */
/** @import { Gesture, Pointer } from './tool.js' */

/** Wider than a fingertip, so that it shows round one. */
const HAND_PX = 22;

/** A hand in a liquid, which holds no point. @param {App} app @param {number} id @param {Pointer} start @returns {Gesture} */
export function beginStir(app, id, start) {
  /** @type {LocalGrab | undefined} */
  let hand;
  return {
    move({ at }) {
      if (!hand) {
        hand = app.session.grab({ id, point: 0, stirs: true }, start.at);
        app.attempt(hand.ready);
      }
      hand.move(at);
    },
    end: () => hand?.release([0, 0]),
    cancel: () => hand?.release([0, 0]),
    draw: ({ ctx, theme }, { pixel }, dragged) => dragged && markReach(ctx, pixel, HAND_PX, theme.ink),
  };
}
