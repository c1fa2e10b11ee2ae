// Bodies in a scene that follow a skin or a bone.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { armGltf, assertMessages, everywhere, grid, gridVertices, sleeve } from "./fixtures.mjs";

const rise = {
  keys: [
    [0, [1, 0, 0]],
    [1, [1, 1, 0]],
  ],
};

/** The arm, whose hand rises at 1 m/s. */
function armScene(folder, body, ...nodes) {
  return {
    duration: 1,
    fps: 7,
    nodes: [
      { name: "figure", model: folder.write("arm.gltf", armGltf()) },
      { name: "hand", position: rise },
      ...nodes,
    ],
    soft_bodies: [{ node: "sleeve", ...body }],
  };
}

const posed = (time, drop = 0) =>
  sleeve.POSITION.map(([x, y, z], v) => [x, y + time * sleeve.WEIGHTS_0[v][1] - drop, z]);

test("pins follow the skin without being asked, in every mode that bends", (t) => {
  const folder = scratch(t);
  for (const body of [{}, { subdivide: 2 }, { mode: "line" }, { mode: "clones" }]) {
    const { frames, stderr } = folder.bake(armScene(folder, { pin: everywhere, ...body }));
    assertMessages(stderr, "warning", []);
    for (const { time, objects } of frames)
      assertNear(objects.sleeve.slice(0, 4), posed(time), 1e-5);
  }
});

test("loose vertices hang at max_distance below the skin, or lie on the backstop", (t) => {
  const folder = scratch(t);
  const loose = { material: "none", drag: 20 };
  const last = (body, ...nodes) =>
    folder.bake(armScene(folder, { ...loose, ...body }, ...nodes)).frames.at(-1).objects;
  const hung = last({ skin: { max_distance: 0.05 } }).sleeve;
  assertNear(hung, posed(1, 0.05), 1e-4);
  const cuff = { name: "cuff", parent: "hand", mesh: grid };
  const lying = last({ node: "cuff", skin: { backstop: 0.02 } }, cuff).cuff;
  assertNear(
    lying,
    gridVertices.map(([x, , z]) => [x + 1, 0.98, z]),
    1e-4,
  );
});

test("the limits take maps and keys", (t) => {
  const folder = scratch(t);
  const to = {
    keys: [
      [0, 0.3],
      [0.5, 0.1],
    ],
  };
  const skin = { max_distance: { to, map: { attribute: "_SOFT" } } };
  const { frames } = folder.bake(armScene(folder, { material: "none", skin }));
  const expected = posed(1).map(([x, y, z], v) => [x, y - 0.1 * sleeve._SOFT[v][0], z]);
  assertNear(frames.at(-1).objects.sleeve, expected, 1e-4);
});

test("a proxy follows the skin of the full mesh", (t) => {
  const folder = scratch(t);
  const body = { subdivide: 3, proxy: { vertices: 30 }, skin: { max_distance: 0.01 } };
  const { frames } = folder.bake(armScene(folder, body));
  for (const { time, objects } of frames) assertNear(objects.sleeve.slice(0, 4), posed(time), 0.03);
});

test("torn cloth keeps to the skin", (t) => {
  const folder = scratch(t);
  const body = { subdivide: 2, tear: 1.1, skin: { max_distance: 0.01 } };
  const { frames, report } = folder.bake(armScene(folder, body));
  assert.ok(report.objects.sleeve.torn > 0);
  const points = frames.at(-1).objects.sleeve;
  for (const [v, [x, , z]] of frames[0].objects.sleeve.entries()) {
    const share = x >= z ? x : 0.25 * (z - x) + x;
    assertNear(points[v], [x, share, z], 0.0101);
  }
});

test("what cannot follow a skin says so", (t) => {
  const folder = scratch(t);
  for (const [body, kind, pattern] of [
    [{ mode: "line", skin: { backstop: 0.1 } }, "error", /backstop .* not a surface/],
    [{ skin: { max_distance: -1 } }, "error", /skin.max_distance: .*0 to/],
    [{ mode: "rigid", pin: everywhere }, "warning", /pin: .*rigid body .* not its skin/],
  ]) {
    const { stderr } = folder.run("check", folder.write("s.json", armScene(folder, body)));
    assertMessages(stderr, kind, [pattern]);
  }
});
