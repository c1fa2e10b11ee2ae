// A scene's keys for tearing, the limit of shear, and maps on volume.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { assertMessages, clothScene, distance } from "./fixtures.mjs";

/** A cotton sheet that hangs by one edge, and is far too heavy for its springs. */
const overloaded = (body) =>
  clothScene({
    node: { mesh: { grid: { vertices: 6 } }, rotation: [90, 0, 0] },
    body: { density: 50, pin: { vertices: [0, 1, 2, 3, 4, 5] }, ...body },
  });

test("tear drops a preset's max_strain, but not one that is written", (t) => {
  const folder = scratch(t);
  const report = (body) => folder.bake(overloaded(body)).report.objects.cloth;
  assert.ok(report({ tear: 0 }).max_stretch < 0.15);
  assert.ok(report({ tear: 10 }).max_stretch > 0.3);
  assert.ok(report({ tear: 1.2 }).torn > 0);
  assert.ok(
    report({
      tear: {
        keys: [
          [0, 10],
          [0.2, 1.2],
        ],
      },
    }).torn > 0,
  );
  assert.equal(report({ tear: 1.2, stretch: { max_strain: 0.02 } }).torn, 0);
});

test("a bake that uses up max_tears says so once", (t) => {
  const folder = scratch(t);
  const { report, stderr } = folder.bake(overloaded({ tear: 1.2, max_tears: 2 }));
  assert.equal(report.objects.cloth.torn, 2);
  assertMessages(stderr, "warning", [/max_tears: the room for 2 tears is used up/]);
  assertMessages(folder.bake(overloaded({ tear: 1.2 })).stderr, "warning", []);
});

test("a quad that hangs by one side shears as far as shear.max_strain", (t) => {
  const node = { mesh: { grid: { vertices: 2 } }, rotation: [90, 0, 0] };
  const shear = { stiffness: 0, max_strain: 0.3 };
  const body = { shear, drag: 5, pin: { vertices: [0, 2] } };
  const { frames } = scratch(t).bake(clothScene({ node, body, duration: 2 }));
  const [a, b] = frames.at(-1).objects.cloth;
  assertNear(Math.asin((a[1] - b[1]) / distance(a, b)), 0.3, 0.02);
});

test("a closed part takes the mean of a map on its volume stiffness", (t) => {
  const stiffness = { from: 500, to: 1500, map: { gradient: { from: [-1, 0, 0], to: [1, 0, 0] } } };
  const scene = clothScene({
    node: { mesh: { icosphere: { radius: 1, subdivisions: 1 } } },
    body: { material: "none", density: 5, drag: 20, pressure: 200, volume: { stiffness } },
    gravity: [0, 0, 0],
    duration: 1,
  });
  assertNear(scratch(t).bake(scene).report.objects.cloth.volume_ratio, 1 + 200 / 1000, 0.01);
});
