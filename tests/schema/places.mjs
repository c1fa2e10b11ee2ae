// For each kind of object in the schema, a small scene that holds one and loads.
import { stripObj } from "../cli/bellows_fixtures.mjs";
import { plistText } from "../cli/effect_files.mjs";
import { armGltf, tga } from "../cli/fixtures.mjs";
import { newAvatar } from "../support/avatars.mjs";

const grey = [128, 128, 128];

const arm = { ...armGltf(), materials: [{ name: "cloth" }] };
const [sleeve] = arm.meshes[0].primitives;
Object.assign(sleeve, { material: 0, targets: [{ POSITION: sleeve.attributes.POSITION }] });

export const files = {
  "arm.gltf": arm,
  "avatar.gltf": newAvatar(),
  "strip.obj": stripObj((place) => place),
  "grey.tga": tga(Array(2).fill([grey, grey])),
  "effect.plist": plistText({ maxParticles: 9, particleLifespan: 1, startParticleSize: 9 }),
};

const quad = { grid: { vertices: 2 } };
const nodes = [
  { name: "quad", mesh: quad },
  { name: "other", mesh: quad, position: [0, 1, 0] },
  { name: "bone", parent: "other", position: [0, 1, 0] },
  { name: "cube", mesh: { box: { segments: 1 } } },
  { name: "figure", model: "arm.gltf" },
];
const stage = (more) => ({ nodes, colliders: [{ name: "quad", plane: {} }], ...more });
const body = (keys) => stage({ soft_bodies: [{ node: "sleeve", ...keys }] });
const emitter = (keys) =>
  stage({
    emitters: [
      { node: "quad", shape: "mesh", max_particles: 9, ...keys },
      { name: "child", max_particles: 9 },
    ],
  });
const event = (keys) =>
  emitter({ region: { sphere: { radius: 1 } }, states: { next: { life: 1 } }, events: [keys] });

/** `start` is the least that the object needs, besides what the schema requires. */
export const places = {
  scene: { start: { nodes }, scene: (keys) => keys },
  node: { start: { mesh: quad }, scene: (keys) => ({ nodes: [keys, nodes[1]] }) },
  path: { scene: (path) => ({ nodes: [{ path }] }) },
  clip: { scene: (clip) => ({ nodes: [{ model: "arm.gltf", clips: [clip] }] }) },
  mesh: { scene: (mesh) => ({ nodes: [{ mesh }] }) },
  map: { scene: (map) => body({ pin: { vertices: [0] }, bend: { stiffness: { to: 1, map } } }) },
  collider: { scene: (keys) => stage({ colliders: [keys] }) },
  fit: { scene: (fit) => stage({ colliders: [{ node: "other", fit }] }) },
  soft_body: { start: { node: "sleeve" }, scene: body },
  rest_shape: { scene: (rest_shape) => body({ rest_shape }) },
  inertia: { scene: (inertia) => body({ inertia }) },
  connector: {
    scene: (keys) =>
      stage({ soft_bodies: [{ node: "quad" }, { node: "other" }], connectors: [keys] }),
  },
  chain: { start: { roots: ["other"] }, scene: (keys) => stage({ chains: [keys] }) },
  vrm_chain: { scene: (keys) => ({ model: "avatar.gltf", chains: [keys] }) },
  jiggle: { scene: (keys) => stage({ jiggles: [keys] }) },
  deformer: {
    start: { node: "Strip" },
    scene: (keys) => stage({ model: "strip.obj", deformers: [keys] }),
  },
  emitter: { scene: emitter },
  emitter_shape: { scene: (shape) => emitter({ shape }) },
  render: { scene: (render) => emitter({ render }) },
  region: { scene: (region) => emitter({ region }) },
  state: { scene: (next) => emitter({ states: { next } }) },
  event: { start: { when: { age: 1 } }, scene: event },
  zone: { scene: (inside) => event({ when: { inside }, kill: true }) },
};

/** Keys that must be beside one for it to load, by the end of its path. */
export const companions = {
  "scene.clip": { model: "arm.gltf", nodes: [] },
  "node.clip": { model: "arm.gltf" },
  "node.clips": { model: "arm.gltf" },
  "scene.connectors": { soft_bodies: [{ node: "quad" }] },
  "scene.deformers": { model: "strip.obj" },
  "soft_body.pressure": { node: "cube" },
  "event.kill": { go: "next" },
};

/** A good value for a key that names something, by the end of its path. The first match counts. */
export const examples = {
  "vrm_chain.node": "model",
  "chain.node": "other",
  "chain.roots": "other",
  "deformer.node": "Strip",
  "fit.joints": "other",
  "fit.without": "bone",
  "to.body": "other",
  "emitter.file": "effect.plist",
  "mesh.name": "sleeve",
  name: "label",
  model: "arm.gltf",
  file: "arm.gltf",
  mesh: "arm.gltf",
  clip: "lift",
  texture: "grey.tga",
  image: "grey.tga",
  attribute: "_SOFT",
  joint: "hand",
  group: "cloth",
  morph: "0",
  parent: "other",
  emitter: "child",
  go: "next",
  "": "quad",
};

/** Likewise for a number, where 1 will not do. */
export const numbers = { max: 2, "gradient.to": 2, "tube.vertices": 3, "proxy.vertices": 4 };
