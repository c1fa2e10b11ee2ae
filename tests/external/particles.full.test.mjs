import assert from "node:assert/strict";
import test from "node:test";
import { bakeParticles } from "../support/particle_rows.mjs";
import { scratch } from "../support/supple.mjs";
import { needsBlender, readWithBlender } from "./blender.mjs";
import { assertValid } from "./glb.mjs";
import { assertShown, cubes, inFours, reach, sceneOf, sprites } from "./particle_scenes.mjs";

test("Blender shows sprites and meshes as the CSV has them", needsBlender, (t) => {
  const folder = scratch(t);
  const { frames } = bakeParticles(folder, sceneOf(sprites, cubes), "--fps", 24, "-o", "out.glb");
  const read = readWithBlender(folder, [{ file: "out.glb", fps: 24, frameCount: frames.length }]);
  assert.ok(frames[12].length > 6);
  for (const [k, objects] of read("out.glb").entries()) {
    const rows = (name) => frames[k].filter(({ object }) => object === name);
    const shown = (name) =>
      Object.keys(objects)
        .filter((key) => key.startsWith(name) && reach(objects[key]) > 1e-6)
        .map((key) => objects[key]);
    assertShown(inFours(shown("sprites").flat()), rows("sprites"), 2);
    assertShown(shown("cubes"), rows("cubes"), 3);
  }
});

const presets = `spray blizzard cloud explosion fire smoke fog snow rain leaves flash sparks meteors
  water_surface fireworks`.split(/\s+/);

test("every preset makes a valid GLB, as a loop too", async (t) => {
  const folder = scratch(t);
  for (const preset of presets)
    for (const loop of [false, true]) {
      const emitters = [{ name: preset, preset }];
      folder.write("scene.json", { supple: 1, duration: 3, fps: 5, loop, emitters });
      folder.ok("bake", "scene.json", "-o", "out.glb");
      assert.ok((await assertValid(folder.bytes("out.glb"))).meshes.length > 0, preset);
    }
});

test("a burst that outgrows a GLB stops the bake as soon as it does", (t) => {
  const folder = scratch(t);
  const emitters = [{ name: "burst", bursts: [{ time: 0, count: 1e6 }], life: 2 }];
  folder.write("scene.json", { supple: 1, duration: 0.5, emitters });
  const { status, stderr } = folder.run("bake", "scene.json", "-o", "out.glb");
  assert.equal(status, 1);
  assert.match(stderr, /11 million particles or more in all, and a GLB takes 10 million/);
  assert.deepEqual(folder.files(), ["scene.json"]);
});
