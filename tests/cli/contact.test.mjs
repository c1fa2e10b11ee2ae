// What touches what: layers, lists of colliders, and contact within and between bodies.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { assertMessages, clothScene, cubeObj, everywhere } from "./fixtures.mjs";

const lowest = (points) => Math.min(...points.map(([, y]) => y));

test("layers and lists choose the floor that a body lands on", (t) => {
  const s = scratch(t);
  const colliders = [
    { name: "picky", plane: { offset: -0.1 }, layer: 31, collides_with: [2, 3] },
    { name: "upper", plane: { offset: -0.2 }, layer: 1 },
    { name: "pair", plane: { offset: -0.4 } },
    { name: "pair", plane: { offset: -0.3 } },
    { node: "cellar", plane: {} },
  ];
  const floorOf = (keys) => {
    const body = { material: "none", thickness: 0, ...keys };
    const scene = clothScene({ body, colliders, duration: 0.6 });
    scene.nodes.push({ name: "cellar", position: [0, -0.5, 0] });
    return lowest(s.bake(scene).frames.at(-1).objects.cloth);
  };
  assertNear(floorOf({}), -0.2, 1e-3);
  assertNear(floorOf({ layer: 3 }), -0.1, 1e-3);
  assertNear(floorOf({ layer: 3, collides_with: [0, 1] }), -0.2, 1e-3);
  assertNear(floorOf({ collides_with: [0, 31] }), -0.3, 1e-3);
  assertNear(floorOf({ colliders: ["picky", "pair", "pair"] }), -0.3, 1e-3);
  assertNear(floorOf({ colliders: ["cellar"] }), -0.5, 1e-3);
  assert.ok(floorOf({ colliders: [] }) < -1);
  assert.ok(floorOf({ collides_with: [] }) < -1);
});

test("a body lands on another, unless a key parts them", (t) => {
  const s = scratch(t);
  const bake = (upper, lower) =>
    s.bake({
      duration: 0.6,
      nodes: [
        { name: "upper", mesh: { grid: { size: 0.5, vertices: 6 } }, position: [0, 0.1, 0] },
        { name: "lower", mesh: { grid: { size: 1, vertices: 6 } } },
      ],
      colliders: [{ plane: { offset: -0.2 } }],
      soft_bodies: [
        { node: "upper", ...upper },
        { node: "lower", pin: everywhere, ...lower },
      ],
    });
  const floorOf = (...keys) => lowest(bake(...keys).frames.at(-1).objects.upper);
  assertNear(floorOf(), 0, 0.02);
  assertNear(floorOf({ body_collision: false }), -0.2, 0.02);
  assertNear(floorOf({}, { body_collision: false }), -0.2, 0.02);
  assertNear(floorOf({ collides_with: [0] }, { layer: 1 }), -0.2, 0.02);
  const { dropped_contacts, crossings } = bake().report.objects.upper;
  assert.deepEqual([dropped_contacts, crossings], [0, 0]);
});

/** One mesh of two squares, of which the upper falls on the pinned lower one. */
function layers(s, body) {
  const square = (r, y) =>
    `v ${-r} ${y} ${-r}\nv ${-r} ${y} ${r}\nv ${r} ${y} ${r}\nv ${r} ${y} ${-r}\n`;
  const obj = `${square(0.5, 0)}${square(0.3, 0.1)}f 1 2 3 4\nf 5 6 7 8\n`;
  return s.bake(
    clothScene({
      node: { mesh: s.write("layers.obj", obj) },
      body: { subdivide: 3, pin: { vertices: [0, 1, 2, 3] }, ...body },
    }),
  );
}

test("`self_collision` keeps a body from passing through itself", (t) => {
  const s = scratch(t);
  const solid = layers(s, { self_collision: true });
  assertNear(lowest(solid.frames.at(-1).objects.cloth), 0, 1e-6);
  assertMessages(solid.stderr, "warning", []);
  assert.ok(lowest(layers(s, {}).frames.at(-1).objects.cloth) < -0.05);
});

test("a bake that drops contacts counts them, and warns once", (t) => {
  const { report, stderr } = layers(scratch(t), { self_collision: true, max_contacts: 4 });
  assert.ok(report.objects.cloth.dropped_contacts > 0);
  assertMessages(stderr, "warning", [/soft_bodies\[0\]\.max_contacts: .*raise "max_contacts"/]);
});

test("mistakes in layers and lists name the key and the cause", (t) => {
  const s = scratch(t);
  const scene = clothScene({
    body: { collides_with: [32, "floor"], colliders: ["flor", "broken", 3], self_collision: 1 },
    colliders: [
      { name: "floor", plane: {} },
      { name: "broken", plane: {}, layer: 32, collides_with: 1 },
      { node: "cloth", mesh: {} },
    ],
  });
  const { status, stderr } = s.run("check", s.write("scene.json", scene));
  assert.equal(status, 1);
  assertMessages(stderr, "error", [
    /colliders\[1\]\.layer: .*0 to 31/,
    /colliders\[1\]\.collides_with: must be a list/,
    /collides_with\[0\]: .*0 to 31/,
    /collides_with\[1\]: must be/,
    /\.colliders\[0\]: there is no collider called "flor"; did you mean "floor"/,
    /\.colliders\[2\]: must be/,
    /self_collision: must be true or false/,
  ]);
  assertMessages(stderr, "warning", [/colliders\[2\]\.node: this collider stays with the node/]);
});

test("a dropped sheet touches itself, unless it is very fine; a solid does not", (t) => {
  const s = scratch(t);
  const strip = (quads) =>
    Array.from({ length: quads + 1 }, (_, i) => {
      const face = i ? "f -4 -3 -1 -2\n" : "";
      return `v ${i / quads} 0 0\nv ${i / quads} 0 0.1\n${face}`;
    }).join("");
  const touchesItself = (obj) => {
    s.ok("bake", s.write("model.obj", obj), "--duration", 0, "--save-scene", "saved.json");
    return s.json("saved.json").soft_bodies[0].self_collision ?? false;
  };
  assert.deepEqual([strip(4), strip(5000), cubeObj()].map(touchesItself), [true, false, false]);
});
