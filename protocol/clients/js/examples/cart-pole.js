// A cart balances a pole on a hinge: observe, push, step, 60 times for each simulated second.
// Usage: node cart-pole.js ROOM_URL [KEY]. It replaces the room's world, and stops the room being saved.
import { Room } from 'weft-client';

const [CART, POLE] = [1, 2];
const [RAIL_HEIGHT, POLE_LENGTH] = [2, 2];
const START_DEGREES = 10;
const FALLEN_DEGREES = 60;
const TICKS = 600;
/** Newtons for each metre, m/s, radian and rad/s. They put the linearised system's poles near -1.5, -2, -3 and -4. */
const GAINS = { x: 5, velocity: 8.8, angle: -71.5, spin: -26 };
const DEGREE = Math.PI / 180;

/** @param {Room} room */
function build(room) {
  const tilt = START_DEGREES * DEGREE;
  /** @type {[number, number]} */
  const centre = [(-POLE_LENGTH / 2) * Math.sin(tilt), RAIL_HEIGHT + (POLE_LENGTH / 2) * Math.cos(tilt)];
  return room.scene.load({
    paused: true,
    scene: {
      settings: { damping: 1, sleep: false },
      objects: [
        { kind: 'body', id: CART, at: [0, RAIL_HEIGHT], size: [1, 0.4], mass: 1 },
        { kind: 'body', id: POLE, at: centre, size: [0.08, POLE_LENGTH], angle: START_DEGREES, mass: 0.1 },
        { kind: 'joint', type: 'slider', a: CART, axis: [1, 0] },
        { kind: 'joint', type: 'hinge', a: POLE, b: CART, at: [0, RAIL_HEIGHT] },
      ],
    },
  });
}

/** @param {import('weft-client').WorldGetResult} world */
function observe({ time, objects }) {
  const [cart, pole] = [CART, POLE].map((id) => objects.find((object) => object.id === id)?.now);
  if (!cart || !pole) throw new Error('somebody has removed the cart or the pole');
  return { time, x: cart.at[0], velocity: cart.velocity[0], angle: pole.angle, spin: pole.angular_velocity };
}

/** @typedef {ReturnType<typeof observe>} State */

/** Linear feedback of the whole state. @param {State} state */
const balance = ({ x, velocity, angle, spin }) =>
  GAINS.x * x + GAINS.velocity * velocity + (GAINS.angle * angle + GAINS.spin * spin) * DEGREE;

/** Gives the last state. @param {Room} room @param {(state: State) => number} controller */
async function run(room, controller) {
  await build(room);
  let state = observe(await room.world.get({ detail: true }));
  for (let tick = 0; tick < TICKS && Math.abs(state.angle) < FALLEN_DEGREES; tick++) {
    const [, , world] = await room.batch([
      ['object.push', { id: CART, force: [controller(state), 0] }],
      ['world.step', { ticks: 1 }],
      ['world.get', { detail: true }],
    ]);
    state = observe(world);
  }
  return state;
}

/** @param {string} title @param {State} state */
function report(title, { time, angle, x }) {
  console.log(
    `${title}: after ${time.toFixed(2)} s the pole is at ${angle.toFixed(2)}° and the cart at ${x.toFixed(3)} m`,
  );
}

const [url = 'http://127.0.0.1:8080/r/cart-pole/', key] = process.argv.slice(2);
const room = new Room(url, key);
try {
  await room.room.set_saving({ saving: false });
  report('left alone', await run(room, () => 0));
  const end = await run(room, balance);
  report('controlled', end);
  if (Math.abs(end.angle) > 1) process.exitCode = 1;
} finally {
  room.close();
}
