// Connectors in a scene.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { assertMessages, distance } from "./fixtures.mjs";

const g = 9.81;
const rope = {
  line: {
    points: [
      [0, 1.5, 0],
      [0, 0.5, 0],
    ],
    vertices: 3,
  },
};

/** A crate of 2 kg at the origin, a rope that hangs down to its top, and a bare node. */
const sceneOf = (connector, { crate, ...top } = {}) => ({
  duration: 1,
  fps: 2,
  nodes: [
    { name: "crate", mesh: { box: { segments: 1 } } },
    { name: "line", mesh: rope },
    {
      name: "hook",
      position: {
        keys: [
          [0, [0, 0, 0]],
          [0.25, [1, 2, 0]],
        ],
      },
    },
  ],
  soft_bodies: [
    { node: "crate", mode: "rigid", material: "none", mass: 2, ...crate },
    { node: "line", name: "rope", pin: { vertices: [0] }, body_collision: false },
  ],
  connectors: [{ body: "crate", ...connector }],
  ...top,
});

function center({ frames }, frame = -1) {
  const points = frames.at(frame).objects.crate;
  return [0, 1, 2].map((axis) => points.reduce((sum, p) => sum + p[axis], 0) / points.length);
}

test("a rigid connector carries a body with a node", (t) => {
  assertNear(center(scratch(t).bake(sceneOf({ to: "hook" }))), [1, 2, 0], 2e-3);
});

test("a springy one sags by g/ω², and its frequency takes keys", (t) => {
  const frequency = {
    keys: [
      [0, 4],
      [1.05, 2],
    ],
    interpolation: "step",
  };
  const baked = scratch(t).bake(
    sceneOf(
      { frequency, damping_ratio: 1 },
      { crate: { mode: "surface" }, duration: 2, preroll: 1 },
    ),
  );
  const sags = [4, 2].map((hertz) => -g / (2 * Math.PI * hertz) ** 2);
  assertNear([center(baked, 2)[1], center(baked, 4)[1]], sags, 1e-4);
});

test("release counts from frame 0, and then the body falls freely", (t) => {
  const folder = scratch(t);
  for (const preroll of [0, 2]) {
    const baked = folder.bake(sceneOf({ release: 0.5 }, { preroll }));
    assertNear(center(baked, 1)[1], 0, 1e-3);
    assertNear(center(baked)[1], (-g * 0.5 ** 2) / 2, 0.05);
  }
});

test("it breaks under more than its break force", (t) => {
  const folder = scratch(t);
  const height = (share) => center(folder.bake(sceneOf({ break_force: share * 2 * g })))[1];
  assertNear(height(1.2), 0, 1e-3);
  assert.ok(height(0.8) < -4);
});

test("a rope's end holds a crate that swings", (t) => {
  const connector = { body: "rope", vertices: { vertices: [2] }, to: { body: "crate" } };
  const baked = scratch(t).bake(sceneOf(connector, { crate: { velocity: [1, 0, 0] }, fps: 10 }));
  baked.frames.forEach(({ objects }, frame) => {
    assertNear(distance(objects.rope[2], center(baked, frame)), 0.5, 5e-3);
    assertNear(distance(objects.rope[2], [0, 1.5, 0]), 1, 0.01);
  });
  assert.ok(center(baked, 5)[0] > 0.2);
  assertMessages(baked.stderr, "warning", []);
});

test("each end's map is read on that end's body", (t) => {
  const vertices = { box: { min: [-1, 0.4, -1], max: [1, 1, 1] } };
  const to = { body: "rope", vertices: { values: [0, 0, 1] } };
  assertNear(center(scratch(t).bake(sceneOf({ vertices, to }))), [0, 0, 0], 0.01);
});

test("a tie to the node of another body says what to write", (t) => {
  const folder = scratch(t);
  const said = (to) => folder.ok("check", folder.write("s.json", sceneOf({ to }))).stderr;
  assertMessages(said("line"), "warning", [/\.to: .*write "to": \{"body": "rope"\}/]);
  assertMessages(said("crate"), "warning", []);
});

test("mistakes in a connector are errors that name the key", (t) => {
  const folder = scratch(t);
  for (const [connector, pattern, top] of [
    [{ body: "crat" }, /connectors\[0\].body: .*did you mean "crate"/],
    [{ body: undefined }, /connectors\[0\]: the key "body" is missing/],
    [{ to: "rope" }, /to: "rope" is not a node; .*\{"body": "rope"\}/],
    [{ to: "hok" }, /to: .*did you mean "hook"/],
    [{ to: { body: "line" } }, /to.body: there is no soft body called "line"/],
    [{ to: [0, 1, 0] }, /to: must be a node's name/],
    [{ to: { body: "rope", vertices: { vertices: [3] } } }, /to.vertices.vertices\[0\]: .*0 to 2/],
    [{ vertices: { vertices: [] } }, /connectors\[0\]: vertices picks none/],
    [{ frequency: -1 }, /frequency: /],
    [{ frequency: { to: 1, map: { vertices: [0] } } }, /frequency: cannot have a map/],
    [{ brake_force: 1 }, /did you mean "break_force"/],
    [{}, /soft_bodies\[0\].mass: /, { crate: { mass: -1 } }],
  ]) {
    const { status, stderr } = folder.run("check", folder.write("s.json", sceneOf(connector, top)));
    assert.equal(status, 1);
    assertMessages(stderr, "error", [pattern]);
  }
});
