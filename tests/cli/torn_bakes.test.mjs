// What the outputs hold of a body that tears.
import assert from "node:assert/strict";
import test from "node:test";
import { readMesh } from "../external/glb_contents.mjs";
import { brokenRope, tornSheet } from "../external/scenes.mjs";
import { assertNear, scratch } from "../support/supple.mjs";

const distance = (a, b) => Math.hypot(...a.map((x, axis) => x - b[axis]));

function bake(t, makeScene, changes = {}) {
  const folder = scratch(t);
  const scene = makeScene(folder);
  const name = scene.soft_bodies[0].node;
  Object.assign(scene.soft_bodies[0], changes);
  const { frames, report } = folder.bake(scene, "-o", "a.glb", "-o", "a.pc2", "-o", "a.mdd");
  return {
    folder,
    ...report.objects[name],
    frames: frames.map(({ objects }) => objects[name]),
    mesh: readMesh(folder.bytes("a.glb"), name),
  };
}

for (const subdivide of [0, 1])
  test(`torn vertices follow the others, once each, with subdivide ${subdivide}`, (t) => {
    const whole = bake(t, tornSheet, { tear: 0, subdivide });
    const { frames, torn, vertices, folder } = bake(t, tornSheet, { subdivide });
    const [count, start] = [whole.frames[0].length, frames[0]];
    assert.ok(whole.torn === 0 && torn > 0 && start.length > count);
    assert.equal(start.length, vertices);
    assert.deepEqual(start.slice(0, count), whole.frames[0]);
    const places = new Set(whole.frames[0].map(String));
    assert.ok(start.every((place) => places.has(String(place))));
    assert.ok(frames.every(({ length }) => length === start.length));
    const paths = start.map((_, v) => frames.map((frame) => frame[v]).join());
    assert.equal(new Set(paths).size, start.length);

    const [pc2, mdd] = [folder.bytes("a.pc2"), folder.bytes("a.mdd")];
    assert.deepEqual([pc2.readUInt32LE(16), mdd.readUInt32BE(4)], [start.length, start.length]);
    const numbers = frames.flat(2);
    const inPc2 = numbers.map((_, i) => pc2.readFloatLE(32 + 4 * i));
    const inMdd = numbers.map((_, i) => mdd.readFloatBE(8 + 4 * (frames.length + i)));
    assertNear([inPc2, inMdd], [numbers, numbers], 1e-7);
  });

test("each torn triangle keeps its UVs, colours and material, and none spans a tear", (t) => {
  const whole = bake(t, tornSheet, { tear: 0 }).mesh;
  const { mesh, frames } = bake(t, tornSheet);
  const looks = ({ triangles, materials, POSITION, TEXCOORD_0, COLOR_0 }) =>
    triangles.map((corners, i) => [
      materials[i],
      corners.map((v) => [POSITION[v], TEXCOORD_0[v], COLOR_0[v]]),
    ]);
  assert.deepEqual(looks(mesh), looks(whole));
  const end = mesh.positionsAt(frames.length - 1);
  assertNear(end.slice(0, frames[0].length), frames.at(-1), 2e-5);
  for (const place of end) assert.ok(frames.at(-1).some((point) => distance(point, place) < 2e-5));
  for (const [a, b, c] of mesh.triangles)
    assert.ok(Math.max(distance(end[a], end[b]), distance(end[a], end[c])) < 0.5);
});

test("room for tears that never come changes nothing", (t) => {
  const { frames, torn, mesh } = bake(t, tornSheet, { tear: 100 });
  const whole = bake(t, tornSheet, { tear: 0 });
  assert.equal(torn, 0);
  assert.equal(frames[0].length, whole.frames[0].length);
  assert.deepEqual(mesh.triangles, whole.mesh.triangles);
});

test("a broken rope's tubes part, and each is closed", (t) => {
  const { frames, torn, mesh } = bake(t, brokenRope);
  assert.ok(torn > 0);
  assert.equal(frames[0].length, 9 + torn);
  const end = mesh.positionsAt(frames.length - 1);
  const vAt = new Map(); // across a break, the texture carries on
  for (const [v, place] of mesh.POSITION.entries()) {
    const [key, along] = [place.map((x) => x.toFixed(5)).join(), mesh.TEXCOORD_0[v][1]];
    assert.equal(vAt.get(key) ?? along, along);
    vAt.set(key, along);
  }
  const edges = new Map();
  for (const corners of mesh.triangles) {
    const places = corners.map((v) => end[v].map((x) => Math.round(x * 1e4)).join());
    assert.ok(distance(end[corners[0]], end[corners[2]]) < 0.3);
    for (const [k, from] of places.entries()) {
      const to = places[(k + 1) % 3];
      const key = [from, to].sort().join(" ");
      if (from !== to) edges.set(key, (edges.get(key) ?? 0) + (from < to ? 1 : -1));
    }
  }
  assert.ok([...edges.values()].every((balance) => balance === 0));
});

test("the size of a GLB is judged by a rope's tubes, before it is simulated", (t) => {
  const folder = scratch(t);
  const scene = brokenRope();
  scene.nodes[1].mesh.line.vertices = 1000;
  const args = ["--fps", 60, "--duration", 500, "-o", "a.glb"];
  const { status, stderr } = folder.run("bake", folder.write("s.json", scene), ...args);
  assert.equal(status, 1);
  assert.match(stderr, /a\.glb: .*4 GB/);
});
