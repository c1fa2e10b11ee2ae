import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { nearest, needsBlender, readWithBlender } from "./blender.mjs";
import { skirtedWalk } from "./chains.mjs";
import { loadFigure } from "./figure.mjs";

test("Blender and three.js put a swung skin on the CSV's joints", needsBlender, async (t) => {
  const folder = scratch(t);
  const scene = { ...skirtedWalk, duration: 0.4, wind: { velocity: [12, 0, 0] } };
  const { frames } = folder.bake(scene, "-o", "out.glb");
  const job = { file: "out.glb", fps: scene.fps, frameCount: frames.length };
  const read = readWithBlender(folder, [job])(job.file);
  const trianglesAt = await loadFigure(folder.bytes(job.file));
  const tipOf = ({ objects }) => objects.Ponytail.at(-1);
  assert.ok(tipOf(frames.at(-1))[0] - tipOf(frames[0])[0] > 0.1);
  for (const [k, frame] of frames.entries()) {
    const vertices = Object.values(read[k]).flat();
    assertNear(nearest(vertices, tipOf(frame)), tipOf(frame), 3e-3); // the hair ends 2 mm thick
    for (const { a } of trianglesAt(frame.time, "Body").filter((_, i) => i % 50 === 0))
      assertNear(nearest(vertices, a.toArray()), a.toArray(), 1e-4);
  }
});
