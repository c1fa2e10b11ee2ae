// Rest shapes in a scene. Each body floats, and is measured once it has settled.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { armGltf, assertMessages, distance, grid } from "./fixtures.mjs";

const floating = { material: "none", shape: { frequency: 8, damping_ratio: 1 } };
const sceneOf = (nodes, body, top) => ({
  duration: 1,
  fps: 2,
  gravity: [0, 0, 0],
  nodes,
  soft_bodies: [{ node: "it", name: "it", ...floating, ...body }],
  ...top,
});
const on = (mesh) => [{ name: "it", mesh }];
const span = ({ frames }, a, b, frame = -1) =>
  distance(frames.at(frame).objects.it[a], frames.at(frame).objects.it[b]);
const sheet = (width, depth) => ({ grid: { size: [width, depth], vertices: 3 } });
const quadObj = (width) => `v 0 0 0\nv 0 0 1\nv ${width} 0 1\nv ${width} 0 0\n`;

/** `armGltf`, whose sleeve has a morph "wide" that doubles it, which the clip "grow" turns on. */
function morphingArm() {
  const gltf = armGltf();
  const [primitive] = gltf.meshes[0].primitives;
  primitive.targets = [{ POSITION: primitive.attributes.POSITION }];
  gltf.meshes[0].extras = { targetNames: ["wide"] };
  const { input } = gltf.animations[0].samplers[0]; // 0 and 0.5, as times and as weights
  gltf.animations.push({
    name: "grow",
    samplers: [{ input, output: input }],
    channels: [{ sampler: 0, target: { node: 3, path: "weights" } }],
  });
  return gltf;
}

test("rest shapes add their differences by weight", (t) => {
  const rest_shape = [{ mesh: sheet(4, 2), weight: 0.25 }, { mesh: sheet(2, 3) }];
  const baked = scratch(t).bake(sceneOf(on(grid), { rest_shape }));
  assertNear([span(baked, 0, 2), span(baked, 0, 6)], [2.5, 3], 1e-3);
});

test("a weight's keys count from frame 0", (t) => {
  const weight = {
    keys: [
      [0, 0],
      [0.55, 1],
    ],
    interpolation: "step",
  };
  const body = { rest_shape: { mesh: sheet(4, 2), weight } };
  const baked = scratch(t).bake(sceneOf(on(grid), body, { preroll: 1 }));
  assertNear([span(baked, 0, 2, 1), span(baked, 0, 2, 2)], [2, 4], 1e-3);
});

test("a rest shape needs the file's vertices, whatever its seams and subdivision", (t) => {
  const folder = scratch(t);
  const faces = "vt 0 0\nvt 1 1\nf 1/1 2/1 3/1\nf 1/2 3/2 4/2\n";
  const mesh = folder.write("seamed.obj", quadObj(1) + faces);
  const rest_shape = { mesh: folder.write("wide.obj", `${quadObj(3)}f 1 2 3 4\n`) };
  for (const mode of ["surface", "line", "clones"])
    for (const subdivide of [0, 1]) {
      const baked = folder.bake(sceneOf(on(mesh), { rest_shape, mode, subdivide }));
      assertNear([span(baked, 0, 3), span(baked, 0, 1)], [3, 1], 2e-3);
      if (subdivide) {
        const added = [4, 5, 6, 7, 8].map((v) => span(baked, 0, v)).sort((a, b) => a - b);
        const middles = [
          [0, 0.5],
          [1.5, 0],
          [1.5, 0.5],
          [1.5, 1],
          [3, 0.5],
        ];
        assertNear(
          added,
          middles.map((p) => Math.hypot(...p)),
          2e-3,
        );
      }
    }
});

test("a line's springs, and those of a grid of clones, take a rest shape's lengths", (t) => {
  const folder = scratch(t);
  const line = (length) => ({
    line: {
      points: [
        [0, 0, 0],
        [length, 0, 0],
      ],
      vertices: 3,
    },
  });
  const body = {
    shape: {},
    stretch: { stiffness: 100 },
    mass: 1,
    drag: 20,
    rest_shape: { mesh: line(3) },
  };
  assertNear(span(folder.bake(sceneOf(on(line(2)), body)), 0, 2), 3, 0.01);
  const clones = { grid: { count: [3, 1, 1], spacing: 1 } };
  assertNear(span(folder.bake(sceneOf([{ name: "it" }], { ...body, clones })), 0, 2), 3, 0.01);
});

test("a morph is found in a model, and in a mesh file at the size that fit gives it", (t) => {
  const folder = scratch(t);
  const file = folder.write("arm.gltf", morphingArm());
  const rest_shape = { morph: "wide", weight: 0.5 };
  const model = folder.bake(
    sceneOf([{ model: file }], { node: "sleeve", rest_shape, subdivide: 1 }),
  );
  assertNear(span(model, 0, 3), 1.5, 1e-3);
  assertNear(span(folder.bake(sceneOf(on({ file, fit: 4 }), { rest_shape })), 0, 3), 6, 4e-3);
});

test("a body follows its own skin and morphs, or another node's", (t) => {
  const folder = scratch(t);
  const model = folder.write("arm.gltf", morphingArm());
  const own = { node: "sleeve", rest_shape: { skin: true } };
  const reach = {
    name: "hand",
    position: {
      keys: [
        [0, [1, 0, 0]],
        [0.1, [3, 0, 0]],
      ],
    },
  };
  const quad = on(folder.write("quad.obj", `${quadObj(1)}f 1 2 3\nf 1 3 4\n`));
  for (const subdivide of [0, 1]) {
    const skinned = folder.bake(sceneOf([{ model }, reach], { ...own, subdivide }));
    // The hand moves 2 m, and has a quarter of vertex 1 and all of vertex 3.
    assertNear([span(skinned, 0, 1), span(skinned, 0, 3)], [Math.hypot(0.5, 1), 3], 2e-3);
    const body = { rest_shape: { node: "sleeve" }, subdivide };
    const led = folder.bake(sceneOf([{ model }, reach, ...quad], body));
    assertNear(led.frames.at(-1).objects.it, skinned.frames.at(-1).objects.it, 2e-3);
    assertNear(span(led, 0, 3), 3, 2e-3);
  }
  const quick = { ...own, shape: { frequency: 60, damping_ratio: 1 } };
  const morphed = folder.bake(sceneOf([{ model, clip: "grow" }], quick, { duration: 0.4 }));
  assertNear(span(morphed, 0, 3), 1.4, 0.02);
});

test("mistakes in a rest shape are errors that name the key", (t) => {
  const folder = scratch(t);
  const quad = folder.write("quad.obj", `${quadObj(1)}f 1 2 3 4\n`);
  const model = folder.write("arm.gltf", morphingArm());
  const nodes = [...on(grid), { model }];
  for (const [body, pattern] of [
    [{ rest_shape: { mesh: quad } }, /rest_shape.mesh: quad.obj has 4 vertices; expected 9/],
    [
      { rest_shape: [{ mesh: { file: quad } }], subdivide: 1 },
      /\[0\].mesh: quad.obj has 4 .* 9.* before subdividing/,
    ],
    [{ rest_shape: { node: "sleeve" } }, /rest_shape.node: .*"sleeve" has 4 vertices; expected 9/],
    [{ rest_shape: { node: "hand" } }, /rest_shape.node: the node has no mesh/],
    [{ rest_shape: { morph: "wid" }, node: "sleeve" }, /morph: .*did you mean "wide"/],
    [{ rest_shape: { morph: "wide" } }, /morph: there is no morph called "wide"/],
    [{ rest_shape: { skin: true } }, /skin: the body's mesh has no skin/],
    [{ rest_shape: { mesh: grid, weight: 2 } }, /weight: .*0 to 1/],
    [{ rest_shape: { mesh: grid, skin: true } }, /only one of/],
    [{ rest_shape: {} }, /rest_shape: needs one of the keys/],
  ]) {
    const { status, stderr } = folder.run("check", folder.write("s.json", sceneOf(nodes, body)));
    assert.equal(status, 1);
    assertMessages(stderr, "error", [pattern]);
  }
});
