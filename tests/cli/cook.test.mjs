import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import validator from "gltf-validator";
import { root, scratch } from "../support/supple.mjs";
import { glbJson } from "./fixtures.mjs";

const everything = path.join(root, "examples", "everything.json");
const picture = fs.readFileSync(path.join(root, "examples", "models", "butterfly.png"));
const tile = (name, texture) => ({ name, mesh: { grid: { vertices: 2 } }, texture });

test("every kind of object bakes to the same bits and the same picture when cooked", async (t) => {
  const folder = scratch(t);
  folder.ok("cook", everything, "-o", "all.sup", "--duration", 0.6, "--fps", 5);
  const flags = ["-o", "out.png", "--preview-size", "160x90"];
  const scene = folder.bake(everything, "--duration", 0.6, "--fps", 5, ...flags);
  const sheet = folder.bytes("out.png");
  const cooked = folder.bake("all.sup", "-o", "out.glb", ...flags);
  assert.ok(scene.report.objects.net.torn > 0);
  assert.equal(cooked.report.hash, scene.report.hash);
  assert.deepEqual(cooked.frames, scene.frames);
  assert.ok(folder.bytes("out.png").equals(sheet));
  const { issues } = await validator.validateBytes(new Uint8Array(folder.bytes("out.glb")));
  assert.equal(issues.numErrors, 0, JSON.stringify(issues.messages));
});

test("textures go beside it once each, and may be lost", (t) => {
  const folder = scratch(t);
  folder.write("art/wing.png", picture);
  folder.write("out/.keep", "");
  const nodes = [tile("a", "art/wing.png"), tile("b", "art/wing.png")];
  folder.ok("cook", folder.write("s.json", { duration: 0, nodes }), "-o", "out/éte:1.sup");
  assert.deepEqual(fs.readdirSync(folder.path("out")), [".keep", "éte:1.sup", "éte_1.0.png"]);
  assert.ok(folder.bytes("out/éte_1.0.png").equals(picture));
  folder.ok("bake", "out/éte:1.sup", "-o", "a.glb");
  assert.equal(glbJson(folder.bytes("a.glb")).images.length, 1);
  fs.rmSync(folder.path("out/éte_1.0.png"));
  const { stderr } = folder.ok("bake", "out/éte:1.sup", "-o", "a.glb");
  assert.match(stderr, /warning: .*a texture is left out: .*éte_1\.0\.png/);
});

test("a failure writes nothing, and no input is overwritten", (t) => {
  const folder = scratch(t);
  folder.write("s.sup", "old");
  folder.write("s.0.png", picture);
  const scenes = [
    [{ nodes: [tile("a", "s.0.png")] }, /s\.0\.png: this cook reads that file/],
    [{ soft_bodies: [{ node: "nothing" }] }, /s\.json:\d+: .*nothing/],
  ];
  for (const [scene, message] of scenes) {
    const { status, stderr } = folder.run("cook", folder.write("s.json", scene), "-o", "s.sup");
    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.deepEqual(folder.files(), ["s.0.png", "s.json", "s.sup"]);
    assert.equal(folder.text("s.sup"), "old");
  }
});

test("a file that is cut or of a later format is named, and an old cache still plays", (t) => {
  const folder = scratch(t);
  folder.write("tile.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
  folder.ok("cook", "tile.obj", "--material", "silk", "--duration", 0.1, "-o", "a.sup");
  const bytes = folder.bytes("a.sup");
  const raised = (at) => bytes.map((byte, i) => byte + (i === at));
  const refusals = [
    [bytes.subarray(0, 200), /error: b\.sup: it is cut short, at 200 of its \d+ bytes/],
    [raised(8), /error: b\.sup: it is of format 2, and Supple \S+ reads up to format 1/],
    [raised(300), /error: b\.sup: it is damaged/],
  ];
  for (const [changed, message] of refusals) {
    const { status, stderr } = folder.run("check", folder.write("b.sup", changed));
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
  const stale = folder.bake(folder.write("b.sup", raised(12)));
  assert.match(stale.stderr, /solver cache is of another version/);
  const direct = folder.bake("tile.obj", "--material", "silk", "--duration", 0.1);
  assert.equal(stale.report.hash, direct.report.hash);
});

test("a loop keeps the duration that it was cooked for", (t) => {
  const folder = scratch(t);
  const scene = { loop: true, duration: 0.5, fps: 4, emitters: [{ rate: 8, life: 0.2 }] };
  folder.ok("cook", folder.write("s.json", scene), "-o", "s.sup");
  assert.deepEqual(folder.bake("s.sup").frames, folder.bake("s.json").frames);
  const { status, stderr } = folder.run("check", "s.sup", "--duration", 2);
  assert.equal(status, 1);
  assert.match(stderr, /cooked to loop in 0\.5 s/);
});
