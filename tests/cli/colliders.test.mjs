// The shapes of colliders that come from meshes and images, and containers.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { armGltf, assertMessages, cubeObj, glbJson, greyPng, tga } from "./fixtures.mjs";

const GAP = 0.01;

/** Drops a scrap of cloth from each of `places` into `scene`, and returns where they end. */
function drop(s, places, { nodes = [], ...scene }) {
  const mesh = { grid: { size: 0.02, vertices: 2 } };
  const scraps = places.map((position, i) => ({ name: `scrap${i}`, mesh, position }));
  const { frames, stderr } = s.bake({
    duration: 1,
    fps: 1,
    nodes: [...nodes, ...scraps],
    soft_bodies: scraps.map(({ name }) => ({
      node: name,
      thickness: GAP,
      friction: 10,
      air: { drag: 0, lift: 0 },
    })),
    ...scene,
  });
  assertMessages(stderr, "warning", []);
  return scraps.map(({ name }) => frames.at(-1).objects[name][0]);
}

const heights = (points) => points.map(([, y]) => y - GAP);

test("a mesh keeps its hole, and its hull does not", (t) => {
  const ring = { name: "ring", mesh: { torus: {} }, position: [0, 0.5, 0] };
  const land = (shape) =>
    drop(scratch(t), [[0, 1, 0]], {
      nodes: [ring],
      colliders: [{ plane: {} }, { node: "ring", [shape]: {} }],
    });
  assertNear(heights(land("mesh")), [0], 1e-3);
  assertNear(heights(land("convex")), [0.65], 1e-3);
});

test("a skinned mesh of a model carries what lies on it", (t) => {
  for (const node of ["sleeve", "model"]) {
    const s = scratch(t);
    const model = s.write("arm.gltf", armGltf());
    const keys = [0, 1].map((time) => [time, [0, 0.2 * time, 0]]);
    const scene = {
      model,
      nodes: [{ name: "arm", position: { keys } }],
      colliders: [{ node, mesh: {} }],
    };
    assertNear(heights(drop(s, [[0.5, 0.02, 0.5]], scene)), [0.2], 2e-3);
  }
});

/** Two squares of side 1, at x = 0 and x = 2. The clip morphs the second up by 1 m in 2 s. */
function shelvesGltf() {
  const square = [0, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0];
  const bytes = Buffer.from(
    Float32Array.from([...square, ...square.map((_, i) => +(i % 3 === 1)), 0, 2, 0, 1]).buffer,
  );
  const floats = (first, count, type) => ({
    bufferView: 0,
    byteOffset: 4 * first,
    componentType: 5126,
    count,
    type,
  });
  const attributes = { POSITION: 0 };
  return {
    asset: { version: "2.0" },
    buffers: [{ byteLength: bytes.length, uri: `data:;base64,${bytes.toString("base64")}` }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    accessors: [
      floats(0, 6, "VEC3"),
      floats(18, 6, "VEC3"),
      floats(36, 2, "SCALAR"),
      floats(38, 2, "SCALAR"),
    ],
    meshes: [
      { primitives: [{ attributes }] },
      { primitives: [{ attributes, targets: [{ POSITION: 1 }] }] },
    ],
    nodes: [
      { name: "still", mesh: 0 },
      { name: "rising", mesh: 1, translation: [2, 0, 0] },
    ],
    scenes: [{ nodes: [0, 1] }],
    animations: [
      {
        samplers: [{ input: 2, output: 3 }],
        channels: [{ sampler: 0, target: { node: 1, path: "weights" } }],
      },
    ],
  };
}

test("a model collides by each of its meshes, but for those hidden alone", (t) => {
  const s = scratch(t);
  const land = (shape, ...nodes) =>
    heights(
      drop(
        s,
        [0.5, 1.5, 2.5].map((x) => [x, 0.05, 0.3]),
        {
          model: s.write("shelves.gltf", shelvesGltf()),
          clip: 0,
          nodes,
          colliders: [{ plane: { offset: -1 } }, { node: "model", [shape]: {} }],
        },
      ),
    );
  assertNear(land("mesh"), [0, -1, 0.5], 2e-3);
  assertNear(land("convex"), [0, -1, 0], 2e-3);
  assertNear(land("mesh", { name: "model", visible: false }), [0, -1, 0.5], 2e-3);
  assertNear(land("mesh", { name: "still", visible: false }), [-1, -1, 0.5], 2e-3);
});

test("a model's mesh that is a soft body is no part of the model's collider", (t) => {
  const s = scratch(t);
  const { frames } = s.bake({
    model: s.write("shelves.gltf", shelvesGltf()),
    duration: 0.5,
    colliders: [{ node: "model", mesh: {} }],
    soft_bodies: [{ node: "still", material: "none", velocity: [0, 1, 0] }],
  });
  assertNear(frames.at(-1).objects.still[0][1], 0.5 - 9.81 / 8, 0.05);
});

/** Four terraces of 2 by 2 pixels. */
const terraces = (levels) =>
  [0, 0, 2, 2].map((first) => [0, 0, 1, 1].map((i) => levels[first + i]));

const corners = [-1, 1].flatMap((z) => [-2, 2].map((x) => [x, 2.1, z]));

test("an image's top is at -Z and its left at -X, and white is the size's height", (t) => {
  const s = scratch(t);
  const bytes = [0, 51, 153, 255];
  const words = [0, 13000, 13100, 65535];
  const images = [
    ["8.png", greyPng(terraces(bytes), 8), bytes.map((level) => level / 255)],
    ["16.png", greyPng(terraces(words), 16), words.map((level) => level / 65535)],
    ["grey.tga", tga(terraces(bytes.map((v) => [v, v, v]))), bytes.map((level) => level / 255)],
  ];
  for (const [name, content, levels] of images) {
    const colliders = [{ heightfield: { image: s.write(name, content), size: [6, 2, 3] } }];
    const expected = levels.map((level) => 2 * level);
    assertNear(heights(drop(s, corners, { colliders })), expected, 2e-4);
  }
});

test("a .glb holds a visible heightfield, on its node and in its colour", (t) => {
  const s = scratch(t);
  const image = s.write("hill.png", greyPng(terraces([0, 0, 0, 255]), 8));
  const bake = (more) => {
    s.write("scene.json", {
      duration: 0,
      nodes: [{ name: "land", color: "#ff0000" }],
      colliders: [{ name: "hill", node: "land", heightfield: { image, size: [6, 2, 4] }, ...more }],
    });
    s.ok("bake", "scene.json", "-o", "out.glb");
    return glbJson(s.bytes("out.glb"));
  };
  const { nodes, meshes, accessors, materials } = bake();
  const hill = nodes[nodes.find(({ name }) => name === "land").children[0]];
  const [{ attributes, material }] = meshes[hill.mesh].primitives;
  const { count, min, max } = accessors[attributes.POSITION];
  assert.deepEqual([hill.name, count, min, max], ["hill", 16, [-3, 0, -2], [3, 2, 2]]);
  assert.deepEqual(materials[material].pbrMetallicRoughness.baseColorFactor, [1, 0, 0, 1]);
  assert.equal(bake({ visible: false }).meshes, undefined);
});

test("`inside` keeps bodies in", (t) => {
  const s = scratch(t);
  const nodes = [{ name: "room", mesh: s.write("cube.obj", cubeObj(2, -1)) }];
  for (const shape of [
    { box: { size: 2 } },
    { sphere: { radius: 1 } },
    { convex: {} },
    { mesh: {} },
  ]) {
    const colliders = [{ node: "room", inside: true, ...shape }];
    assertNear(heights(drop(s, [[0, 0, 0]], { nodes, colliders })), [-1], 2e-3);
  }
});

test("a preview shows what is in a container", (t) => {
  const s = scratch(t);
  const picture = (room, collider, color) => {
    s.write("scene.json", {
      duration: 0,
      camera: { position: [2, 3, 6] },
      nodes: [
        { name: "room", ...room },
        { name: "ball", mesh: { icosphere: {} }, color },
      ],
      colliders: [{ node: "room", ...collider }],
    });
    s.ok("bake", "scene.json", "-o", "out.png", "--preview-size", "160x100");
    return s.bytes("out.png");
  };
  const showsBall = (...scene) =>
    !picture(...scene, "#ff0000").equals(picture(...scene, "#0000ff"));
  const outward = cubeObj(2, -1);
  const inward = outward.replace(/^f (.) (.) (.) (.)$/gm, "f $4 $3 $2 $1");
  assert.ok(!showsBall({}, { box: { size: 2 } }));
  assert.ok(showsBall({}, { box: { size: 2 }, inside: true }));
  for (const obj of [outward, inward])
    assert.ok(showsBall({ mesh: s.write("cube.obj", obj) }, { mesh: {}, inside: true }));
});

test("mistakes in colliders name the key and the cause", (t) => {
  const s = scratch(t);
  const image = s.write("flat.png", greyPng(terraces([0, 0, 0, 0]), 8));
  s.write("scene.json", {
    model: s.write("shelves.gltf", shelvesGltf()),
    nodes: [
      { name: "bare" },
      {
        name: "wire",
        mesh: {
          line: {
            points: [
              [0, 0, 0],
              [1, 0, 0],
            ],
          },
        },
      },
    ],
    colliders: [
      { mesh: {} },
      { mesh: "rock.obj" },
      { node: "bare", convex: {} },
      { node: "wire", mesh: {} },
      { node: "still", mesh: {}, inside: true },
      { node: "model", mesh: {}, inside: true },
      { heightfield: {} },
      { heightfield: { image: "absent.png" } },
      { heightfield: { image: s.write("row.png", greyPng([[0, 1, 2]], 8)) } },
      { heightfield: { image: s.write("cut.png", s.bytes(image).subarray(0, 45)) } },
      { heightfield: { image, size: [1, 1] } },
      { heightfield: { image, size: [0, 1, 1] } },
      { heightfield: { image, sise: 1 } },
      { heightfield: image },
      { node: "still", mesh: {}, visible: true },
    ],
  });
  const { status, stderr } = s.run("check", "scene.json");
  assert.equal(status, 1);
  assertMessages(stderr, "error", [
    /\[0\]\.mesh: needs a "node"/,
    /\[1\]\.mesh: must be \{\}/,
    /\[2\]\.node: the node has no mesh/,
    /\[3\]\.mesh: the mesh has no faces/,
    /\[4\]: .*open or flat and has no inside/,
    /\[5\]\.inside: a body cannot be inside each/,
    /\[6\]\.heightfield: the key "image" is missing/,
    /\[7\]\.heightfield\.image: .*absent\.png/,
    /\[8\]\.heightfield\.image: .*is 3 x 1; .* from 2 x 2/,
    /\[9\]\.heightfield\.image: .*cut\.png: the image is cut short/,
    /\[10\]\.heightfield\.size: must be/,
    /\[11\]: .*x and z above 0/,
    /\[12\]\.heightfield\.sise: .*did you mean "size"/,
    /\[13\]\.heightfield: must be an object/,
  ]);
  assertMessages(stderr, "warning", [/\[14\]\.visible: changes nothing/]);
});
