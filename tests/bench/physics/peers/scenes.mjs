// The cloth, the rope and the measures that all peers share. physics_bench.cpp builds the same ones for Weft.
export const GRAVITY = 9.81;
/** Weft's default damping, as a rate a second. */
export const DAMPING = -60 * Math.log(0.995);

export const TIMED_TICKS = 60;

export const CLOTH = { side: 100, spacing: 0.1, substeps: 8, settleTicks: 1200 };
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

/** Runs `tick` and gives its median processor time; `after` is not timed. */
export function medianMs(ticks, tick, after = () => {}) {
  const times = Array.from({ length: ticks }, () => {
    const start = process.cpuUsage();
    tick();
    const { user, system } = process.cpuUsage(start);
    after();
    return (user + system) / 1000;
  });
  return times.sort((a, b) => a - b)[ticks >> 1];
}

export function settledMs(settleTicks, tick) {
  for (let i = 0; i < settleTicks; i++) tick();
  return medianMs(TIMED_TICKS, tick);
}

export function clothStretch(places, links) {
  const stretches = links.map(([a, b]) => Math.max(0, apart(places[a], places[b]) / CLOTH.spacing - 1));
  return {
    meanStretch: mean(stretches),
    maxStretch: stretches.reduce((most, value) => Math.max(most, value)),
  };
}

/** Swings a rope whose points `places()` gives. */
export function swing(tick, places) {
  let longest = 0;
  const ms = medianMs(ROPE.ticks, tick, () => {
    const at = places();
    longest = Math.max(
      longest,
      at.slice(1).reduce((sum, place, i) => sum + apart(place, at[i]), 0),
    );
  });
  return { ms, maxStretch: longest / (ROPE.links * ROPE.spacing) - 1 };
}
