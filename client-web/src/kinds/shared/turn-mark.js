/** On a smaller disc the mark would be a smudge. */
export const MIN_TURN_MARK_PX = 3;

/**
 * Adds two opposite quarters of a disc to the path, which show it turning.
 * @param {CanvasRenderingContext2D} ctx @param {number} x @param {number} y @param {number} radius In pixels.
 * @param {number} radians
 */
export function addQuarters(ctx, x, y, radius, radians) {
  for (const start of [-radians, Math.PI - radians]) {
    ctx.moveTo(x, y);
    ctx.arc(x, y, radius, start - Math.PI / 2, start);
  }
}
