import RAPIER from '@dimforge/rapier2d-compat';

import { ballPlaces, BIN, DAMPING, GRAVITY, ROPE, settledMs, swing } from './scenes.mjs';

async function newWorld(iterations) {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: -GRAVITY });
  world.integrationParameters.numSolverIterations = iterations;
  return world;
}

const moving = (x, y) =>
  RAPIER.RigidBodyDesc.dynamic()
    .setTranslation(x, y)
    .setCanSleep(false)
    .setLinearDamping(DAMPING)
    .lockRotations();

export async function balls() {
  const world = await newWorld(8);
  world.integrationParameters.contact_natural_frequency = 120;
  // Its tolerances are scaled by the size of a typical body.
  world.lengthUnit = 2 * BIN.radius;
  for (const [x, y] of [
    [BIN.width / 2, -20],
    [-20, 10],
    [BIN.width + 20, 10],
  ]) {
    world.createCollider(RAPIER.ColliderDesc.cuboid(20, 20).setTranslation(x, y).setFriction(0));
  }
  const bodies = ballPlaces().map(({ x, y }) => {
    const body = world.createRigidBody(moving(x, y));
    world.createCollider(RAPIER.ColliderDesc.ball(BIN.radius).setFriction(0), body);
    return body;
  });
  const ms = settledMs(BIN.settleTicks, () => world.step());
  const state = (body) => [
    body.translation().x,
    body.translation().y,
    Math.hypot(body.linvel().x, body.linvel().y),
  ];
  return { ms, balls: bodies.map(state) };
}

export async function rope() {
  const world = await newWorld(32);
  const origin = { x: 0, y: 0 };
  const bodies = [world.createRigidBody(RAPIER.RigidBodyDesc.fixed())];
  for (let i = 1; i <= ROPE.links; i++) {
    const mass = i === ROPE.links ? ROPE.load : ROPE.mass / ROPE.links;
    bodies.push(world.createRigidBody(moving(i * ROPE.spacing, 0).setAdditionalMass(mass)));
    world.createImpulseJoint(
      RAPIER.JointData.rope(ROPE.spacing, origin, origin),
      bodies[i - 1],
      bodies[i],
      true,
    );
  }
  return swing(
    () => world.step(),
    () => bodies.map((body) => body.translation()),
  );
}
