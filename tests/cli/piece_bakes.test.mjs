// What the outputs hold of clones and rigid bodies.
import assert from "node:assert/strict";
import test from "node:test";
import { readTrack } from "../external/glb_contents.mjs";
import { clones, rigidBodies } from "../external/scenes.mjs";
import { assertNear, scratch } from "../support/supple.mjs";
import { glbJson } from "./fixtures.mjs";

const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

/** Where a GLB's node puts a point of its mesh. */
function placed(bytes, name, frame, point) {
  const [shift, q, scale] = ["translation", "rotation", "scale"].map((path) =>
    readTrack(bytes, name, path, frame),
  );
  const p = point.map((x, axis) => x * scale[axis]);
  const once = cross(q, p);
  const twice = cross(q, once);
  return p.map((x, axis) => shift[axis] + x + 2 * (q[3] * once[axis] + twice[axis]));
}

function assertCachesHold(folder, frames, name) {
  const [pc2, mdd] = [folder.bytes("a.pc2"), folder.bytes("a.mdd")];
  const numbers = frames.flatMap(({ objects }) => objects[name].flat());
  assert.equal(pc2.length, 32 + 4 * numbers.length);
  const inPc2 = numbers.map((_, i) => pc2.readFloatLE(32 + 4 * i));
  const inMdd = numbers.map((_, i) => mdd.readFloatBE(8 + 4 * (frames.length + i)));
  assertNear([inPc2, inMdd], [numbers, numbers], 1e-7);
}

test("a rigid body's vertices keep their order, and its tracks put them in place", (t) => {
  const folder = scratch(t);
  const scene = rigidBodies(folder);
  const { frames } = folder.bake(scene, "-o", "a.glb");
  const bytes = folder.bytes("a.glb");
  const points = [
    [1, 0, 0],
    [1.5, 0, 0],
    [1, 0.3, 0],
    [1, 0, 0.4],
  ];
  for (const name of ["falls", "held"]) {
    for (const [k, { objects }] of frames.entries())
      assertNear(
        points.map((point) => placed(bytes, name, k, point)),
        objects[name],
        1e-5,
      );
  }
  const turns = frames.map((_, k) => readTrack(bytes, "held", "rotation", k));
  assert.ok(turns.slice(1).every((q, k) => dot(q, turns[k]) > 0.9));

  for (const body of scene.soft_bodies) body.mode = "surface";
  const soft = folder.bake(scene).frames;
  for (const name of ["falls", "held", "sheared"])
    assertNear(frames[0].objects[name], soft[0].objects[name], 1e-6);
  assertNear(frames.at(-1).objects.held, soft.at(-1).objects.held, 1e-5);
});

test("a point cache holds a rigid body's vertices", (t) => {
  const folder = scratch(t);
  const args = ["--object", "falls", "-o", "a.pc2", "-o", "a.mdd"];
  assertCachesHold(folder, folder.bake(rigidBodies(folder), ...args).frames, "falls");
});

test("each clone is one point and one node", (t) => {
  const folder = scratch(t);
  const { frames } = folder.bake(clones(), "-o", "a.glb", "-o", "a.pc2", "-o", "a.mdd");
  assertCachesHold(folder, frames, "cubes");
  const bytes = folder.bytes("a.glb");
  const { nodes } = glbJson(bytes);
  const names = nodes.find(({ name }) => name === "cubes").children.map((i) => nodes[i].name);
  assert.equal(names.length, 8);
  for (const [k, { objects }] of frames.entries()) {
    assertNear(
      names.map((name) => placed(bytes, name, k, [0, 0, 0])),
      objects.cubes,
      1e-6,
    );
  }
  const [x, y, z] = readTrack(bytes, names[0], "scale", 0);
  assertNear(x * y * z, -1, 1e-5);
});

test("clones too many to draw are refused before they are simulated", (t) => {
  const folder = scratch(t);
  const scene = clones();
  scene.nodes[0].mesh = { grid: { size: [30, 30], vertices: [60, 60] } };
  scene.soft_bodies[0].clones.mesh = { icosphere: { radius: 0.1, subdivisions: 4 } };
  const { status, stderr } = folder.run("bake", folder.write("s.json", scene), "-o", "a.png");
  assert.equal(status, 1);
  assert.match(stderr, /a\.png: the clones have 18432000 triangles/);
});
