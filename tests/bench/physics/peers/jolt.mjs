import initJolt from 'jolt-physics';

import { CLOTH, clothGrid, DAMPING, GRAVITY, ROPE, swing, hang } from './scenes.mjs';

/** A world that holds one soft body. Jolt's iterations are substeps. */
async function softBody(points, links, substeps) {
  const Jolt = await initJolt();
  const settings = new Jolt.JoltSettings();
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectLayerPairFilter = pairs;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  const jolt = new Jolt.JoltInterface(settings);
  jolt.GetPhysicsSystem().SetGravity(new Jolt.Vec3(0, -GRAVITY, 0));

  const shared = new Jolt.SoftBodySharedSettings();
  const vertex = new Jolt.SoftBodySharedSettingsVertex();
  for (const { x, y, pinned, mass = 1 } of points) {
    vertex.mPosition = new Jolt.Float3(x, y, 0);
    vertex.mInvMass = pinned ? 0 : 1 / mass;
    shared.mVertices.push_back(vertex);
  }
  for (const [a, b] of links) shared.mEdgeConstraints.push_back(new Jolt.SoftBodySharedSettingsEdge(a, b, 0));
  shared.CalculateEdgeLengths();
  shared.Optimize();

  const creation = new Jolt.SoftBodyCreationSettings(
    shared,
    new Jolt.RVec3(0, 0, 0),
    new Jolt.Quat(0, 0, 0, 1),
    0,
  );
  creation.mNumIterations = substeps;
  creation.mLinearDamping = DAMPING;
  creation.mAllowSleeping = false;
  creation.mUpdatePosition = false;
  const bodies = jolt.GetPhysicsSystem().GetBodyInterface();
  const body = bodies.CreateSoftBody(creation);
  bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
  const motion = Jolt.castObject(body.GetMotionProperties(), Jolt.SoftBodyMotionProperties);
  const place = (_, i) => {
    const position = motion.GetVertex(i).mPosition;
    return { x: position.GetX(), y: position.GetY() };
  };
  return { tick: () => jolt.Step(1 / 60, 1), places: () => points.map(place) };
}

export async function cloth({ substeps = CLOTH.substeps, shear = false } = {}) {
  const { points, links } = clothGrid();
  const side = CLOTH.side;
  for (let i = 0; shear && i < points.length - side; i++) {
    if ((i + 1) % side !== 0) links.push([i, i + side + 1], [i + 1, i + side]);
  }
  const { tick, places } = await softBody(points, links, substeps);
  return hang(tick, places);
}

export async function rope() {
  const points = Array.from({ length: ROPE.links + 1 }, (_, i) => ({
    x: i * ROPE.spacing,
    y: 0,
    pinned: i === 0,
    mass: i === ROPE.links ? ROPE.load : ROPE.mass / ROPE.links,
  }));
  const links = points.slice(1).map((_, i) => [i, i + 1]);
  const { tick, places } = await softBody(points, links, 32);
  return swing(tick, places);
}
