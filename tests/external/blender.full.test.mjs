import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, asset, needsAssets, scratch } from "../support/supple.mjs";
import { assertSameBodies, needsBlender, readWithBlender } from "./blender.mjs";
import { assertValid } from "./glb.mjs";
import { objSheet, shapes } from "./scenes.mjs";

test("Blender plays scenes as the CSV has them", needsBlender, (t) => {
  const folder = scratch(t);
  const bakes = [shapes, objSheet].map((makeScene) => {
    const file = `${makeScene.name}.glb`;
    const { frames } = folder.bake(makeScene(folder), "-o", file);
    return { file, frames };
  });
  const jobs = bakes.map(({ file, frames }) => ({ file, fps: 10, frameCount: frames.length }));
  const read = readWithBlender(folder, jobs);
  for (const { file, frames } of bakes) assertSameBodies(read(file), folder.bytes(file), frames);
});

// Each coordinate of a frame's vertices in rising order, since objects may come in any order.
const spread = (objects) =>
  [0, 1, 2].map((axis) =>
    Object.values(objects)
      .flat()
      .map((vertex) => vertex[axis])
      .sort((a, b) => a - b),
  );

const skip = needsBlender.skip || needsAssets.skip;

test("Blender plays a baked clip as it plays the source", { skip }, async (t) => {
  const folder = scratch(t);
  const names = ["AnimatedMorphCube", "BoxAnimated", "CesiumMan", "RiggedSimple"];
  const source = (name) => asset(`gltf/${name}.glb`);
  for (const name of names) {
    const scene = { supple: 1, model: source(name), clip: 0, fps: 12, duration: 1 };
    folder.ok("bake", folder.write("scene.json", scene), "-o", `${name}.glb`);
  }
  const files = names.flatMap((name) => [source(name), `${name}.glb`]);
  const read = readWithBlender(
    folder,
    files.map((file) => ({ file, fps: 12, frameCount: 13 })),
  );
  for (const name of names)
    await t.test(name, async () => {
      await assertValid(folder.bytes(`${name}.glb`));
      const [baked, original] = [read(`${name}.glb`), read(source(name))];
      assert.notDeepEqual(baked[6], baked[0]);
      assertNear(baked.flatMap(spread), original.flatMap(spread), 1e-4);
    });
});
