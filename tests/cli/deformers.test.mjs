import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import {
  blend,
  hinged,
  hingeScene,
  plus,
  ramp,
  strip,
  stripGltf,
  turned,
  weightsAt,
} from "./bellows_fixtures.mjs";
import { armGltf, assertMessages, distance, glbJson, grid, sleeve } from "./fixtures.mjs";

const TOLERANCE = 1e-5; // m

function withStrip(t) {
  const folder = scratch(t);
  folder.write("a.gltf", stripGltf());
  return folder;
}

function assertStrip(frames, expected) {
  for (const { time, objects } of frames)
    assertNear(
      objects.Strip,
      strip.map((place) => expected(place, time)),
      TOLERANCE,
    );
}

test("two targets follow the formula while the mesh's own node moves", (t) => {
  const scene = hingeScene("a.gltf", { second_target: "lift" }, [
    { name: "Strip", position: ramp([0, 0, 0], [0, 0, 2]) },
    { name: "lift", position: ramp([7, 0, 0], [7, 1, 0]), rotation: [30, 40, 50], scale: 3 },
  ]);
  const { frames, report } = withStrip(t).bake(scene);
  assertStrip(frames, (place, time) =>
    blend(plus(place, [0, 0, 2 * time]), hinged(place, time), [
      weightsAt(place)[1],
      plus(place, [0, time, 0]),
    ]),
  );
  assert.equal(report.objects.Strip.vertices, 8);
});

test("a map may stand for the twin, and a growing target stretches the mesh", (t) => {
  const weights = { gradient: { from: [0, 0, 0], to: [0, 1, 0] } };
  const scene = hingeScene("a.gltf", { target: "bulb", weights }, [
    { name: "bulb", scale: ramp(2, 4) },
  ]);
  const { frames, report } = withStrip(t).bake(scene);
  assertStrip(frames, (place, time) => plus(place, place, place[1] * time));
  assert.deepEqual(report.objects.Strip, { vertices: 8, mean_weights: [0.5] });
});

test("dual quaternions keep each vertex's distance from a hinge, and bake as morph targets", (t) => {
  const folder = withStrip(t);
  const { frames, stderr } = folder.bake(
    hingeScene("a.gltf", { method: "dual_quaternion" }),
    "-o",
    "out.glb",
  );
  const half = (40 * Math.PI) / 180;
  const angle = (w) => (360 / Math.PI) * Math.atan2(w * Math.sin(half), 1 - w + w * Math.cos(half));
  assertStrip([frames[4]], (place) => turned(place, [1.5, 0, 0], angle(weightsAt(place)[0])));
  assert.match(
    stderr,
    /"Strip" has morph targets in the GLB, and no skin, since .*dual quaternions/,
  );
  assert.equal(glbJson(folder.bytes("out.glb")).meshes[0].primitives[0].targets.length, 4);
});

test("`rest` binds in the file's pose, and `start` in frame 0's", (t) => {
  const folder = withStrip(t);
  const moved = [
    { name: "model", position: [0, 0, 5] },
    { name: "tip", parent: "End", position: [1, 2, 3] },
  ];
  for (const target of ["End", "tip"])
    for (const [bind, rise] of Object.entries({ start: 0, rest: 1 })) {
      const { frames } = folder.bake({ ...hingeScene("a.gltf", { target, bind }, moved), clip: 0 });
      assertStrip(frames, (place) => plus(place, [0, rise * weightsAt(place)[0], 5]));
    }
});

test("frame 0 is the start despite a preroll, and a loop closes on the targets", (t) => {
  const folder = withStrip(t);
  const swing = {
    keys: [
      [0, [0, 0, 0]],
      [0.5, [0, 1, 0]],
      [1, [0, 0, 0]],
    ],
    loop: true,
  };
  const scene = hingeScene("a.gltf", { target: "bob" }, [{ name: "bob", position: swing }]);
  scene.nodes.shift();
  for (const top of [{ preroll: 0.25 }, { preroll: 1.25, loop: true }]) {
    const { frames, stderr } = folder.bake({ ...scene, ...top });
    assertMessages(stderr, "warning", []);
    assertStrip(frames, (place, time) =>
      plus(place, [0, weightsAt(place)[0], 0], 1 - Math.abs(2 * time - 1)),
    );
  }
});

test("a skinned mesh is bent as its skin poses it", (t) => {
  const folder = scratch(t);
  const { frames, stderr } = folder.bake(
    {
      model: folder.write("arm.gltf", armGltf()),
      clip: "lift",
      duration: 0.25,
      nodes: [{ name: "cuff", position: ramp([0, 0, 0], [0, 0, 4]) }],
      deformers: [{ node: "sleeve", target: "cuff", weights: { color: "g" } }],
    },
    "-o",
    "out.glb",
  );
  const expected = sleeve.POSITION.map((place, v) => plus(place, [0, 0.5, sleeve.COLOR_0[v][1]]));
  assertNear(frames.at(-1).objects.sleeve, expected, TOLERANCE);
  assert.match(stderr, /since it has a skin or morphs of its own/);
});

test("a deformer is an object of its own in caches and previews", (t) => {
  const folder = withStrip(t);
  const scene = hingeScene("a.gltf", { name: "bellows" }, [{ name: "cloth", mesh: grid }]);
  scene.soft_bodies = [{ node: "cloth" }];
  const outputs = ["-o", "out.pc2", "-o", "out.png", "--preview-size", "64x48"];
  const { frames } = folder.bake(scene, "--object", "bellows", ...outputs);
  assert.deepEqual(Object.keys(frames[0].objects), ["bellows"]);
  const cache = new Float32Array(Uint8Array.from(folder.bytes("out.pc2").subarray(32)).buffer);
  assertNear(
    [...cache],
    frames.map(({ objects }) => objects.bellows),
    1e-7,
  );
  assert.ok(distance(frames[4].objects.bellows[7], strip[7]) > 1);
});

test("mistakes are named", (t) => {
  const folder = withStrip(t);
  const nodes = [..."abcdefg"].map((name) => ({ name, mesh: grid }));
  const scene = hingeScene("a.gltf", { target: "hing", method: "dual", bind: 1 }, [
    ...nodes,
    { name: "flat", scale: 0 },
  ]);
  const weights = { uv: "u" };
  scene.soft_bodies = [{ node: "a" }];
  scene.deformers.push(
    { node: "a", target: "hinge", weights },
    { node: "b", target: "hinge" },
    { node: "c", weights: 0.5 },
    { node: "d", target: "hinge", weights, second_weights: weights, name: "a" },
    { node: "e", target: "flat", weights },
    { node: "f", target: "f", weights: { vertices: [] } },
    { node: "f", target: "hinge", weights, wieght: 1 },
    { node: "hinge", target: "g" },
  );
  const { status, stderr } = folder.run("check", folder.write("s.json", scene));
  assert.equal(status, 1);
  assertMessages(stderr, "error", [
    /\[0\].target: .*did you mean "hinge"/,
    /\[0\].method: .*"dual_quaternion"/,
    /\[0\].bind: /,
    /\[1\].node: a soft body already moves this mesh/,
    /\[2\]: the mesh has no twin; .*give "weights" a map/,
    /\[3\]: the key "target" is missing/,
    /\[3\].weights: must be a map, or "twin"/,
    /\[4\].second_weights: needs a "second_target"/,
    /\[4\].name: another object already has the name "a"/,
    /\[5\].target: it has a scale of 0/,
    /\[7\].node: the item at line \d+ already moves this mesh/,
    /\[7\].wieght: unknown key/,
    /\[8\].node: the node has no mesh/,
  ]);
  assertMessages(stderr, "warning", [
    /\[6\].target: this is the mesh's own node/,
    /\[6\].target: every weight for it is 0/,
  ]);
});
