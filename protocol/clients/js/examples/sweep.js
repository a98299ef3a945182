// A parameter sweep: a pendulum's period against its length, beside the textbook's 2π √(L / g).
// Usage: node sweep.js ROOM_URL [KEY]. It replaces the room's world.
import { Room } from 'weft-client';

const GRAVITY = 9.81;
const LENGTHS = [0.5, 1, 2, 3, 4, 6];
/** In radians. At this swing the period is 0.016% longer than the formula's. */
const SWING = 0.05;
const TOLERANCE = 0.005;

/** @param {Room} room @param {number} length */
async function measurePeriod(room, length) {
  const [, , , , { series }] = await room.batch([
    ['scene.load', { scene: { settings: { gravity: GRAVITY, damping: 1, sleep: false } }, paused: true }],
    ['spawn', { kind: 'ball', id: 1, at: [0, 8], radius: 0.05, pinned: true }],
    [
      'spawn',
      { kind: 'ball', id: 2, at: [length * Math.sin(SWING), 8 - length * Math.cos(SWING)], radius: 0.1 },
    ],
    ['spawn', { kind: 'link', a: { id: 1 }, b: { id: 2 } }],
    ['world.step', { ticks: 900, record: [{ quantity: 'x', id: 2 }] }],
  ]);
  const rows = /** @type {number[][]} */ (series?.rows);
  const crossings = rows.slice(1).flatMap(([, time, x], i) => {
    const [, timeBefore, xBefore] = rows[i];
    return xBefore > 0 && x <= 0 ? [timeBefore + ((time - timeBefore) * xBefore) / (xBefore - x)] : [];
  });
  return (crossings[crossings.length - 1] - crossings[0]) / (crossings.length - 1);
}

const [url = 'http://127.0.0.1:8080/r/sweep/', key] = process.argv.slice(2);
const room = new Room(url, key);
try {
  console.log('length (m)  period (s)  formula (s)');
  for (const length of LENGTHS) {
    const period = await measurePeriod(room, length);
    const formula = 2 * Math.PI * Math.sqrt(length / GRAVITY);
    console.log(
      length.toFixed(1).padStart(10),
      period.toFixed(4).padStart(11),
      formula.toFixed(4).padStart(12),
    );
    if (!(Math.abs(period / formula - 1) <= TOLERANCE)) process.exitCode = 1;
  }
} finally {
  room.close();
}
