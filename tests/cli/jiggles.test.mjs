import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { plus, ramp } from "./bellows_fixtures.mjs";
import {
  armGltf,
  assertMessages,
  distance,
  emptyGltf,
  glbJson,
  grid,
  gridVertices,
  sleeve,
} from "./fixtures.mjs";

/** Goes 0.2 m along X in 0.1 s, and stops. */
const shove = {
  keys: [
    [0, [0, 0, 0]],
    [0.1, [0.2, 0, 0]],
  ],
};
const shoved = (time) => [Math.min(2 * time, 0.2), 0, 0];

function padScene(jiggle = {}, { node = {}, nodes = [], ...top } = {}) {
  return {
    supple: 1,
    duration: 0.5,
    nodes: [{ name: "pad", mesh: grid, position: shove, ...node }, ...nodes],
    jiggles: [{ node: "pad", frequency: 2, damping_ratio: 0.1, keep_length: 0, ...jiggle }],
    ...top,
  };
}

/** For each frame, how far each vertex is from where the shoved node has it. */
const offsets = (frames, name = "pad", places = gridVertices) =>
  frames.map(({ time, objects }) =>
    objects[name].map((point, v) => plus(point, plus(places[v], shoved(time)), -1)),
  );

const largest = (lists) => Math.max(...lists.flat().map((offset) => Math.hypot(...offset)));

test("it rings at its frequency, which may be mapped", (t) => {
  const frequency = { from: 2, to: 5, map: { vertices: [8] } };
  const { frames } = scratch(t).bake(padScene({ frequency, damping_ratio: 0.02 }, { duration: 3 }));
  for (const [vertex, hertz] of [
    [0, 2],
    [8, 5],
  ]) {
    const x = offsets(frames).map((frame) => frame[vertex][0]);
    const rises = x.flatMap((now, k) =>
      k > 7 && x[k - 1] < 0 && now >= 0 ? [k - now / (now - x[k - 1])] : [],
    );
    assertNear((60 * (rises.length - 1)) / (rises.at(-1) - rises[0]), hertz, 0.03 * hertz);
  }
});

test("a vertex colour as `mask` scales the offset shown", (t) => {
  const folder = scratch(t);
  const node = { mesh: folder.write("arm.gltf", armGltf()) };
  const bake = (mask) =>
    offsets(folder.bake(padScene({ mask }, { node })).frames, "pad", sleeve.POSITION);
  const whole = bake(undefined);
  const scaled = (share) =>
    whole.map((frame) => frame.map((offset, v) => offset.map((x) => x * share(v))));
  assert.ok(largest(whole) > 0.1);
  assertNear(
    bake({ color: "g" }),
    scaled((v) => sleeve.COLOR_0[v][1]),
    1e-6,
  );
  assertNear(
    bake({ from: 1, to: 0.5, map: { color: "g" } }),
    scaled((v) => 1 - sleeve.COLOR_0[v][1] / 2),
    1e-6,
  );
  assertNear(
    bake(0.25),
    scaled(() => 0.25),
    1e-6,
  );
});

test("each vertex keeps its distance from the pivot: the origin, a point or a node", (t) => {
  const folder = scratch(t);
  const nodes = [{ name: "hook", parent: "pad", position: [0, 3, 1] }];
  for (const [pivot, at] of [
    [undefined, [0, 0, 0]],
    [
      [0, -2, 0],
      [0, -2, 0],
    ],
    ["hook", [0, 3, 1]],
  ]) {
    const { frames, report } = folder.bake(padScene({ keep_length: 1, pivot }, { nodes }));
    assert.ok(largest(offsets(frames)) > 0.05);
    for (const { time, objects } of frames)
      assertNear(
        objects.pad.map((point) => distance(point, plus(at, shoved(time)))),
        gridVertices.map((place) => distance(place, at)),
        1e-5,
      );
    assertNear(report.objects.pad.pivot, plus(at, shoved(1)), 1e-6);
  }
});

test("a pivot may have keys", (t) => {
  const pivot = {
    keys: [
      [0, [0, -2, 0]],
      [2, [4, -2, 0]],
    ],
  };
  const { report } = scratch(t).bake(padScene({ pivot }));
  assertNear(report.objects.pad.pivot, plus([1, -2, 0], shoved(0.5)), 1e-5);
});

test("`max_offset` caps it, gravity sags it after a preroll, and the report measures it", (t) => {
  const folder = scratch(t);
  assertNear(largest(offsets(folder.bake(padScene({ max_offset: 0.02 })).frames)), 0.02, 1e-6);
  const sag = (0.5 * 9.81) / (2 * Math.PI * 2) ** 2;
  const still = { node: { position: [0, 0, 0] }, preroll: 3, duration: 0 };
  const { frames, report } = folder.bake(padScene({ gravity_scale: 0.5, damping_ratio: 1 }, still));
  assertNear(
    frames[0].objects.pad,
    gridVertices.map((place) => plus(place, [0, -sag, 0])),
    0.01 * sag,
  );
  const { vertices, largest_offset, mean_offset } = report.objects.pad;
  assertNear([vertices, largest_offset, mean_offset], [9, sag, sag], 0.01 * sag);
});

test("it does not feel its anchor", (t) => {
  const riding = {
    node: { parent: "cart", position: [0, 0, 0] },
    nodes: [{ name: "cart", position: shove }],
  };
  const bake = (inertia) => largest(offsets(scratch(t).bake(padScene({ inertia }, riding)).frames));
  assert.ok(bake({}) > 0.1);
  assert.ok(bake({ anchor: "cart" }) < 1e-5);
  assertNear(bake({ world: 0.5 }), bake({}) / 2, 1e-3);
});

test("it lags behind a skin, about a joint", (t) => {
  const folder = scratch(t);
  const model = folder.write("arm.gltf", armGltf());
  const jiggles = [{ node: "sleeve", frequency: 2, pivot: "hand", mask: { joint: "hand" } }];
  const { frames } = folder.bake({ model, clip: "lift", duration: 0.1, jiggles });
  const [shoulder, , wrist] = frames.at(-1).objects.sleeve;
  assertNear(shoulder, [0, 0.2, 0], 1e-6);
  assert.ok(wrist[1] < 0.15);
  assertNear(distance(wrist, [1, 0.2, 0]), 1, 1e-5);
});

test("it lags behind a morph, and settles on it", (t) => {
  const folder = scratch(t);
  const { gltf, accessor } = emptyGltf();
  const places = sleeve.POSITION.slice(0, 3);
  const targets = [{ POSITION: accessor(Array(3).fill([0, 1, 0])) }];
  const samplers = [{ input: accessor([[0], [0.1], [9]]), output: accessor([[0], [1], [1]]) }];
  Object.assign(gltf, {
    nodes: [{ name: "face", mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: accessor(places) }, targets }] }],
    animations: [{ samplers, channels: [{ sampler: 0, target: { node: 0, path: "weights" } }] }],
  });
  const jiggles = [{ node: "face", frequency: 2, damping_ratio: 0.7, keep_length: 0 }];
  const { frames } = folder.bake({
    model: folder.write("a.gltf", gltf),
    clip: 0,
    duration: 3,
    jiggles,
  });
  assert.ok(frames[3].objects.face[0][1] < 0.3);
  assertNear(
    frames.at(-1).objects.face,
    places.map((place) => plus(place, [0, 1, 0])),
    1e-4,
  );
});

test("it loops, bakes as morph targets, and moves alike at any frame rate", (t) => {
  const folder = scratch(t);
  const node = { position: [0, 0, 0], rotation: ramp([0, 0, 0], [0, 360, 0]) };
  const scene = padScene({ frequency: 2.7 }, { node, loop: true, duration: 1, fps: 10 });
  const { frames, report, stderr } = folder.bake(scene, "-o", "out.glb");
  assertMessages(stderr, "warning", []);
  assert.deepEqual(frames[10].objects, frames[0].objects);
  assert.equal(glbJson(folder.bytes("out.glb")).meshes[0].primitives[0].targets.length, 10);
  assert.equal(folder.bake(scene, "--fps", 24).report.hash, report.hash);
  scene.jiggles[0].frequency = 3;
  assert.notEqual(folder.bake(scene).report.hash, report.hash);
});

test("a line jiggles, and is baked as a tube", (t) => {
  const folder = scratch(t);
  const points = [
    [0, 1, 0],
    [0, 2, 0],
  ];
  const { frames } = folder.bake(
    padScene({}, { node: { mesh: { line: { points } } } }),
    "-o",
    "out.glb",
  );
  assert.ok(largest(offsets(frames, "pad", points)) > 0.1);
  assert.equal(glbJson(folder.bytes("out.glb")).meshes[0].primitives[0].mode, 4);
});

test("mistakes are named", (t) => {
  const folder = scratch(t);
  const wrong = {
    frequncy: 1,
    damping_ratio: -1,
    mask: { color: "r" },
    pivot: "pat",
    inertia: { anchor: "ship" },
  };
  const scene = padScene(wrong, { nodes: [{ name: "other", mesh: grid }] });
  scene.jiggles.push({ node: "other", name: "pad", pivot: 3 }, { node: "pad" }, {});
  const { status, stderr } = folder.run("check", folder.write("s.json", scene));
  assert.equal(status, 1);
  assertMessages(stderr, "error", [
    /\[0\].frequncy: unknown key; did you mean "frequency"/,
    /\[0\].damping_ratio: must be/,
    /\[0\].mask.color: the mesh has no vertex colours/,
    /\[0\].pivot: .*did you mean "pad"/,
    /\[0\].inertia.anchor: there is no node called "ship"/,
    /\[1\].name: another object already has the name "pad"/,
    /\[1\].pivot: must be a point, \[x, y, z\], or a node's name/,
    /\[2\].node: the item at line \d+ already moves this mesh/,
    /\[3\]: the key "node" is missing/,
  ]);
});
