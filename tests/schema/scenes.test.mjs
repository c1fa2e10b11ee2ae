// The JSON Schema against whole scenes, right and wrong.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { parse } from "jsonc-parser";
import { clothScene } from "../cli/fixtures.mjs";
import { root, scratch } from "../support/supple.mjs";
import { schema, schemaText } from "./schema.mjs";
import { faultsOf } from "./validator.mjs";

test("schema/scene.schema.json is current", (t) => {
  const advice = "run: build/supple schema > schema/scene.schema.json";
  assert.ok(schemaText === scratch(t).ok("schema").stdout, advice);
});

test("each key has a meaning", () => {
  let count = 0;
  JSON.parse(schemaText, (keyword, keys) => {
    for (const [key, { description }] of keyword === "properties" ? Object.entries(keys) : []) {
      assert.match(description, /^[A-Z\d`].{5}/, key);
      count++;
    }
    return keys;
  });
  assert.ok(count > 400);
});

test("the examples, the benchmark's scenes and those of format 1 are valid", () => {
  for (const folder of ["examples", "bench", "compat/format-1"]) {
    const scenes = fs
      .readdirSync(path.join(root, folder))
      .filter((name) => name.endsWith(".json"))
      .map((name) => [name, parse(fs.readFileSync(path.join(root, folder, name), "utf8"))])
      .filter(([, scene]) => folder === "examples" || scene.supple);
    assert.ok(scenes.length > 0, folder);
    for (const [name, scene] of scenes) assert.equal(faultsOf(scene), "", name);
  }
});

test("each preset and material of the schema loads", (t) => {
  const { emitter, chain, soft_body } = schema.definitions;
  const [materials, chains] = [soft_body.properties.material.enum, chain.properties.preset.enum];
  const scene = {
    nodes: [
      ...materials.map((name) => ({ name, mesh: { box: { segments: 1 } } })),
      ...chains.map((name) => ({ name })),
    ],
    soft_bodies: materials.map((material) => ({ node: material, material })),
    chains: chains.map((preset) => ({ roots: [preset], preset, tail: 1 })),
    emitters: emitter.properties.preset.enum.map((preset) => ({ preset })),
  };
  assert.ok(scene.emitters.length >= 15);
  assert.equal(faultsOf(scene), "");
  const folder = scratch(t);
  folder.ok("check", folder.write("scene.json", scene));
});

test("the scene that is saved for a model is valid", (t) => {
  const folder = scratch(t);
  folder.ok(
    "bake",
    folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n"),
    "--save-scene",
    "a.json",
  );
  assert.equal(faultsOf(parse(folder.text("a.json"))), "");
});

test("a scene may name its schema, which is not opened", (t) => {
  const folder = scratch(t);
  const scene = { $schema: "./absent.json", ...clothScene({ duration: 0.1 }) };
  assert.equal(faultsOf(scene), "");
  assert.equal(
    folder.bake(scene).report.hash,
    folder.bake({ ...scene, $schema: undefined }).report.hash,
  );
});

test("what the loader refuses for its structure, the schema refuses too", (t) => {
  const folder = scratch(t);
  const body = (keys) => clothScene({ body: keys });
  const node = (keys) => clothScene({ node: keys });
  const emitter = (keys) => ({ emitters: [{ rate: 1, ...keys }] });
  for (const scene of [
    [],
    { supple: 2 },
    { $schema: 1 },
    { durration: 1 },
    { fps: "60" },
    { nodes: {} },
    node({ position: [0, 1] }),
    node({
      position: [0, 0, 0],
      path: {
        points: [
          [0, 0, 0],
          [1, 0, 0],
        ],
      },
    }),
    node({ scale: { keys: [] } }),
    node({ color: "#12345" }),
    node({ mesh: { grid: {}, box: {} } }),
    node({ mesh: { grid: { vertices: 2.5 } } }),
    { colliders: [{ friction: 1 }] },
    { colliders: [{ mesh: {} }] },
    { soft_bodies: [{ material: "silk" }] },
    body({ material: "wool" }),
    body({ stiffness: 1 }),
    body({ bend: { stiffness: -1 } }),
    body({ friction: { to: 1, map: { uv: "u" } } }),
    body({ tear: { uv: "u" } }),
    body({ pin: { max: [{ uv: "u", channel: "r" }] } }),
    body({ solver: { keys: [[0, "fast"]] } }),
    clothScene({ chains: [{ vrm: true, frequency: 1 }] }),
    emitter({ pixel_size: 1 }),
    emitter({ size: {} }),
    emitter({ shape: { sphere: { from: "edge" } } }),
    emitter({ states: { old: { rate: 1 } } }),
    emitter({ events: [{ kill: true }] }),
  ]) {
    const text = JSON.stringify(scene);
    assert.equal(folder.run("check", folder.write("scene.json", text)).status, 1, text);
    assert.notEqual(faultsOf(scene), "", text);
  }
});
