// Cloth in jolt-physics, with the settings of jolt_coloured in ../engines/jolt.cpp.
import start from "jolt-physics/wasm-compat";
import { answer, job, time } from "./exchange.mjs";

const Jolt = await start();

function createWorld() {
  const settings = new Jolt.JoltSettings();
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  pairs.EnableCollision(0, 0);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(
    layers,
    1,
    pairs,
    1,
  );
  return new Jolt.JoltInterface(settings);
}

const world = createWorld();
const system = world.GetPhysicsSystem();
const bodies = system.GetBodyInterface();
const upright = new Jolt.Quat(0, 0, 0, 1);

function addCollider({ center = [0, 0, 0], radius, normal, offset, friction }) {
  const shape = normal
    ? new Jolt.PlaneShape(new Jolt.Plane(new Jolt.Vec3(...normal).Normalized(), -offset))
    : new Jolt.SphereShape(radius);
  const place = new Jolt.RVec3(...center);
  const settings = new Jolt.BodyCreationSettings(shape, place, upright, Jolt.EMotionType_Static, 0);
  settings.mFriction = friction;
  bodies.CreateAndAddBody(settings, Jolt.EActivation_DontActivate);
}

function cook({ vertices, triangles, links }) {
  const shared = new Jolt.SoftBodySharedSettings();
  const vertex = new Jolt.SoftBodySharedSettingsVertex();
  for (const [position, inverseMass] of vertices) {
    vertex.mPosition = new Jolt.Float3(...position);
    vertex.mInvMass = inverseMass;
    shared.mVertices.push_back(vertex);
  }
  for (const corners of triangles)
    shared.AddFace(new Jolt.SoftBodySharedSettingsFace(...corners, 0));
  const addLinks = () => {
    shared.mEdgeConstraints.clear();
    for (const ends of links.flat()) {
      shared.mEdgeConstraints.push_back(new Jolt.SoftBodySharedSettingsEdge(...ends, 0));
    }
    shared.CalculateEdgeLengths();
  };
  addLinks();
  shared.Optimize();
  addLinks(); // back in the order of their colours
  return shared;
}

function addCloth(cloth) {
  const settings = new Jolt.SoftBodyCreationSettings(
    cook(cloth),
    new Jolt.RVec3(0, 0, 0),
    upright,
    0,
  );
  settings.mNumIterations = job.substeps;
  settings.mLinearDamping = cloth.drag;
  settings.mFriction = cloth.friction;
  settings.mVertexRadius = cloth.thickness;
  settings.mAllowSleeping = false;
  settings.mUpdatePosition = false; // so that its vertices stay in world space
  const body = bodies.CreateSoftBody(settings);
  bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
  const motion = Jolt.castObject(body.GetMotionProperties(), Jolt.SoftBodyMotionProperties);
  return cloth.vertices.map((_, v) => Jolt.getPointer(motion.GetVertex(v).mPosition) / 4);
}

system.SetGravity(new Jolt.Vec3(...job.gravity));
job.colliders.forEach(addCollider);
const addresses = job.bodies.flatMap(addCloth);
const positions = new Float32Array(3 * addresses.length);
for (let frame = 0; frame < job.frames; frame++) {
  answer(Float64Array.of(time(() => world.Step(job.dt, 1))));
  for (let i = 0; i < positions.length; i++) {
    positions[i] = Jolt.HEAPF32[addresses[Math.floor(i / 3)] + (i % 3)];
  }
  answer(positions);
}
