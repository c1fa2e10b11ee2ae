import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, asset, needsAssets, scratch } from "../support/supple.mjs";
import { assertValid } from "./glb.mjs";
import { readMesh } from "./glb_contents.mjs";

// Spot hops twice. Her head, which is up and toward -Z, is tight, and her belly is loose.
const hops = [
  [0, 0],
  [0.05, 0],
  [0.35, 0.4],
  [0.6, 0],
  [0.85, 0.4],
  [1.1, 0],
  [1.2, 0],
];
const head = { gradient: { from: [0, -0.3, 0.6], to: [0, 0.4, -0.35] } };
const spot = {
  supple: 1,
  duration: 1.6,
  nodes: [
    {
      name: "hop",
      position: { keys: hops.map(([time, y]) => [time, [0, y, 0]]), interpolation: "smooth" },
    },
    {
      name: "spot",
      parent: "hop",
      mesh: asset("obj/spot_triangulated.obj"),
      texture: asset("textures/spot_texture.png"),
      position: [0, 0.737, 0],
    },
  ],
  colliders: [{ plane: {} }],
  jiggles: [
    {
      node: "spot",
      frequency: { from: 3, to: 8, map: head },
      damping_ratio: 0.22,
      keep_length: 0,
      mask: { gradient: { from: [0, -0.7, 0], to: [0, -0.1, 0] } },
    },
  ],
  camera: { position: [4.2, 1.5, -1.9], target: [0, 1.05, 0.1], fov: 32 },
};

test("Spot's head is stiffer than her belly, and her hooves keep still", needsAssets, async (t) => {
  const folder = scratch(t);
  const outputs = ["-o", "out.glb", "-o", "out.png", "--preview-size", "64x48"];
  const { frames } = folder.bake(spot, "--fps", 10, ...outputs);
  const start = frames[0].objects.spot;
  // After she has landed.
  const wobble = (isIn) =>
    Math.max(
      ...frames
        .slice(12)
        .flatMap(({ objects }) =>
          start.flatMap((place, v) =>
            isIn(place) ? [Math.abs(objects.spot[v][1] - place[1])] : [],
          ),
        ),
    );
  const belly = wobble(([, y, z]) => y > 0.4 && y < 0.7 && z > 0.25);
  assert.ok(belly > 0.03);
  assert.ok(wobble(([, y, z]) => y > 1.1 && z < -0.3) < belly / 10);
  assert.ok(wobble(([, y]) => y < 0.03) < 1e-6);

  await assertValid(folder.bytes("out.glb"), ["IMAGE_FEATURES_UNSUPPORTED"]); // her own PNG
  const baked = readMesh(folder.bytes("out.glb"), "spot").positionsAt(7);
  assertNear(baked.slice(0, start.length), frames[7].objects.spot, 1e-5);
});
