// `supple bake MODEL`, with no scene.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { assertNear, asset, needsAssets, scratch } from "../support/supple.mjs";
import { assertMessages, cubeObj } from "./fixtures.mjs";

const lowest = (points) => Math.min(...points.map(([, y]) => y));
const distance = (a, b) => Math.hypot(...a.map((x, i) => x - b[i]));

test("a model starts above the floor, wherever its origin is, and comes to rest on it", (t) => {
  const folder = scratch(t);
  const { frames, stderr } = folder.bake(folder.write("cube.obj", cubeObj(0.5, -30)), "--fps", 5);
  const cube = frames.map(({ objects }) => objects.cube);
  assert.doesNotMatch(stderr, /fitted/);
  assertNear(distance(cube[0][0], cube[0][1]), 0.5, 1e-4);
  assertNear(lowest(cube[0]), 0.6 * 0.5, 0.001);
  assertNear(
    cube[0][0].map((x, i) => (i === 1 ? 0 : x + cube[0][7][i])),
    [0, 0, 0],
    0.01,
  );
  assertNear(lowest(cube.at(-1)), 0, 0.01);
  assertNear(cube.at(-1), cube.at(-2), 0.005);
});

test("a model that is plainly not in metres is fitted to 1 m, with a message", (t) => {
  const folder = scratch(t);
  for (const size of [180, 0.002]) {
    const { frames, stderr } = folder.bake(
      folder.write("cube.obj", cubeObj(size)),
      "--duration",
      0,
    );
    assert.match(stderr, new RegExp(`cube.obj: it is ${size} units long.* fitted to 1 m`));
    assertNear(distance(frames[0].objects.cube[0], frames[0].objects.cube[1]), 1, 1e-5);
  }
});

test("--save-scene writes a scene that gives the same bake from another folder", (t) => {
  const folder = scratch(t);
  const model = folder.write('art/my "cube" é.obj', cubeObj(200));
  fs.mkdirSync(folder.path("deep/scenes"), { recursive: true });
  fs.symlinkSync("deep/scenes", folder.path("scenes"));
  const flags = ["--material", "jelly", "--fps", 23.976, "--duration", 0.7];
  const dropped = folder.bake(model, ...flags, "--save-scene", "scenes/s.json");
  const saved = folder.json("scenes/s.json");
  assert.equal(saved.nodes[0].mesh.file, `../../${model}`);
  assert.equal(saved.soft_bodies[0].material, "jelly");
  const again = folder.bake("scenes/s.json");
  assert.equal(again.report.hash, dropped.report.hash);
  assert.deepEqual(again.frames, dropped.frames);
});

test("a model with nothing to simulate gets the cause", (t) => {
  const folder = scratch(t);
  const points = "v 0 0 0\nv 1 0 0\nv 2 0 0\n";
  for (const [text, expected] of [
    [`${points}l 2 2\n`, /^m.obj: .*any length/],
    [points, /^m.obj: .*faces/],
    [`${points}f 1 2 3\n`, /^m.obj: .*area/],
  ]) {
    const { status, stderr } = folder.run("bake", folder.write("m.obj", text), "-o", "a.glb");
    assert.equal(status, 1);
    assertMessages(stderr, "error", [expected]);
  }
});

test("lines beside faces get a warning", (t) => {
  const folder = scratch(t);
  const { stderr } = folder.ok("check", folder.write("m.obj", `${cubeObj()}v 0 2 0\nl 3 9\n`));
  assertMessages(stderr, "warning", [/lines just ride on its faces/]);
});

test("solids with small holes are rubber, and garments cotton", needsAssets, (t) => {
  const folder = scratch(t);
  const models = {
    rubber: ["obj/suzanne.obj", "obj/teapot_maya.obj", "obj/Wuson.ply", "gltf/BoxAnimated.glb"],
    cotton: ["obj/flag.obj", "obj/skirt.obj", "obj/sock.obj", "obj/hat.obj", "obj/tshirt.obj"],
  };
  for (const [material, names] of Object.entries(models)) {
    for (const name of names) {
      folder.ok("bake", asset(name), "--save-scene", "s.json");
      assert.equal(folder.json("s.json").soft_bodies[0].material, material, name);
    }
  }
});
