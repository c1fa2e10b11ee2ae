// Nodes, models and clips. A fully pinned grid shows where its node is.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import {
  armGltf,
  assertMessages,
  cubeObj,
  everywhere,
  glbJson,
  grid,
  sleeve,
  tga,
} from "./fixtures.mjs";

/** Bakes with a pinned body on each of `marked`, which are grids unless they say otherwise. */
function bakeMarked(folder, marked, { nodes = [], ...top } = {}, ...flags) {
  const entries = Object.entries(marked).map(([name, keys]) => ({ name, mesh: grid, ...keys }));
  const bodies = entries.map(({ name }) => ({ node: name, material: "none", pin: everywhere }));
  return folder.bake({ nodes: [...entries, ...nodes], soft_bodies: bodies, ...top }, ...flags);
}

const CENTRE = 4;
const PLUS_X = 5;

test("a node scales, turns about X, Y and Z, and then moves, under a parent listed later", (t) => {
  const marked = {
    euler: { position: [1, 2, 3], rotation: [0, 90, 90], scale: 2 },
    quaternion: { rotation: [0, 0, 3, 3], scale: [4, 1, 1] },
    child: { parent: "parent", position: [1, 0, 0] },
  };
  const nodes = [{ name: "parent", position: [0, 5, 0], rotation: [0, 90, 0] }];
  const { objects } = bakeMarked(scratch(t), marked, { nodes, duration: 0 }).frames[0];
  assertNear(objects.euler[PLUS_X], [1, 2, 1], 1e-5);
  assertNear(objects.quaternion[PLUS_X], [0, 4, 0], 1e-5);
  assertNear(objects.child[CENTRE], [0, 5, -1], 1e-5);
});

test("keys interpolate, hold, loop and turn past 360, with or without a preroll", (t) => {
  const keys = [
    [0.25, [0, 0, 0]],
    [0.75, [2, 0, 0]],
  ];
  const marked = {
    linear: { position: { keys } },
    step: { position: { keys, interpolation: "step" } },
    smooth: { position: { keys, interpolation: "smooth" } },
    loop: { position: { keys, loop: true } },
    spin: { rotation: { keys: [0, 1].map((time) => [time, [0, 720 * time, 0]]) } },
  };
  for (const preroll of [0, 0.5]) {
    const { frames } = bakeMarked(scratch(t), marked, { duration: 1, fps: 8, preroll });
    const x = (name, ...at) => at.map((frame) => frames[frame].objects[name][CENTRE][0]);
    assertNear(x("linear", 0, 2, 3, 4, 8), [0, 0, 0.5, 1, 2], 1e-4);
    assertNear(x("step", 5, 7), [0, 2], 1e-4);
    assertNear(x("smooth", 3, 4), [2 * (3 / 16 - 2 / 64), 1], 1e-4);
    assertNear(x("loop", 4, 8), [1, 1], 1e-4);
    assertNear(frames[1].objects.spin[PLUS_X], [0, 0, -1], 1e-4);
  }
});

test("a node follows its path from frame 0, in its parent's space", (t) => {
  const folder = scratch(t);
  const points = [0, 0.5, 3].map((z) => [0, 0, -z]);
  const marked = {
    open: { parent: "stand", path: { points, speed: 4 } },
    aligned: { path: { points, align: true, closed: true }, rotation: [0, -90, 0] },
  };
  const nodes = [{ name: "stand", position: [0, 1, 0] }];
  for (const preroll of [0, 0.5]) {
    const { frames } = bakeMarked(folder, marked, { nodes, duration: 1, fps: 4, preroll });
    assertNear(
      frames.map(({ objects }) => objects.open[CENTRE]),
      [0, 1, 2, 3, 3].map((z) => [0, 1, -z]),
      1e-4,
    );
    assertNear(frames[3].objects.aligned[PLUS_X], [0, 0, -1.75], 1e-4);
  }
  const wrong = [
    { path: { points: [points[1], points[1]] } },
    { path: { speed: -1, close: true } },
    { path: { points: [[0, 0]] }, position: [0, 0, 0] },
    { path: points },
  ];
  assertMessages(folder.run("check", folder.write("s.json", { nodes: wrong })).stderr, "error", [
    /nodes\[0\]\.path\.points: .*two points that differ/,
    /nodes\[1\]\.path\.speed: /,
    /nodes\[1\]\.path\.close: .*did you mean "closed"/,
    /nodes\[1\]\.path: .*"points"/,
    /nodes\[2\]\.position: the "path" gives the position/,
    /nodes\[2\]\.path\.points\[0\]: must be a list of 3/,
    /nodes\[3\]\.path: must be an object/,
  ]);
});

test("a model's clip plays, sets the duration, and gives way to --clip", (t) => {
  const folder = scratch(t);
  folder.write("arm.gltf", armGltf());
  const marked = { ring: { parent: "hand" }, nail: { parent: "#2" } };
  const top = { model: "arm.gltf", clip: "lift", fps: 4 };
  const lift = bakeMarked(folder, marked, top).frames;
  assertNear(
    lift.map(({ time }) => time),
    [0, 0.25, 0.5],
    0,
  );
  assertNear(lift[1].objects.ring[CENTRE], [1, 0.5, 0], 1e-5);
  assertNear(lift[1].objects.nail[CENTRE], [2, 0.5, 0], 1e-5);
  const looped = bakeMarked(folder, marked, { ...top, clip: 0, duration: 0.75 }).frames;
  assertNear(looped[3].objects.ring[CENTRE], [1, 0.5, 0], 1e-5);
  const reach = bakeMarked(folder, marked, top, "--clip", "reach").frames;
  assert.equal(reach.length, 2);
  assertNear(reach[1].objects.ring[CENTRE], [3, 0, 0], 1e-5);
});

test("two models keep their nodes apart, and a listed node wins over its clip", (t) => {
  const folder = scratch(t);
  folder.write("arm.gltf", armGltf());
  const nodes = [
    { name: "left/hand", position: [0, 7, 0] },
    { name: "left", model: "arm.gltf", clip: "reach" },
    { name: "right", model: "arm.gltf", position: [0, 0, 5] },
    { name: "right/#2", parent: "stand" },
    { name: "stand", position: [0, -4, 0] },
  ];
  const marked = {
    a: { parent: "left/hand" },
    b: { parent: "right/hand" },
    c: { parent: "right/#2" },
  };
  const { objects } = bakeMarked(folder, marked, { nodes }).frames.at(-1);
  assertNear(objects.a[CENTRE], [0, 7, 0], 1e-5);
  assertNear(objects.b[CENTRE], [1, 0, 5], 1e-5);
  assertNear(objects.c[CENTRE], [1, -4, 0], 1e-5);

  const wrong = {
    nodes: [...nodes, { parent: "hand" }, { name: "third", model: "arm.gltf", clip: "lfit" }],
    soft_bodies: [{ node: "left" }],
  };
  assertMessages(folder.run("check", folder.write("s.json", wrong)).stderr, "error", [
    /several nodes are called "hand"/,
    /no clip called "lfit"; did you mean "lift"/,
    /no mesh of its own; name "left\/sleeve" below it/,
  ]);
});

test("a misspelt name of a model's node gets a warning", (t) => {
  const folder = scratch(t);
  const scene = { model: folder.write("arm.gltf", armGltf()), nodes: [{ name: "Hand", scale: 2 }] };
  const { stderr } = folder.ok("check", folder.write("s.json", scene));
  assertMessages(stderr, "warning", [/nodes\[0\]: .*did you mean "hand"/]);
});

test("a body on a skinned mesh starts in the clip's first pose", (t) => {
  const folder = scratch(t);
  const model = folder.write("arm.gltf", armGltf());
  const nodes = [{ name: "model", position: [0, 2, 0] }];
  const { frames } = folder.bake({
    model,
    clip: "reach",
    nodes,
    soft_bodies: [{ node: "sleeve" }],
  });
  const posed = sleeve.POSITION.map(([x, y, z], v) => [x + 2 * sleeve.WEIGHTS_0[v][1], y + 2, z]);
  assertNear(frames[0].objects.sleeve, posed, 1e-5);
});

test("a mesh file is found from the scene, and can be picked from and fitted", (t) => {
  const folder = scratch(t);
  const tile = "o tile\nv 0 0 0\nv 0 0 8\nv 4 0 0\nf -3 -2 -1\n";
  folder.write("art/Models/two.obj", `o cube\n${cubeObj(2)}${tile}`);
  const nodes = [
    { name: "all", mesh: "..\\art\\models\\two.obj" },
    { name: "tile", mesh: { file: "../art/Models/two.obj", name: "tile", fit: 2 } },
  ];
  const scene = {
    duration: 0,
    nodes,
    soft_bodies: [{ node: "all" }, { node: "tile", name: "small" }],
  };
  const { objects } = folder.bake(folder.write("scenes/s.json", scene)).frames[0];
  assert.equal(objects.all.length, 11);
  assertNear(objects.small, [0, 0, 0, 0, 0, 2, 1, 0, 0], 1e-6);
});

test("each shape has the size and the vertices that it is given", (t) => {
  const shapes = {
    grid: [{ size: [2, 4], vertices: [3, 5] }, 15, [1, 0, 2]],
    icosphere: [{ radius: 2, subdivisions: 2 }, 162, [2, 2, 2]],
    box: [{ size: [2, 4, 6], segments: 2 }, 26, [1, 2, 3]],
    tube: [{ radius: 2, length: 6, vertices: [8, 3] }, 24, [2, 3, 2]],
    torus: [{ radius: 3, tube_radius: 1, vertices: [8, 4] }, 32, [4, 1, 4]],
  };
  const marked = Object.entries(shapes).map(([name, [keys]]) => [name, { mesh: { [name]: keys } }]);
  const { objects } = bakeMarked(scratch(t), Object.fromEntries(marked), { duration: 0 }).frames[0];
  for (const [name, [, count, reach]] of Object.entries(shapes)) {
    assert.equal(objects[name].length, count);
    const farthest = [0, 1, 2].map((axis) => Math.max(...objects[name].map((p) => p[axis])));
    assertNear(farthest, reach, 1e-5);
  }
});

test("visible, color and texture reach the .glb", (t) => {
  const folder = scratch(t);
  const nodes = [
    { name: "ghost", model: folder.write("arm.gltf", armGltf()), visible: false },
    { name: "grey", mesh: grid, color: "#808080", parent: "hand" },
    { name: "printed", mesh: grid, texture: folder.write("red.tga", tga([[[255, 0, 0]]])) },
  ];
  folder.ok("bake", folder.write("s.json", { duration: 0, nodes }), "-o", "out.glb");
  const glb = glbJson(folder.bytes("out.glb"));
  const shown = glb.nodes.filter((node) => "mesh" in node);
  assert.deepEqual(
    shown.map(({ name }) => name),
    ["grey", "printed"],
  );
  const [grey, printed] = shown.map(
    ({ mesh }) => glb.materials[glb.meshes[mesh].primitives[0].material].pbrMetallicRoughness,
  );
  assertNear(grey.baseColorFactor, [0.2159, 0.2159, 0.2159, 1], 1e-4);
  const { source } = glb.textures[printed.baseColorTexture.index];
  assert.equal(glb.images[source].mimeType, "image/png");
});

test("a body coloured white or grey is drawn so, and not in a colour of the preview's", (t) => {
  const folder = scratch(t);
  const sheet = (color) => {
    const scene = {
      duration: 0,
      nodes: [{ name: "cloth", mesh: grid, color }],
      soft_bodies: [{ node: "cloth" }],
    };
    folder.ok("bake", folder.write("s.json", scene), "-o", "a.png", "--preview-size", "64x48");
    return folder.bytes("a.png").toString("base64");
  };
  assert.equal(new Set([undefined, "#ffffff", "#b0b0b0"].map(sheet)).size, 3);
});

test("a skeleton that is too long to be in metres gets a warning, until it has a scale", (t) => {
  const folder = scratch(t);
  const gltf = armGltf();
  gltf.nodes[gltf.skins[0].joints.at(-1)].translation = [0, 60, 0];
  const model = folder.write("arm.gltf", gltf);
  const check = (node) => folder.ok("check", folder.write("s.json", { nodes: [node] })).stderr;
  assertMessages(check({ model }), "warning", [/nodes\[0\].model: .* 60 m long; .*0\.01/]);
  for (const scale of [0.01, 1]) assertMessages(check({ model, scale }), "warning", []);
  assertMessages(check({ model: folder.write("small.gltf", armGltf()) }), "warning", []);
});
