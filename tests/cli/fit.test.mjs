// The `fit` collider, and the patterns that name its joints.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, asset, needsAssets, scratch } from "../support/supple.mjs";
import { traveller } from "./chain_fixtures.mjs";
import { assertMessages } from "./fixtures.mjs";

/** A glTF of rigid balls of radius 0.5, 2 m apart along X, each a mesh on a bone of its own. */
function ballsGltf(names) {
  const positions = [];
  const indices = [];
  for (let v = 0; v < 17 * 32; v++) {
    const [down, around] = [(Math.floor(v / 32) * Math.PI) / 16, ((v % 32) * Math.PI) / 16];
    const ring = Math.sin(down) / 2;
    positions.push(ring * Math.cos(around), Math.cos(down) / 2, ring * Math.sin(around));
    const next = v - (v % 32) + ((v + 1) % 32);
    if (v >= 32) indices.push(v, next, v - 32, next, next - 32, v - 32);
  }
  const arrays = [Float32Array.from(positions), Uint32Array.from(indices)];
  return {
    asset: { version: "2.0" },
    buffers: arrays.map(({ buffer, byteLength }) => ({
      byteLength,
      uri: `data:application/octet-stream;base64,${Buffer.from(buffer).toString("base64")}`,
    })),
    bufferViews: arrays.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
    accessors: [
      { bufferView: 0, componentType: 5126, count: positions.length / 3, type: "VEC3" },
      { bufferView: 1, componentType: 5125, count: indices.length, type: "SCALAR" },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    scenes: [{ nodes: names.map((_, i) => 2 * i) }],
    nodes: names.flatMap((name, i) => [
      { name, translation: [2 * i, 0, 0], children: [2 * i + 1] },
      { name: `ball of ${name}`, mesh: 0 },
    ]),
    skins: [{ joints: names.map((_, i) => 2 * i) }],
  };
}

const bones = ["Leg_1", "Leg_2", "Hat"];

/** Where a small patch ends after a fall onto each of `places`, to the centimetre. */
function restingHeights(folder, places, { nodes, bodies = [], collider, duration = 0.5 }) {
  const patch = { grid: { size: [0.01, 0.01], vertices: [2, 2] } };
  const { frames } = folder.bake({
    supple: 1,
    duration,
    fps: 2,
    nodes: [...nodes, ...places.map((position, i) => ({ name: `p${i}`, mesh: patch, position }))],
    colliders: [{ name: "figure", node: "hero", friction: 10, ...collider }],
    soft_bodies: [
      ...places.map((_, i) => ({
        node: `p${i}`,
        material: "none",
        thickness: 0.001,
        friction: 10,
        body_collision: false,
        colliders: ["figure"],
      })),
      ...bodies,
    ],
  });
  return places.map((_, i) => Math.max(frames.at(-1).objects[`p${i}`][0][1], 0));
}

const overBalls = [0, 2, 4].map((x) => [x, 0.8, 0]);

function heightsOverBalls(folder, fit, nodes = [], bodies = []) {
  const hero = { name: "hero", model: folder.write("balls.gltf", ballsGltf(bones)) };
  return restingHeights(folder, overBalls, { nodes: [hero, ...nodes], bodies, collider: { fit } });
}

test("one name covers the capsules of all bones, which move with them", (t) => {
  const keys = [
    [0, [4, -1, 0]],
    [0.1, [4, 0.2, 0]],
  ];
  const hat = { name: "Hat", position: { keys, interpolation: "step" }, scale: 0.5 };
  assertNear(heightsOverBalls(scratch(t), {}, [hat]), [0.5, 0.5, 0.45], 0.01);
});

test("joints and props are chosen by pattern, and the radii scale", (t) => {
  const folder = scratch(t);
  assertNear(heightsOverBalls(folder, { joints: ["Leg_?"], scale: 1.2 }), [0.6, 0.6, 0], 0.01);
  assertNear(heightsOverBalls(folder, { without: ["ball of H*", "hero/*_1"] }), [0, 0.5, 0], 0.01);
});

test("hidden meshes and soft bodies are left out", (t) => {
  const [hidden, soft] = [{ name: "Leg_1", visible: false }, { node: "ball of Hat" }];
  assertNear(heightsOverBalls(scratch(t), {}, [hidden], [soft]), [0, 0.5, 0], 0.01);
});

test("a character that is one mesh with its skirt is fitted by the part that is pinned", (t) => {
  const folder = scratch(t);
  const nodes = [{ name: "hero", model: traveller }];
  const overHeadAndHem = [
    [0, 1.7, 0],
    [0.2, 0.6, 0.15],
  ];
  const heights = (bodies) =>
    restingHeights(folder, overHeadAndHem, {
      nodes,
      bodies,
      collider: { fit: { min_share: 0 } },
    });
  const [head, hem] = heights([]);
  assert.ok(head > 1.5 && hem > 0.4, `${head}, ${hem}`);
  const box = { min: [-1, 0, -1], max: [1, 0.9, 1] };
  const skirt = { multiply: [{ max: [{ group: "skirt" }, { group: "trim" }] }, { box }] };
  const body = { node: "Body", pin: { ...skirt, invert: true }, material: "none", colliders: [] };
  assertNear(heights([body]), [head, 0], 0.01);
});

test("a model that is all soft body leaves nothing to fit", (t) => {
  const folder = scratch(t);
  const colliders = [{ node: "model", fit: {} }];
  const scene = { supple: 1, model: traveller, colliders, soft_bodies: [{ node: "Body" }] };
  assertMessages(folder.run("check", folder.write("s.json", scene)).stderr, "error", [
    /colliders\[0\].node: every mesh of it is a soft body.*"pin"/,
  ]);
});

test("a fit that cannot be made says why", (t) => {
  const folder = scratch(t);
  const model = folder.write("balls.gltf", ballsGltf(bones));
  const scene = {
    supple: 1,
    nodes: [
      { name: "hero", model },
      { name: "twin", model },
    ],
    colliders: [
      { node: "hero", fit: { joints: ["Hat", "Lge_*"] } },
      { node: "hero", fit: { without: ["twin/Hat"] } },
      { node: "twin", fit: { without: ["*"] } },
      { node: "twin", fit: { joint: [], scale: 0 }, inside: true },
      { fit: {} },
    ],
  };
  assertMessages(folder.run("check", folder.write("s.json", scene)).stderr, "error", [
    /joints\[1\]: there is no node of this model called "Lge_\*"; did you mean "Leg_1" or "Leg_2"/,
    /without\[0\]: there is no node of this model called "twin\/Hat"/,
    /colliders\[2\].fit: gives no capsules/,
    /fit.joint: unknown key; did you mean "joints"/,
    /fit.scale: must be from 0.01 to 100/,
    /inside: a body cannot be inside each/,
    /colliders\[4\].fit: needs a "node"/,
  ]);
});

test("the Fox's capsules lie within 2% of its length from its back", needsAssets, (t) => {
  const folder = scratch(t);
  const nodes = [{ name: "hero", model: asset("gltf/Fox.glb"), scale: 0.01 }];
  const places = [-0.3, -0.2, -0.1, 0, 0.1, 0.2].map((z) => [0, 0.85, z]);
  const [fitted, exact] = [{ fit: {} }, { mesh: {} }].map((collider) =>
    restingHeights(folder, places, { nodes, collider }),
  );
  assert.ok(exact.every((height) => height > 0.4));
  assertNear(fitted, exact, 0.02 * 1.55);
});
