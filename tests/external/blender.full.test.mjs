import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, asset, needsAssets, scratch } from "../support/supple.mjs";
import { assertSameBodies, nearest, needsBlender, readWithBlender } from "./blender.mjs";
import { assertValid } from "./glb.mjs";
import { brokenRope, clones, objSheet, rigidBodies, shapes, tornSheet } from "./scenes.mjs";

test("Blender plays scenes as the CSV has them", needsBlender, (t) => {
  const folder = scratch(t);
  const bakes = [shapes, objSheet, tornSheet, rigidBodies].map((makeScene) => {
    const file = `${makeScene.name}.glb`;
    const { frames } = folder.bake(makeScene(folder), "-o", file);
    return { file, frames };
  });
  const jobs = bakes.map(({ file, frames }) => ({ file, fps: 10, frameCount: frames.length }));
  const read = readWithBlender(folder, jobs);
  for (const { file, frames } of bakes) assertSameBodies(read(file), folder.bytes(file), frames);
});

const mean = (points) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

test("Blender finds clones and a broken rope's tubes round the CSV's points", needsBlender, (t) => {
  const folder = scratch(t);
  const [cubes, rope] = [clones, brokenRope].map(
    (makeScene) => folder.bake(makeScene(), "-o", `${makeScene.name}.glb`).frames,
  );
  const read = readWithBlender(folder, [
    { file: "clones.glb", fps: 10, frameCount: cubes.length },
    { file: "brokenRope.glb", fps: 10, frameCount: rope.length },
  ]);
  for (const [k, objects] of read("clones.glb").entries()) {
    assert.equal(Object.keys(objects).length, 8);
    for (const [name, corners] of Object.entries(objects))
      assertNear(mean(corners), cubes[k].objects.cubes[name.slice("cubes_".length)], 1e-5);
  }
  for (const [k, objects] of read("brokenRope.glb").entries()) {
    // A ring has 8 vertices, and a ninth for the texture's seam.
    const rings = Array.from({ length: objects.rope.length / 9 }, (_, i) =>
      mean(objects.rope.slice(9 * i, 9 * i + 8)),
    );
    for (const point of rope[k].objects.rope) assertNear(nearest(rings, point), point, 2e-5);
  }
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
