// In Node the package loads its SIMD build. A world without a task system is stepped by the caller's thread.
import loadBox2D from 'box2d3-wasm';

import { binWalls, cornersOf, DENSITY, inFrame, timeScene } from '../body_scenes.mjs';
import { DAMPING, GRAVITY } from './scenes.mjs';

const SUBSTEPS = 4;

const box2d = await loadBox2D({ pthreadCount: 0 });
const vector = (x, y) => new box2d.b2Vec2(x, y);

function addBody(world, type, { x, y, angle = 0, spin = 0 }) {
  const definition = box2d.b2DefaultBodyDef();
  definition.type = box2d.b2BodyType[type];
  definition.position = vector(x, y);
  definition.rotation = box2d.b2MakeRot(angle);
  definition.angularVelocity = spin;
  if (type === 'b2_dynamicBody') definition.linearDamping = definition.angularDamping = DAMPING;
  return box2d.b2CreateBody(world, definition);
}

function addShape(id, material, { shape, width, height }) {
  const corners = cornersOf({ shape, width }).map((corner) => vector(...corner));
  if (corners.length > 0)
    return box2d.b2CreatePolygonShape(id, material, box2d.b2MakePolygon(box2d.b2ComputeHull(corners), 0));
  if (shape === 'box')
    return box2d.b2CreatePolygonShape(id, material, box2d.b2MakeBox(width / 2, height / 2));
  const round = shape === 'capsule' ? new box2d.b2Capsule() : new box2d.b2Circle();
  round.radius = height / 2;
  if (shape !== 'capsule') {
    round.center = vector(0, 0);
    return box2d.b2CreateCircleShape(id, material, round);
  }
  round.center1 = vector((height - width) / 2, 0);
  round.center2 = vector((width - height) / 2, 0);
  return box2d.b2CreateCapsuleShape(id, material, round);
}

// Box2D measures the angle of B against A.
function addHinge(world, scene, ids, hinge) {
  const definition = box2d.b2DefaultRevoluteJointDef();
  for (const [side, i] of Object.entries({ A: hinge.b, B: hinge.a })) {
    const frame = definition.base[`localFrame${side}`];
    frame.p = vector(...inFrame(scene.bodies[i], hinge));
    frame.q = box2d.b2MakeRot(-scene.bodies[i].angle);
    definition.base[`localFrame${side}`] = frame;
    definition.base[`bodyId${side}`] = ids[i];
  }
  definition.enableLimit = true;
  definition.lowerAngle = hinge.low;
  definition.upperAngle = hinge.high;
  box2d.b2CreateRevoluteJoint(world, definition);
}

export function bodies(scene) {
  const definition = box2d.b2DefaultWorldDef();
  definition.gravity = vector(0, -GRAVITY);
  definition.enableSleep = false;
  const world = box2d.b2CreateWorld(definition);
  const material = box2d.b2DefaultShapeDef();
  material.density = DENSITY;
  material.material.friction = scene.friction;

  for (const [x, y, half] of binWalls(scene)) {
    addShape(addBody(world, 'b2_staticBody', { x, y }), material, {
      shape: 'box',
      width: 2 * half,
      height: 2 * half,
    });
  }
  for (const drum of scene.drums) {
    const id = addBody(world, 'b2_kinematicBody', drum);
    for (const { x, y, angle, width, height } of drum.slats) {
      const slat = box2d.b2MakeOffsetBox(width / 2, height / 2, vector(x, y), box2d.b2MakeRot(angle));
      box2d.b2CreatePolygonShape(id, material, slat);
    }
  }
  const ids = scene.bodies.map((body) => {
    const id = addBody(world, 'b2_dynamicBody', body);
    addShape(id, material, body);
    return id;
  });
  for (const hinge of scene.hinges) addHinge(world, scene, ids, hinge);

  const pose = (id) => {
    const [at, { c, s }, velocity] = [
      box2d.b2Body_GetPosition(id),
      box2d.b2Body_GetRotation(id),
      box2d.b2Body_GetLinearVelocity(id),
    ];
    return [at.x, at.y, Math.atan2(s, c), Math.hypot(velocity.x, velocity.y)];
  };
  const result = timeScene(
    scene,
    () => box2d.b2World_Step(world, 1 / 60, SUBSTEPS),
    () => ids.map(pose),
  );
  box2d.b2DestroyWorld(world);
  return result;
}
