// The first thing that a new user tries.
import assert from "node:assert/strict";
import test from "node:test";
import { asset, needsAssets, scratch } from "../support/supple.mjs";

test("the rubber duck squashes, bounces and settles upright", needsAssets, (t) => {
  const flags = ["--material", "rubber", "--fps", 30];
  const frames = scratch(t)
    .bake(asset("gltf/Duck.glb"), ...flags)
    .frames.map(({ objects }) => objects.Duck);
  const bottoms = frames.map((points) => Math.min(...points.map(([, y]) => y)));
  const heights = frames.map((points, k) => Math.max(...points.map(([, y]) => y)) - bottoms[k]);
  const landing = bottoms.findIndex((y) => y < 0.01);
  assert.ok(Math.min(...heights.slice(landing, landing + 6)) < 0.92 * heights[0], "no squash");
  assert.ok(Math.max(...bottoms.slice(landing)) > 0.05, "no bounce");
  assert.ok(bottoms.at(-1) < 0.01 && heights.at(-1) > 0.9 * heights[0], "not upright on the floor");

  const [before, last] = frames.slice(-2);
  const speeds = last.map((point, v) => 30 * Math.hypot(...point.map((x, i) => x - before[v][i])));
  assert.ok(Math.max(...speeds) < 0.25, `still moving at ${Math.max(...speeds)} m/s`);
});
