import assert from "node:assert/strict";
import test from "node:test";
import { scratch } from "../support/supple.mjs";
import { assertValid } from "./glb.mjs";
import {
  brokenRope,
  clones,
  objSheet,
  rig,
  rigidBodies,
  ropes,
  shapes,
  tornSheet,
} from "./scenes.mjs";

function bakeValid(t, makeScene, ...args) {
  const folder = scratch(t);
  folder.ok("bake", folder.write("scene.json", makeScene(folder)), "-o", "out.glb", ...args);
  return assertValid(folder.bytes("out.glb"));
}

const tracks = ({ nodes, animations }) =>
  animations[0].channels.map(({ target }) => `${nodes[target.node].name} ${target.path}`).sort();

test("bodies and moving props", async (t) => {
  const glb = await bakeValid(t, shapes);
  assert.equal(glb.meshes.length, 4);
  assert.deepEqual(tracks(glb), [
    "ball translation",
    "ball weights",
    "flag weights",
    "pole rotation",
  ]);
});

test("one object alone", async (t) => {
  const { nodes } = await bakeValid(t, shapes, "--object", "flag");
  assert.deepEqual(
    nodes.map(({ name }) => name),
    ["flag"],
  );
});

test("a single frame", async (t) => {
  assert.equal((await bakeValid(t, shapes, "--duration", 0)).animations, undefined);
});

test("OBJ materials, with a TGA as PNG", async (t) => {
  const { materials, images } = await bakeValid(t, objSheet);
  assert.deepEqual([...new Set(materials.map(({ name }) => name))], ["print", "hem"]);
  assert.equal(images[0].mimeType, "image/png");
});

test("a skin, a morph and material extensions", async (t) => {
  const glb = await bakeValid(t, rig);
  assert.deepEqual(tracks(glb), ["knee rotation", "skin weights"]);
  assert.equal(glb.skins.length, 1);
  assert.deepEqual(glb.extensionsUsed.sort(), [
    "KHR_materials_anisotropy",
    "KHR_materials_sheen",
    "KHR_texture_transform",
  ]);
});

test("a bake that cannot fit in 4 GB is refused, and the old file is kept", (t) => {
  const folder = scratch(t);
  const nodes = [{ name: "sheet", mesh: { grid: { vertices: [50, 40] } } }];
  const scene = { supple: 1, duration: 1500, nodes, soft_bodies: [{ node: "sheet" }] };
  folder.write("out.glb", "old");
  const { status, stderr } = folder.run("bake", folder.write("scene.json", scene), "-o", "out.glb");
  assert.equal(status, 1);
  assert.match(stderr, /out\.glb: .*4 GB/);
  assert.equal(folder.text("out.glb"), "old");
});

test("ropes as tubes", async (t) => {
  const { meshes } = await bakeValid(t, ropes);
  assert.equal(meshes[0].primitives[0].mode ?? 4, 4);
});

test("a torn sheet and a broken rope", async (t) => {
  const { materials } = await bakeValid(t, tornSheet);
  assert.deepEqual(materials.map(({ name }) => name).sort(), ["hem", "print"]);
  assert.ok(tracks(await bakeValid(t, brokenRope)).includes("rope weights"));
});

test("clones share one mesh, and have no scale tracks", async (t) => {
  const glb = await bakeValid(t, clones);
  assert.equal(glb.meshes.length, 1);
  assert.equal(tracks(glb).length, 16);
  assert.ok(tracks(glb).every((track) => /^cubes_\d+ (translation|rotation)$/.test(track)));
});

test("rigid bodies have tracks, and morph targets only if sheared", async (t) => {
  const glb = await bakeValid(t, rigidBodies);
  assert.deepEqual(
    tracks(glb).filter((track) => !track.endsWith("translation")),
    ["falls rotation", "held rotation", "held scale", "sheared weights"],
  );
});

test("clones that shrink to nothing", async (t) => {
  const scene = clones();
  scene.nodes[0].scale = {
    keys: [
      [0, 1],
      [0.5, 0],
      [0.7, 0],
      [1, 1],
    ],
  };
  assert.ok(tracks(await bakeValid(t, () => scene)).includes("cubes_0 scale"));
});
