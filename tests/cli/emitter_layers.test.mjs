// A scene's keys over presets and files, and what `render` hands to the outputs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { colorFields, embedded, pexText } from "./effect_files.mjs";
import { assertEach, mean, pairs, play, single, x } from "./emitter_fixtures.mjs";
import { cubeObj, glbJson, greyPng } from "./fixtures.mjs";

const pex = (fields) =>
  pexText({
    textureImageData: embedded(greyPng([[255]], 8)),
    maxParticles: 10,
    duration: -1,
    particleLifespan: 2,
    angle: 0,
    speed: 100,
    startParticleSize: 20,
    finishParticleSize: 20,
    ...colorFields("startColor", [1, 0, 0, 1]),
    ...colorFields("finishColor", [1, 0, 0, 1]),
    ...fields,
  });

test("a key replaces a preset's, and leaves the rest", (t) => {
  const fire = { preset: "fire", seed: 1 };
  const { at, born } = play(
    scratch(t),
    {
      plain: fire,
      blue: { ...fire, color: [0, 0, 1], size: 0.5 },
      slow: { ...fire, rate: 10, life: 9, prewarm: false },
      moved: { ...fire, node: "hearth" },
    },
    { nodes: [{ name: "hearth", position: [50, 0, 0] }], fps: 1 },
  );
  const kept = (name) => at(name, 1).map((p) => [p.position, p.color[3]]);
  assert.deepEqual(kept("blue"), kept("plain"));
  assertEach(at("blue", 1), (p) => [p.color.slice(0, 3), p.size], [0, 0, 1, 0.5], 1e-6);
  assert.deepEqual([born("slow"), at("slow", 1).length], [10, 10]);
  assertNear(mean(at("moved", 1).map(x)), 50, 0.5);
});

test("a preset's parts are named after it, and go when its events are replaced", (t) => {
  const { report } = play(
    scratch(t),
    { a: { preset: "fireworks" }, b: { preset: "fireworks", events: [] } },
    { duration: 0.1 },
  );
  const names = Object.keys(report.objects);
  assert.deepEqual(
    names.filter((name) => !name.startsWith("a/")),
    ["a", "b"],
  );
  assert.ok(names.length > 2);
});

test("a name defaults to the node's, the preset's or the file's", (t) => {
  const folder = scratch(t);
  const file = folder.write("fx/jet.pex", pex());
  const emitters = [
    { node: "n", rate: 1 },
    { node: "n", rate: 1 },
    { preset: "fog" },
    { file },
    { rate: 1 },
  ];
  const { report } = folder.bake({ duration: 0.1, nodes: [{ name: "n" }], emitters });
  assert.deepEqual(Object.keys(report.objects), ["n", "n_2", "fog", "jet", "emitter"]);
});

test("a file is in pixels times pixel_size, and takes keys over it", (t) => {
  const folder = scratch(t);
  const file = folder.write("fx/jet.pex", pex());
  const bright = folder.write("bright.pex", pex(colorFields("startColor", [3, 0, 0, 3])));
  const { at } = play(
    folder,
    {
      plain: { file },
      large: { file, pixel_size: 0.1 },
      changed: { file, speed: 3, color: [0, 1, 0] },
      bright: { file: bright },
    },
    { gravity: [0, -10, 0] },
  );
  const look = (p) => [p.velocity, p.size, p.color];
  assertEach(at("plain", 1), look, [1, 0, 0, 0.2, 1, 0, 0, 1], 1e-5);
  assertEach(at("large", 1), look, [10, 0, 0, 2, 1, 0, 0, 1], 1e-5);
  assertEach(at("changed", 1), look, [3, 0, 0, 0.2, 0, 1, 0, 1], 1e-5);
  assertEach(at("bright", 1), look, [1, 0, 0, 0.2, 1, 0, 0, 1], 1e-5);
});

test("a file's room is warned of only once the scene asks for more", (t) => {
  const folder = scratch(t);
  const file = folder.write("jet.pex", pex());
  const emitters = [{ file }, { file, rate: 100 }, { file, rate: 100, max_particles: 10 }];
  const { stderr } = folder.bake({ duration: 3, fps: 1, emitters });
  assert.deepEqual(stderr.match(/emitters\[\d\]/g), ["emitters[1]"]);
});

test("render gives each form, a texture's frames and a mesh to a .glb", (t) => {
  const folder = scratch(t);
  const texture = folder.write("art/sheet.png", greyPng(pairs(0, 80, 160, 240), 8));
  const glb = (render, keys) => {
    const emitters = [{ name: "a", ...single, life: 1, speed: 1, size: 2, render, ...keys }];
    folder.ok(
      "bake",
      folder.write("scene.json", { duration: 0.6, fps: 5, emitters }),
      "-o",
      "out.glb",
    );
    const bytes = folder.bytes("out.glb");
    const json = glbJson(bytes);
    const readUvs = (index) => {
      const { bufferView, byteOffset = 0, count } = json.accessors[index];
      const start = 28 + bytes.readUInt32LE(12) + (json.bufferViews[bufferView].byteOffset ?? 0);
      const stride = json.bufferViews[bufferView].byteStride ?? 4;
      const read = (i, c) => bytes.readUInt16LE(start + byteOffset + i * stride + 2 * c) / 65535;
      return Array.from({ length: count }, (_, i) => [read(i, 0), read(i, 1)]);
    };
    const { attributes } = json.meshes.at(-1).primitives[0];
    return {
      json,
      vertices: json.accessors[attributes.POSITION].count,
      uvs: () => readUvs(attributes.TEXCOORD_0),
    };
  };
  assert.deepEqual(
    ["triangle", "sprite", "streak"].map((as) => glb({ as, blend: "add", sort: true }).vertices),
    [3, 4, 4],
  );
  assert.equal(glb({ as: "ribbon" }, { bursts: [], rate: 10 }).vertices, 12);
  const corner = (frames) => {
    const { json, uvs } = glb({ texture, frames });
    assert.equal(json.images[0].name, "sheet");
    return [0, 1].map((c) => Math.min(...uvs().map((uv) => uv[c])));
  };
  // At 0.6 of its life.
  assertNear(
    [4, [4, 1], { columns: 2, rows: 2, rate: 2 }].map(corner),
    [0, 0.5, 0.5, 0, 0.5, 0],
    1e-3,
  );
  const mesh = folder.write("cube.obj", cubeObj());
  assert.ok(glb({ as: "mesh", mesh }).json.nodes.some((node) => node.name === "a_mesh_0"));
});

test("a spin axis turns meshes about it", (t) => {
  const folder = scratch(t);
  const turn = (spin_axis) => {
    const render = { as: "mesh", mesh: { box: { segments: 1 } } };
    const emitters = [{ name: "a", ...single, rotation: 90, spin_axis, render }];
    folder.ok("bake", folder.write("scene.json", { duration: 0.1, emitters }), "-o", "out.glb");
    return glbJson(folder.bytes("out.glb")).nodes.find((node) => node.mesh >= 0).rotation;
  };
  const half = Math.SQRT1_2;
  assertNear([turn(), turn([2, 0, 0])], [0, 0, half, half, half, 0, 0, half], 1e-4);
  const random = turn("random");
  assertNear(Math.abs(random[3]), half, 1e-4);
  assert.ok(random.every((part) => part !== 0));
});
