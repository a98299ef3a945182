// A torn link's two parts are drawn on from its ends, each in a direction that is guessed from its own side.
import { clamp } from '../../core/geometry.js';

/** Between these distances from the guess, in rest lengths, the other end stops counting as where it was cut. */
const [IN_PLACE, PARTED] = [0.2, 0.5];

/**
 * How far to trust the way to a torn link's other end over the guess, from 0 to 1. Until the two sides have parted that
 * way is exact, so both parts end where the blade went, however the material was bent.
 * @param {number} dx @param {number} dy From the guess to the other end. @param {number} rest
 */
export function trustInOtherEnd(dx, dy, rest) {
  return clamp((PARTED - Math.sqrt(dx * dx + dy * dy) / rest) / (PARTED - IN_PLACE), 0, 1) || 0;
}
