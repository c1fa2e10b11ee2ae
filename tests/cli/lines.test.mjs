// Lines in a scene.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { glbJson } from "./fixtures.mjs";

const sceneOf = (mesh, body) => ({
  duration: 0,
  nodes: [{ name: "rope", mesh }],
  soft_bodies: [{ node: "rope", ...body }],
});
const corner = [
  [0, 0, 0],
  [3, 0, 0],
  [3, 1, 0],
];
const startOf = (t, line) => scratch(t).bake(sceneOf({ line })).frames[0].objects.rope;
const gaps = (points) =>
  points.slice(1).map((point, i) => Math.hypot(...point.map((x, axis) => x - points[i][axis])));

test("a line keeps its points, or spreads vertices evenly along them", (t) => {
  assertNear(startOf(t, { points: corner }), corner, 1e-6);
  const even = startOf(t, { points: corner, vertices: 5 });
  assertNear(even, [0, 1, 2, 3].map((x) => [x, 0, 0]).concat([[3, 1, 0]]), 1e-6);
});

test("a smooth line rounds its corner and still passes through it", (t) => {
  const points = startOf(t, { points: corner, smooth: true, vertices: 201 });
  assertNear([points[0], points.at(-1)], [corner[0], corner[2]], 1e-6);
  assert.ok(Math.max(...gaps(points)) < 1.05 * Math.min(...gaps(points)));
  assert.ok(Math.min(...points.map(([x, y]) => Math.hypot(x - 3, y))) < 0.015);
  assert.ok(Math.min(...points.map(([, y]) => y)) < -0.05);
});

test("a GLB holds a tube of the line's thickness, and a point cache the line", (t) => {
  const folder = scratch(t);
  const line = { points: corner.slice(0, 2), vertices: 4 };
  const scene = folder.write("s.json", sceneOf({ line }, { thickness: 0.1 }));
  folder.ok("bake", scene, "-o", "a.glb", "-o", "a.pc2");
  const { meshes, accessors } = glbJson(folder.bytes("a.glb"));
  const { min, max } = accessors[meshes[0].primitives[0].attributes.POSITION];
  assertNear(
    max.map((x, axis) => x - min[axis]),
    [3.2, 0.2, 0.2],
    1e-5,
  );
  assert.equal(folder.bytes("a.pc2").length, 32 + 4 * 12);
});

test("mode picks a file's faces or its lines", (t) => {
  const folder = scratch(t);
  const mesh = folder.write("both.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nl 1 4\n");
  const faces = folder.bake(sceneOf(mesh));
  assert.equal(faces.report.objects.rope.vertices, 3);
  assert.match(faces.stderr, /lines just ride/);
  assert.equal(folder.bake(sceneOf(mesh, { mode: "line" })).report.objects.rope.vertices, 4);
  const net = folder.bake(sceneOf({ grid: { vertices: 3 } }, { mode: "line" }));
  assert.equal(net.report.objects.rope.vertices, 9);
  for (const [scene, message] of [
    [sceneOf({ line: { points: corner } }, { mode: "surface" }), /has no faces/],
    [sceneOf({ line: { points: [[0, 0, 0]] } }), /mesh.line: a line needs 2 to/],
    [sceneOf({ line: { points: [corner[0], corner[0]], vertices: 3 } }), /has any length/],
  ]) {
    const { status, stderr } = folder.run("check", folder.write("s.json", scene));
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});
