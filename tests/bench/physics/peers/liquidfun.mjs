import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

import { GRAVITY, mean, timeTicks } from './scenes.mjs';

const require = createRequire(import.meta.url);
const SIMD_BUILD = 'liquidfun-wasm/dist/umd/Box2D.simd';
// Left to itself it would `fetch` a path.
const box2d = await require(`${SIMD_BUILD}.js`)({
  wasmBinary: readFileSync(require.resolve(`${SIMD_BUILD}.wasm`)),
});
const vector = (x, y) => new box2d.b2Vec2(x, y);

const [WIDTH, HEIGHT, COLUMNS, ROWS, SPACING] = [16, 9, 250, 80, 0.05];
const [TICKS, SETTLING_TICKS, ITERATIONS] = [240, 960, 8];
// Its particles rest this share of their diameter apart.
const STRIDE = 0.75;

function tank() {
  const world = new box2d.b2World(vector(0, -GRAVITY));
  const walls = world.CreateBody(new box2d.b2BodyDef());
  for (const [x, y, halfWidth, halfHeight] of [
    [WIDTH / 2, -1, WIDTH, 1],
    [WIDTH / 2, HEIGHT + 1, WIDTH, 1],
    [-1, HEIGHT / 2, 1, HEIGHT],
    [WIDTH + 1, HEIGHT / 2, 1, HEIGHT],
  ]) {
    const wall = new box2d.b2PolygonShape();
    wall.SetAsBox(halfWidth, halfHeight, vector(x, y), 0);
    walls.CreateFixture(wall, 0);
  }
  return world;
}

export function dam() {
  const world = tank();
  const definition = new box2d.b2ParticleSystemDef();
  definition.radius = SPACING / STRIDE / 2;
  const water = world.CreateParticleSystem(definition);
  const particle = new box2d.b2ParticleDef();
  for (let i = 0; i < COLUMNS * ROWS; i++) {
    particle.position.Set(((i % COLUMNS) + 0.5) * SPACING, (Math.floor(i / COLUMNS) + 0.5) * SPACING);
    water.CreateParticle(particle);
  }
  const tick = () => world.Step(1 / 60, 8, 3, ITERATIONS);
  const times = timeTicks(TICKS, tick);
  for (let i = 0; i < SETTLING_TICKS; i++) tick();
  const first = box2d.getPointer(water.GetPositionBuffer()) / Float32Array.BYTES_PER_ELEMENT;
  const heights = Array.from({ length: COLUMNS * ROWS }, (_, i) => box2d.HEAPF32[first + 2 * i + 1]);
  box2d.destroy(world);
  return {
    ...times,
    lost: 1 - (2 * mean(heights) * WIDTH) / (COLUMNS * ROWS * SPACING ** 2),
  };
}
