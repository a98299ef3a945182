import Matter from 'matter-js';

import { CLOTH, clothGrid, GRAVITY, timeTicks } from './scenes.mjs';

// Matter is tuned for pixels and milliseconds.
const PIXELS = 200;
// It is too slow to hang for as long as the others, so its stretch is not measured.
const TICKS = 5;

export function cloth() {
  const { Bodies, Composite, Constraint, Engine } = Matter;
  const engine = Engine.create({
    constraintIterations: 1,
    gravity: { y: -1, scale: (GRAVITY * PIXELS) / 1e6 },
  });
  const { points, links } = clothGrid();
  const options = { inertia: Infinity, frictionAir: 0.005, collisionFilter: { group: -1 } };
  const bodies = points.map(({ x, y, pinned }) =>
    Bodies.circle(x * PIXELS, y * PIXELS, 2, { ...options, isStatic: pinned }),
  );
  const constraints = links.map(([a, b]) =>
    Constraint.create({ bodyA: bodies[a], bodyB: bodies[b], stiffness: 1 }),
  );
  Composite.add(engine.world, [...bodies, ...constraints]);
  return timeTicks(TICKS, () => {
    for (let i = 0; i < CLOTH.substeps; i++) Engine.update(engine, 1000 / 60 / CLOTH.substeps);
  });
}
