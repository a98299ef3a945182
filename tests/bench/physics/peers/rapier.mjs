import RAPIER from '@dimforge/rapier2d-compat';

import { binWalls, timeScene } from '../body_scenes.mjs';
import { DAMPING, GRAVITY, ROPE, swing } from './scenes.mjs';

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

export async function balls(scene) {
  const world = await newWorld(8);
  world.integrationParameters.contact_natural_frequency = 120;
  // Its tolerances are scaled by the size of a typical body.
  world.lengthUnit = 0.1;
  for (const [x, y, half] of binWalls(scene)) {
    world.createCollider(
      RAPIER.ColliderDesc.cuboid(half, half).setTranslation(x, y).setFriction(scene.friction),
    );
  }
  const bodies = scene.bodies.map(({ x, y, width }) => {
    const body = world.createRigidBody(moving(x, y));
    world.createCollider(RAPIER.ColliderDesc.ball(width / 2).setFriction(scene.friction), body);
    return body;
  });
  const pose = (body) => [
    body.translation().x,
    body.translation().y,
    0,
    Math.hypot(body.linvel().x, body.linvel().y),
  ];
  const result = timeScene(
    scene,
    () => world.step(),
    () => bodies.map(pose),
  );
  world.free();
  return result;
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
