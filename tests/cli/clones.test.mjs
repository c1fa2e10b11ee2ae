// Clones and rigid bodies in a scene.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { assertMessages, cubeObj, distance, grid, gridVertices } from "./fixtures.mjs";

const sceneOf = (node, body, top) => ({
  duration: 0,
  nodes: [{ name: "it", ...node }],
  soft_bodies: [{ node: "it", ...body }],
  ...top,
});
const last = ({ frames }) => frames.at(-1).objects.it;
const pair = { count: [1, 2, 1], spacing: 1 };
const hanging = { material: "none", mass: 2, drag: 10, pin: { vertices: [1] }, substeps: 20 };

test("a grid is centred on its node, and counts along x, then y, then z", (t) => {
  const clones = { grid: { count: [3, 2, 2], spacing: [1, 2, 4] } };
  const baked = scratch(t).bake(sceneOf({ position: [0, 10, 0], color: "#ff0000" }, { clones }));
  const places = [-2, 2].flatMap((z) => [9, 11].flatMap((y) => [-1, 0, 1].map((x) => [x, y, z])));
  assertNear(last(baked), places, 1e-5);
  assert.equal(baked.report.objects.it.vertices, 12);
  assertMessages(baked.stderr, "warning", []);
});

test("a link stretches by mg/k, and tears past its length", (t) => {
  const folder = scratch(t);
  const body = { ...hanging, clones: { grid: pair }, stretch: { stiffness: 50 } };
  const hung = folder.bake(sceneOf({}, { ...body, tear: 1.3 }, { duration: 3 }));
  assertNear(distance(...last(hung)), 1 + 9.81 / 50, 2e-3);
  assert.equal(hung.report.objects.it.torn, 0);
  const torn = folder.bake(sceneOf({}, { ...body, tear: 1.1 }, { duration: 3 }));
  assert.equal(torn.report.objects.it.torn, 1);
  assert.ok(distance(...last(torn)) > 3);
  assertMessages(torn.stderr, "warning", []);
});

test("a grid links along its axes and its faces' diagonals, unless a distance is given", (t) => {
  const folder = scratch(t);
  // Every link is too long for its rest length, so each one tears at once.
  const links = (clones, node = {}) => {
    const body = { clones, material: "none", stretch: { stiffness: 1e-3 }, tear: 1.1 };
    const scene = sceneOf(node, { ...body, rest_length: 0.5 }, { duration: 1 });
    return folder.bake(scene).report.objects.it.torn;
  };
  const cell = { count: 2, spacing: 1 };
  assert.equal(links({ grid: cell }), 12 + 12);
  assert.equal(links({ grid: cell, link_distance: 1 }), 12);
  assert.equal(links({ grid: cell, link_distance: 1.8 }), 12 + 12 + 4);
  assert.equal(links({}, { mesh: grid }), 12);
  assert.equal(links({}, { mesh: { box: { segments: 1 } } }), 12);
});

test("coincident vertices make one clone, and lists count the clones", (t) => {
  const folder = scratch(t);
  const quad = "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 1 0 0\nv 0 0 1\nv 1 0 1\n";
  const mesh = folder.write("a.obj", `${quad}g near\nf 1 3 2\ng far\nf 4 5 6\n`);
  const fell = (pin) => {
    const body = { mode: "clones", material: "none", pin };
    return last(folder.bake(sceneOf({ mesh }, body, { duration: 0.2 }))).map(([, y]) => y < -0.1);
  };
  assert.deepEqual(fell({ vertices: [3] }), [true, true, true, false]);
  assert.deepEqual(fell({ values: [1, 0, 1, 0] }), [false, true, false, true]);
  assert.deepEqual(fell({ group: "far" }), [true, false, false, false]);
  assertNear(last(folder.bake(sceneOf({ mesh: grid }, { mode: "clones" }))), gridVertices, 1e-6);
});

test("a clone is its own mesh, else the node's on a grid, else a cube of half the gap", (t) => {
  const folder = scratch(t);
  const restingHeight = (node, clones) => {
    const body = { clones, thickness: 0 };
    const top = { duration: 2, colliders: [{ plane: {} }] };
    return last(folder.bake(sceneOf({ position: [0, 0.6, 0], ...node }, body, top)))[0][1];
  };
  const row = { count: [2, 1, 1], spacing: [1.2, 0, 0] };
  const box = { box: { size: 0.4, segments: 1 } };
  const file = folder.write("cube.obj", cubeObj(1, -0.5));
  assertNear(restingHeight({ mesh: box }, { grid: row, mesh: file }), 0.5, 2e-3);
  assertNear(restingHeight({ mesh: box }, { grid: row }), 0.2, 2e-3);
  assertNear(restingHeight({}, { grid: row }), 0.3, 2e-3);
  assertNear(restingHeight({ mesh: grid }, {}), 0.25, 2e-3);
});

test("a preset gives clones no shape preservation, and a written one works", (t) => {
  const folder = scratch(t);
  const gap = (shape) => {
    const body = { clones: { grid: pair }, material: "jelly", stretch: { stiffness: 0 }, shape };
    return distance(
      ...last(folder.bake(sceneOf({}, { ...body, pin: hanging.pin }, { duration: 1 }))),
    );
  };
  assert.ok(gap() > 2);
  assertNear(gap({ frequency: 20 }), 1, 0.02);
});

test("a rigid body keeps every distance as it tumbles, and comes to rest on a side", (t) => {
  const node = { mesh: { box: { segments: 1 } }, position: [0, 2, 0], rotation: [20, 0, 30] };
  const top = { duration: 4, fps: 10, colliders: [{ plane: {} }] };
  const baked = scratch(t).bake(sceneOf(node, { mode: "rigid", thickness: 0 }, top));
  const spans = (points) => points.flatMap((a) => points.map((b) => distance(a, b)));
  for (const frame of baked.frames)
    assertNear(spans(frame.objects.it), spans(baked.frames[0].objects.it), 1e-4);
  const heights = last(baked).map(([, y]) => y);
  assertNear(
    heights.sort((a, b) => a - b),
    [0, 0, 0, 0, 1, 1, 1, 1],
    3e-3,
  );
});

test("keys that change nothing in a mode get warnings, unless they are off", (t) => {
  const folder = scratch(t);
  const stiff = { stiffness: 1 };
  const line = { line: { points: gridVertices.slice(0, 3) } };
  for (const [mesh, body, keys] of [
    [
      grid,
      { mode: "clones", shear: stiff, bend: stiff, volume: stiff },
      ["shear", "bend", "volume"],
    ],
    [
      grid,
      { mode: "rigid", stretch: stiff, tear: 2, clones: { link_distance: 1 } },
      ["stretch", "tear", "clones"],
    ],
    [grid, { mode: "rigid", rest_shape: { mesh: grid }, bend: { stiffness: 0 } }, ["rest_shape"]],
    [grid, { mode: "surface", clones: { grid: {} }, max_tears: 5 }, ["clones", "max_tears"]],
    [grid, { clones: { grid: {} }, subdivide: 1 }, ["subdivide"]],
    [line, { shear: stiff, max_tears: "auto" }, ["shear"]],
  ]) {
    const { stderr } = folder.ok("check", folder.write("s.json", sceneOf({ mesh }, body)));
    assertMessages(
      stderr,
      "warning",
      keys.map((key) => new RegExp(`\\.${key}: changes nothing`)),
    );
  }
});

test("clones without links, or stiffer than their substeps reach, get a warning", (t) => {
  const folder = scratch(t);
  for (const [body, pattern] of [
    [{ clones: { grid: pair, link_distance: 0.9 } }, /link_distance: no clone has a link/],
    [
      { clones: { grid: pair, rotation_stiffness: 1e9 }, substeps: 1 },
      /rotation_stiffness: 1 substeps reach/,
    ],
  ])
    assertMessages(folder.bake(sceneOf({}, body, { duration: 0.1 })).stderr, "warning", [pattern]);
});

test("mistakes in clones are errors that name the key", (t) => {
  const folder = scratch(t);
  const line = { line: { points: gridVertices.slice(0, 3) } };
  for (const [node, body, pattern] of [
    [{}, { mode: "clones" }, /node: the node has no mesh/],
    [{}, { clones: { grid: { count: 100 } } }, /grid: .* 1000000 clones; expected 1 to 100000/],
    [{}, { clones: { grid: { count: [2, 0, 2] } } }, /grid: .* 0 clones/],
    [{}, { clones: { grid: { spacing: [1, 0, 1] } } }, /spacing: must be at least/],
    [{}, { clones: { grid: { cuont: 2 } } }, /cuont: .*did you mean "count"/],
    [{}, { clones: { grid: {}, mesh: line } }, /clones.mesh: the mesh has no faces/],
    [{}, { clones: { grid: {}, mesh: "no.obj" } }, /clones.mesh: .*no.obj/],
    [
      {},
      { clones: { grid: { count: 8 }, link_distance: 9 } },
      /clones: .*lower clones.link_distance/,
    ],
    [{}, { clones: { grid: pair }, pin: { vertices: [2] } }, /vertices\[0\]: .*0 to 1/],
    [{}, { clones: { grid: {} }, pressure: 1 }, /cannot hold pressure/],
    [{ mesh: line }, { mode: "rigid" }, /the mesh has no faces/],
  ]) {
    const { status, stderr } = folder.run("check", folder.write("s.json", sceneOf(node, body)));
    assert.equal(status, 1);
    assertMessages(stderr, "error", [pattern]);
  }
});
