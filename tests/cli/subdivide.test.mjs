// The soft body key `subdivide`.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { armGltf, assertMessages, clothScene, glbJson, sleeve, tga } from "./fixtures.mjs";

const quad = { grid: { size: [2, 2], vertices: [2, 2] } };

/** Two unit quads along X, each with its own UVs and material. */
function writeStrip(folder) {
  folder.write("strip.mtl", "newmtl felt\nKd 1 0 0\nnewmtl lace\nKd 1 1 1\n");
  const vertices = [0, 1, 2].map((x) => `v ${x} 0 0\nv ${x} 0 1\n`).join("");
  const faces = "usemtl felt\nf 1/1 2/1 4/1 3/1\nusemtl lace\nf 3/2 4/2 6/2 5/2\n";
  return folder.write("strip.obj", `mtllib strip.mtl\n${vertices}vt 0 0\nvt 1 1\n${faces}`);
}

/**
 * Each case is a map, and the weight that it should give at [x, z]. Loose vertices that are pinned
 * by the map must fall as those of a fine grid do, when it is given those weights as `values`.
 */
function assertWeights(folder, mesh, cases) {
  const bake = (bodies) =>
    folder.bake({
      duration: 0.25,
      fps: 4,
      nodes: bodies.map(({ mesh }, i) => ({ name: `n${i}`, mesh })),
      soft_bodies: bodies.map(({ body }, i) => ({
        node: `n${i}`,
        material: "none",
        body_collision: false,
        ...body,
      })),
    }).frames;
  const [start, end] = bake(cases.map(([pin]) => ({ mesh, body: { pin, subdivide: 2 } })));
  const places = start.objects.n0;
  const fine = { grid: { vertices: [places.length, 2] } };
  const [, expected] = bake(
    cases.map(([, weigh]) => {
      const row = places.map(([x, , z]) => Number(weigh(x, z)));
      return { mesh: fine, body: { pin: { values: [...row, ...row] } } };
    }),
  );
  const heights = (frame, i) => frame.objects[`n${i}`].slice(0, places.length).map(([, y]) => y);
  for (const i of cases.keys()) assertNear(heights(end, i), heights(expected, i), 1e-5);
}

test("a quad split 5 times drapes as a grid of 33 by 33 does", (t) => {
  const drape = (mesh, subdivide) => {
    const { frames } = scratch(t).bake(
      clothScene({
        duration: 1,
        fps: 1,
        node: { mesh, position: [0.1, 0.6, 0] },
        body: { subdivide },
        colliders: [{ sphere: { radius: 0.5 } }],
      }),
    );
    const [start, end] = frames.map((frame) => frame.objects.cloth);
    const order = [...start.keys()].sort(
      (a, b) => start[a][2] - start[b][2] || start[a][0] - start[b][0],
    );
    return order.map((v) => end[v]);
  };
  const draped = drape(quad, 5);
  assert.ok(draped[0][1] < 0 && draped[16 * 33 + 16][1] > 0.45);
  assertNear(draped, drape({ grid: { size: [2, 2], vertices: [33, 33] } }, 0), 1e-4);
});

test("every output has the file's vertices, and then each added one once", (t) => {
  const folder = scratch(t);
  const scene = clothScene({ fps: 4, node: { mesh: writeStrip(folder) }, body: { subdivide: 2 } });
  const files = ["a.pc2", "a.mdd", "a.glb", "a.png"].flatMap((name) => ["-o", name]);
  const { frames, report } = folder.bake(scene, ...files);
  const start = frames[0].objects.cloth;
  const own = [0, 1, 2].flatMap((x) => [0, 1].map((z) => [x, 0, z]));
  assertNear(start.slice(0, 6), own, 1e-6);
  assert.equal(start.length, 9 * 5);
  assert.equal(new Set(start.map(String)).size, 9 * 5);
  assert.equal(report.objects.cloth.vertices, 9 * 5);
  assert.equal(folder.bytes("a.pc2").readUInt32LE(16), 9 * 5);
  assert.equal(folder.bytes("a.mdd").readUInt32BE(4), 9 * 5);

  const { meshes, materials, accessors } = glbJson(folder.bytes("a.glb"));
  const parts = meshes.flatMap((mesh) => mesh.primitives);
  assert.deepEqual(
    parts.map((part) => [materials[part.material].name, accessors[part.indices].count]),
    ["felt", "lace"].map((name) => [name, 16 * 6]),
  );
});

test("lists and groups count the file's vertices, across a UV seam", (t) => {
  const folder = scratch(t);
  assertWeights(folder, writeStrip(folder), [
    [{ vertices: [2] }, (x, z) => x === 1 && z === 0],
    [{ vertices: [2, 3] }, (x) => x === 1],
    [{ vertices: [0, 1, 2] }, (x, z) => x === 0 || (x <= 1 && z === 0)],
    [{ vertices: [2, 3, 4, 5], invert: true }, (x) => x < 1],
    [{ values: [0, 0, 0, 0.5, 0, 1] }, (x, z) => (x * z) / 2],
    [{ group: "lace" }, (x) => x >= 1],
    [{ uv: "u" }, (x) => x >= 1],
    [{ box: { min: [0.2, -1, 0], max: [0.6, 1, 1] } }, (x) => x > 0.2 && x < 0.6],
  ]);
});

test("what a glTF holds is interpolated, and an image is read at the added vertices", (t) => {
  const folder = scratch(t);
  const across = (rows, channel) => (x, z) => {
    const [a, b, c, d] = rows.map((row) => row[channel]);
    return z > x ? a + z * (b - a) + x * (c - b) : a + x * (d - a) + z * (c - d);
  };
  const stripe = [0, 0, 0, 255, 255, 0, 0, 0].map((red) => [red, 0, 0]);
  const u = across(sleeve.TEXCOORD_0, 0);
  const onStripe = (x, z) => Math.max(0, Math.min(1, 1.5 - 8 * Math.abs(u(x, z) - 0.5)));
  assertWeights(folder, folder.write("arm.gltf", armGltf()), [
    [{ color: "g" }, across(sleeve.COLOR_0, 1)],
    [{ uv: "u", set: 1 }, across(sleeve.TEXCOORD_1, 0)],
    [{ attribute: "_SOFT" }, across(sleeve._SOFT, 0)],
    [{ joint: "hand" }, across(sleeve.WEIGHTS_0, 1)],
    [{ image: folder.write("mask.tga", tga([stripe])) }, onStripe],
  ]);
});

test("lines are split, and faces become a finer net", (t) => {
  const folder = scratch(t);
  const points = [0, 4].map((x) => [x, 0, 0]);
  const rope = clothScene({ node: { mesh: { line: { points } } }, body: { subdivide: 2 } });
  const start = folder.bake(rope, "-o", "rope.glb").frames[0].objects.cloth;
  const xs = start.map(([x]) => x);
  assertNear(xs, [0, 4, 1, 2, 3], 1e-6);

  const obj = "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nv 2 0 0\nf 1 2 3 4\ng cord\nl 2 5\n";
  const body = { mode: "line", subdivide: 2, pin: { group: "cord" } };
  const node = { mesh: folder.write("net.obj", obj) };
  const { frames, report } = folder.bake(clothScene({ node, body }));
  assert.equal(report.objects.cloth.vertices, 25 + 4);
  assert.equal(frames.at(-1).objects.cloth.filter(([, y]) => Math.abs(y) < 1e-6).length, 5);
});

test("a wrong count says what was expected", (t) => {
  const folder = scratch(t);
  for (const [body, expected] of [
    ...[-1, 1.5, 11, "2"].map((subdivide) => [{ subdivide }, /\.subdivide: .*whole.* 0 to 10/]),
    [{ subdivide: 10 }, /\.subdivide: .* 4198401 vertices; the limit is 4000000/],
    [{ subdivide: 1, pin: { vertices: [9] } }, /vertices\[0\]: .* 0 to 8/],
    [{ subdivide: 1, pin: { values: Array(25).fill(0) } }, /9 numbers.* before subdividing/],
  ]) {
    const { status, stderr } = folder.run("check", folder.write("s.json", clothScene({ body })));
    assert.equal(status, 1);
    assertMessages(stderr, "error", [expected]);
  }
});
