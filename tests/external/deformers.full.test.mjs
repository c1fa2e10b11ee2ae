import assert from "node:assert/strict";
import test from "node:test";
import { blend, plus, ramp, turned } from "../cli/bellows_fixtures.mjs";
import { assertNear, scratch } from "../support/supple.mjs";
import { bakeBends } from "./bends.mjs";
import { nearest, needsBlender, readWithBlender, runBlender } from "./blender.mjs";
import { assertValid } from "./glb.mjs";

/** In any order, and however often each is there. */
function assertSamePoints(actual, expected, tolerance) {
  for (const point of actual) assertNear(point, nearest(expected, point), tolerance);
  for (const point of expected) assertNear(nearest(actual, point), point, tolerance);
}

test("Blender plays exported deformers as the CSV has them", needsBlender, async (t) => {
  const folder = scratch(t);
  const bakes = bakeBends(folder);
  const read = readWithBlender(
    folder,
    bakes.map(({ file }) => ({ file, fps: 4, frameCount: 5 })),
  );
  for (const { file, frames } of bakes)
    await t.test(file, () =>
      assertNear(
        read(file).map(({ Strip }) => Strip),
        frames.map(({ objects }) => objects.Strip),
        1e-5,
      ),
    );
});

test("a bellows and its twin from Blender bend alike in every format", needsBlender, async (t) => {
  const folder = scratch(t);
  runBlender(folder, "make_bellows.py");
  const hinge = [3, 1, -0.5];
  const nodes = [
    { name: "hinge", position: hinge, rotation: ramp([0, 0, 0], [0, 40, 0]) },
    { name: "jack", position: ramp([0, 0, 0], [0, 0.3, 0]) },
  ];
  const deformers = [{ node: "Bellows", target: "hinge", second_target: "jack" }];
  const formula = (place, time) =>
    blend(
      place,
      [-place[2], turned(place, hinge, 40 * time)],
      [place[1] / 4, plus(place, [0, 0.3 * time, 0])],
    );
  const bakes = ["glb", "x3d", "fbx", "obj"].map((format) => {
    const [file, model] = [`from_${format}.glb`, `bellows.${format}`];
    const { frames } = folder.bake({ model, duration: 1, fps: 2, nodes, deformers }, "-o", file);
    return { file, shapes: frames.map(({ objects }) => objects.Bellows) };
  });
  const read = readWithBlender(
    folder,
    bakes.map(({ file }) => ({ file, fps: 2, frameCount: 3 })),
  );
  for (const { file, shapes } of bakes)
    await t.test(file, async () => {
      const { meshes } = await assertValid(folder.bytes(file));
      assert.equal("TEXCOORD_1" in meshes[0].primitives[0].attributes, /from_(glb|fbx)/.test(file));
      for (const [k, shown] of read(file).entries()) {
        const expected = shapes[0].map((place) => formula(place, k / 2));
        assertNear(shapes[k], expected, 1e-5);
        assertSamePoints(shapes[k], bakes[0].shapes[k], 1e-5);
        assert.deepEqual(Object.keys(shown), ["Bellows"]);
        assertSamePoints(shown.Bellows, expected, 1e-5);
      }
    });
});
