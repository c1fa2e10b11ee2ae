// Baked vertex animation textures, decoded on the CPU.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { assertValid } from "../external/glb.mjs";
import { readMesh } from "../external/glb_contents.mjs";
import { brokenRope, tornSheet } from "../external/scenes.mjs";
import { assertFlatNormals, assertWithinStep, bakeTexture, playOnCpu } from "../shaders/baked.mjs";
import { examples, flatScene, formats, swingingScene, turningScene } from "../shaders/scenes.mjs";
import { assertNear, scratch } from "../support/supple.mjs";
import { shake, strand } from "./chain_fixtures.mjs";
import { assertMessages } from "./fixtures.mjs";

function assertPlays(baked, check = () => {}) {
  assert.equal(baked.info.frames, baked.points.length);
  baked.points.forEach((points, frame) => {
    const played = playOnCpu(baked, frame);
    assertWithinStep(baked, played, points);
    check(baked, played);
  });
}

function assertRefused(folder, scene, args, pattern) {
  const input = folder.write("scene.json", scene);
  const before = folder.files();
  const { status, stderr } = folder.run("bake", input, "-o", "b.vat.png", ...args);
  assert.equal(status, 1, stderr);
  assertMessages(stderr, "error", [pattern]);
  assert.deepEqual(folder.files(), before);
}

test("a lopsided mesh turned about each axis keeps its axes and normals in every format", (t) => {
  const folder = scratch(t);
  for (const format of formats) {
    const baked = bakeTexture(folder, turningScene(folder), ...format);
    assert.ok(Math.max(...baked.info.textures[0].step) < 2.1 / 2 ** Math.min(format[2], 11));
    assertPlays(baked, assertFlatNormals);
  }
});

test("a rigid body plays as a soft one does, even when mirrored", (t) => {
  const folder = scratch(t);
  const scene = turningScene(folder, { mode: "rigid" });
  scene.nodes[0].scale = [-1, 2, 0.5];
  assertPlays(bakeTexture(folder, scene, "exr"), assertFlatNormals);
});

test("a jiggle and a deformer play, with a valid mesh", async (t) => {
  for (const example of examples) {
    const folder = scratch(t);
    const baked = bakeTexture(folder, ...example);
    assert.ok(baked.info.max[0] - baked.info.min[0] > 0.03);
    assertPlays(baked);
    const normals = playOnCpu(baked, 0).map(({ normal }) => normal);
    assertNear(normals, baked.mesh.NORMAL, 1e-4);
    await assertValid(folder.bytes("a.vat.glb"));
  }
});

test("rows wrap at --size, and each convention orders them its own way", async (t) => {
  const folder = scratch(t);
  const texels = ({ info, lookups }) =>
    lookups.map(([u, v]) => [u * info.width - 0.5, v * info.height - 0.5]);
  const indices = Array.from({ length: 20 }, (_, i) => i);
  const own = bakeTexture(folder, swingingScene([5, 4]), "png", "--size", 8);
  assert.deepEqual([own.info.width, own.info.height, own.info.frame_step[1]], [8, 36, 3]);
  assertNear(
    texels(own),
    indices.map((i) => [i % 8, i >> 3]),
    1e-4,
  );
  assertPlays(own);
  await assertValid(folder.bytes("a.vat.glb"));

  const open = bakeTexture(folder, swingingScene([5, 4]), "png", "--size", 8, "--vat", "openvat");
  assert.deepEqual([open.info.height, open.info.frame_step[1], open.info.uv_set], [36, 1, 1]);
  assertNear(
    texels(open),
    indices.map((i) => [(19 - i) % 8, ((19 - i) >> 3) * 6]),
    1e-4,
  );
  assert.deepEqual(open.info["os-remap"], { Min: open.info.min, Max: open.info.max, Frames: 6 });
  for (const bound of [...open.info.min, ...open.info.max])
    assertNear(bound * 10, Math.round(bound * 10), 1e-9);
  assertPlays(open);
});

test("by UV a frame is a square, and a long bake puts frames side by side", (t) => {
  const scene = swingingScene([5, 4], { fps: 80 });
  const baked = bakeTexture(scratch(t), scene, "png", "--layout", "uv", "--size", 50, "--bits", 8);
  const { width, height, columns } = baked.info;
  assert.deepEqual([width, height, columns], [450, 500, 9]);
  assertNear(
    baked.lookups.map(([u, v]) => [u * width, v * height]),
    baked.mesh.TEXCOORD_0.map((uv) => uv.map((x) => Math.max(Math.ceil(x * 50) - 1, 0) + 0.5)),
    1e-3,
  );
  assertPlays(baked);
});

test("bounds hold every sample, and never meet on a flat axis or in a still bake", (t) => {
  for (const convention of ["supple", "openvat"]) {
    for (const duration of [0.5, 0]) {
      const baked = bakeTexture(
        scratch(t),
        { ...flatScene(), duration },
        "exr",
        "--vat",
        convention,
      );
      assert.ok(baked.info.min.every((low, axis) => low <= 0 && low < baked.info.max[axis]));
      assert.ok(baked.image.data.every((value) => value >= 0 && value <= 1));
      assertPlays(baked);
    }
  }
});

test("OpenVAT's loop leaves out the frame that repeats the first", (t) => {
  const scene = swingingScene([3, 3], { loop: true });
  assert.equal(bakeTexture(scratch(t), scene, "png").info.frames, 6);
  const { info } = bakeTexture(scratch(t), scene, "png", "--vat", "openvat");
  assert.deepEqual(info.animations.bake, {
    startFrame: 1,
    endFrame: 5,
    framerate: 10,
    looping: true,
  });
});

test("a torn sheet and a rope's tubes play as in the GLB", (t) => {
  for (const makeScene of [tornSheet, brokenRope]) {
    const folder = scratch(t);
    const baked = bakeTexture(folder, makeScene(folder), "exr", "-o", "a.glb");
    const last = baked.info.frames - 1;
    assertNear(
      playOnCpu(baked, last).map(({ position }) => position),
      readMesh(folder.bytes("a.glb"), baked.info.object).positionsAt(last),
      1e-5,
    );
  }
});

test("the lookup leaves a second UV set alone, unless OpenVAT needs its place", (t) => {
  const folder = scratch(t);
  const scene = swingingScene([3, 3]);
  const first = bakeTexture(folder, scene, "png");
  fs.renameSync(folder.path("a.vat.glb"), folder.path("two_sets.glb"));
  scene.nodes = [{ name: "sheet", mesh: "two_sets.glb" }];
  scene.soft_bodies[0].node = "sheet";
  const own = bakeTexture(folder, scene, "png", "--size", 2);
  assert.equal(own.info.uv_set, 2);
  assert.deepEqual(own.mesh.TEXCOORD_1, first.lookups);
  const { stderr } = bakeTexture(folder, scene, "png", "--vat", "openvat");
  assertMessages(stderr, "warning", [/takes the place of TEXCOORD_1/]);
});

test("an EXR and a PNG of one name share the files beside them", (t) => {
  const folder = scratch(t);
  const { info } = bakeTexture(folder, flatScene(), "exr", "-o", "a.vat.png");
  assert.deepEqual(
    info.textures.map(({ file, bits }) => `${file} ${bits}`),
    ["a.vat.exr 32", "a.vat.png 16"],
  );
});

test("what cannot be written is refused, and leaves no file", (t) => {
  const folder = scratch(t);
  const sheet = swingingScene([40, 40], { duration: 9000 }); // minutes, if it were simulated
  assertRefused(folder, sheet, [], /b.vat.png: the texture would be .* lower --fps or --duration$/);
  assertRefused(folder, sheet, ["--duration", 1, "--size", 1], /1 by 35200, .* raise --size/);
  assertRefused(folder, sheet, ["--layout", "uv", "--size", 9000], /lower .* or --size/);
  assertRefused(folder, sheet, ["--layout", "uv", "--size", 8], /share .*\b40\b/);
  assertRefused(folder, turningScene(folder), ["--layout", "uv"], /has no UVs/);
  assertRefused(folder, turningScene(folder, { mode: "clones" }), [], /clones move whole/);
  assertRefused(folder, flatScene(), ["-o", "b.vat.glb"], /b.vat.glb: two outputs name this file/);
  const torn = swingingScene([5, 4], { gravity: [0, -200, 0] });
  Object.assign(torn.soft_bodies[0], { material: "rubber", tear: 1.01 });
  assertRefused(folder, torn, ["--layout", "uv"], /as at a tear; use --layout index/);
  const nodes = [{ name: "hand", position: shake }, ...strand("tail")];
  assertRefused(folder, { nodes, chains: [{ roots: ["tail"] }] }, [], /a chain moves bones/);
  fs.mkdirSync(folder.path("b.vat.json"));
  assertRefused(folder, flatScene(), [], /b.vat.json: cannot write it/);
});

test("a texture's option without a texture gets a warning", (t) => {
  const { stderr } = scratch(t).bake(flatScene(), "--bits", 8);
  assertMessages(stderr, "warning", [/--bits changes nothing without a .vat.exr or .vat.png/]);
});
