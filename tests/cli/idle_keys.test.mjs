// A key that the others leave with nothing to do gets a warning, and only then.
import assert from "node:assert/strict";
import test from "node:test";
import { scratch } from "../support/supple.mjs";
import { assertMessages, grid } from "./fixtures.mjs";

const ball = { icosphere: { subdivisions: 1 } };
const quarterTurn = [0, 1].map((time) => [time, [0, 90 * time, 90 * time]]);
const turning = { name: "n", rotation: { keys: quarterTurn } };

const body =
  (mesh, own = {}) =>
  (keys) => ({
    nodes: [{ ...turning, mesh }],
    soft_bodies: [{ node: "n", pin: { vertices: [0] }, ...own, ...keys }],
  });
const [cloth, limp] = [body(grid), body(grid, { material: "none" })];
const tied = (keys) => ({
  ...cloth({ pin: undefined }),
  connectors: [{ body: "n", vertices: { vertices: [0] }, ...keys }],
});
const chain = (keys) => ({
  wind: { velocity: [0, 0, 5] },
  nodes: [turning, { name: "a", parent: "n" }, { parent: "a", position: [1, 0, 0] }],
  chains: [{ roots: ["a"], frequency: 0, drag: 0, ...keys }],
});
const jiggle = (keys) => ({
  nodes: [{ ...turning, mesh: grid }],
  jiggles: [{ node: "n", keep_length: 0, ...keys }],
});
const emitter = (keys) => ({ emitters: [{ rate: 30, ...keys }] });
const orbiting = (keys) => emitter({ orbit: true, ...keys });

// A scene's maker, the key, its value, and other keys that put it to work.
const cases = [
  [body(ball), "shear", { stiffness: 9 }],
  [body(ball, { material: "none" }), "volume.damping", 1, { pressure: 9 }],
  [cloth, "volume.damping", 1],
  [cloth, "shape.damping_ratio", 1, { shape: { frequency: { keys: [[1, 2]] } } }],
  [cloth, "shape.keep_volume", 1],
  [cloth, "shape.elastic_limit", 0.01],
  [limp, "stretch.damping", 1, { clones: { rotation_stiffness: 1 } }],
  [limp, "stretch.elastic_limit", 0.01],
  [limp, "shear.damping", 1, { shear: { stiffness: { to: 1, map: { vertices: [4] } } } }],
  [limp, "bend.elastic_limit", 1, { material: "silk" }],
  [body(grid, { pin: undefined }), "stretch.max_strain", 0.5, { pin: { vertices: [0] } }],
  [body(grid, { substeps: 8 }), "max_substeps", 2, { substeps: "auto" }],
  [body(grid, { can_sleep: false }), "sleep_speed", 9, { can_sleep: true }],
  [tied, "damping_ratio", 2, { frequency: 2 }],
  [chain, "damping_ratio", 2, { frequency: 2 }],
  [chain, "wind", 2, { drag: 1 }],
  [chain, "link_stretch", 2],
  [jiggle, "pivot", [0, 1, 0], { keep_length: 1 }],
  [emitter, "direction", [1, 0, 0], { speed: [0, 1] }],
  [emitter, "spread", 90, { orbit: true }],
  [emitter, "turbulence.size", 3, { turbulence: { strength: 1 } }],
  [emitter, "render.stretch", 1, { render: { as: "streak" } }],
  [(keys) => emitter({ render: { as: "ribbon", ...keys.render } }), "render.aspect", 2],
  [orbiting, "gravity", [0, 5, 0], { orbit: false }],
  [orbiting, "gravity_scale", 2],
];

function withKey(others, key, value) {
  const [group, member] = key.split(".");
  return { ...others, [group]: member ? { ...others[group], [member]: value } : value };
}

for (const [make, key, value, others] of cases)
  test(`an idle ${key} is warned of`, (t) => {
    const s = scratch(t);
    const scene = (keys) => ({ duration: 0.1, fps: 10, ...make(keys) });
    const idle = s.bake(scene(withKey({}, key, value)));
    assertMessages(idle.stderr, "warning", [new RegExp(`\\]\\.${key}: changes nothing: `)]);
    assert.deepEqual(idle.frames, s.bake(scene({})).frames);
    if (!others) return;
    const busy = s.ok("check", s.write("busy.json", scene(withKey(others, key, value))));
    assertMessages(busy.stderr, "warning", []);
  });

test("the limits of a teleport that is off are warned of", (t) => {
  const { stderr } = scratch(t).bake({
    duration: 0,
    ...cloth({ inertia: { teleport: "none", teleport_angle: 5 } }),
  });
  assertMessages(stderr, "warning", [/teleport_angle: does nothing without/]);
});
