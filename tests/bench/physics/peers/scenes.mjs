// The cloth, the rope and the measures that all peers share. physics_bench.cpp builds the same ones for Weft.
export const GRAVITY = 9.81;
/** Weft's default damping, as a rate a second. */
export const DAMPING = -60 * Math.log(0.995);

export const CLOTH = { side: 100, spacing: 0.1, substeps: 8, ticks: 1200 };
export const ROPE = { links: 100, spacing: 0.05, mass: 1, load: 100, ticks: 300 };

export function clothGrid() {
  const { side, spacing } = CLOTH;
  const points = [];
  const links = [];
  for (let i = 0; i < side * side; i++) {
    points.push({ x: spacing * (i % side), y: -spacing * Math.floor(i / side), pinned: i < side });
    if ((i % side) + 1 < side) links.push([i, i + 1]);
    if (i + side < side * side) links.push([i, i + side]);
  }
  return { points, links };
}

export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export function msOf(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The mean and the worst time of `tick`. `after` follows each, and is not timed. */
export function timeTicks(ticks, tick, after = () => {}) {
  const times = Array.from({ length: ticks }, () => {
    const ms = msOf(tick);
    after();
    return ms;
  });
  return { ms: mean(times), worstMs: Math.max(...times) };
}

/** Times a cloth whose points `places()` gives. It still bobs at the end, so its stretch is that of 4 s. */
export function hang(tick, places) {
  const { links } = clothGrid();
  const samples = [];
  let ticks = 0;
  const times = timeTicks(CLOTH.ticks, tick, () => {
    if (++ticks <= CLOTH.ticks - 240 || ticks % 10 !== 0) return;
    const at = places();
    samples.push(links.map(([a, b]) => Math.max(0, apart(at[a], at[b]) / CLOTH.spacing - 1)));
  });
  const stretches = samples.flat();
  const maxStretch = stretches.reduce((most, value) => Math.max(most, value));
  return { ...times, meanStretch: mean(stretches), maxStretch };
}

/** Swings a rope whose points `places()` gives. */
export function swing(tick, places) {
  let longest = 0;
  const times = timeTicks(ROPE.ticks, tick, () => {
    const at = places();
    longest = Math.max(
      longest,
      at.slice(1).reduce((sum, place, i) => sum + apart(place, at[i]), 0),
    );
  });
  return { ...times, maxStretch: longest / (ROPE.links * ROPE.spacing) - 1 };
}
