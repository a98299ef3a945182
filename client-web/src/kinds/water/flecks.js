import { TICKS_PER_SECOND } from '../../core/world.js';
import { cornerOf, DRY, isWet, SIDE, tileAt } from './tiles.js';

/** @import { Bounds } from '../../core/types.js' */
/** @import { Pool } from './motion.js' */
/** @import { Tiles } from './tiles.js' */

/** A fleck for so many square pixels of water, up to a number that paints quickly. */
const PIXELS_A_FLECK = 900;
const MOST_FLECKS = 300;
const LIFE_SECONDS = 1.2;
/** A fleck is as long as its way in this time. */
const BLUR_SECONDS = 0.06;
const LONGEST_PX = 26;
/** In spacings a second: flecks begin to show at the first speed, and are clearest from the second. */
const [FAINTEST, CLEAREST] = [2.5, 30];
const ALPHA = 0.65;

/** Between those of the four nearest tiles that have water. @param {Tiles} tiles @param {number} x @param {number} y */
function velocityAt(tiles, x, y) {
  const [left, bottom] = [x - SIDE / 2, y - SIDE / 2];
  const [across, up] = [(left / SIDE) % 1, (bottom / SIDE) % 1];
  let [vx, vy, weights] = [0, 0, 1e-9];
  for (let i = 0; i < 4; i++) {
    const tile = tileAt(tiles, left + SIDE * (i & 1), bottom + SIDE * (i >> 1));
    const weight = tile === DRY ? 0 : (i & 1 ? across : 1 - across) * (i >> 1 ? up : 1 - up);
    vx += tile.vx * weight;
    vy += tile.vy * weight;
    weights += weight;
  }
  return [vx / weights, vy / weights];
}

/** Specks of light that one pool's flow carries. They go by the world's clock, and so stand still while it does. */
export class Flecks {
  /** In the grid, with the share of its life that is over. @type {{x: number, y: number, spent: number}[]} */
  #flecks = [];
  #tick = 0;

  /** @param {Pool} pool @param {number} tick @param {Bounds} view In the grid. @param {number} spacingPx */
  move({ tiles }, tick, view, spacingPx) {
    const seconds = Math.abs(tick - this.#tick) / TICKS_PER_SECOND;
    this.#tick = tick;
    const corners = [...tiles.keys()]
      .map(cornerOf)
      .filter(([x, y]) => x > view[0] - SIDE && y > view[1] - SIDE && x < view[2] && y < view[3]);
    const count = Math.min(MOST_FLECKS, (corners.length * (SIDE * spacingPx) ** 2) / PIXELS_A_FLECK);
    const flecks = (this.#flecks = this.#flecks.slice(0, count));
    while (flecks.length + 1 <= count) flecks.push({ x: -1, y: -1, spent: Math.random() });
    for (const fleck of flecks) {
      const [vx, vy] = velocityAt(tiles, fleck.x, fleck.y);
      fleck.spent += seconds / LIFE_SECONDS;
      if (fleck.spent < 1 && fleck.x >= 0) {
        fleck.x += vx * seconds;
        fleck.y += vy * seconds;
        continue;
      }
      const [x, y] = corners[Math.floor(Math.random() * corners.length)];
      Object.assign(fleck, {
        x: x + SIDE * Math.random(),
        y: y + SIDE * Math.random(),
        spent: fleck.spent % 1,
      });
    }
  }

  /** In the context's stroke style. @param {CanvasRenderingContext2D} ctx @param {Pool} pool @param {readonly number[]} origin The grid's, in pixels. @param {number} spacingPx */
  draw(ctx, { tiles }, [originX, originY], spacingPx) {
    for (const { x, y, spent } of this.#flecks) {
      const [vx, vy] = velocityAt(tiles, x, y);
      const speed = Math.hypot(vx, vy);
      if (speed <= FAINTEST) continue;
      const seconds = Math.min(BLUR_SECONDS, LONGEST_PX / spacingPx / speed);
      const [tailX, tailY] = [x - vx * seconds, y - vy * seconds];
      if (!isWet(tiles, x, y) || !isWet(tiles, tailX, tailY)) continue;
      const clarity = Math.sqrt(Math.min(1, (speed - FAINTEST) / CLEAREST));
      ctx.globalAlpha = ALPHA * clarity * Math.sin(Math.PI * spent);
      ctx.beginPath();
      ctx.moveTo(originX + x * spacingPx, originY - y * spacingPx);
      ctx.lineTo(originX + tailX * spacingPx, originY - tailY * spacingPx);
      ctx.stroke();
    }
  }
}
