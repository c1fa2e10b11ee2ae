// `inertia` in a scene: ropes seen from their root, beside twins that have plain physics.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import { assertMessages, distance } from "./fixtures.mjs";

const line = {
  points: [
    [0, 0, 0],
    [0.14, -0.48, 0],
  ],
  vertices: 8,
};
const ramp = (to) => ({
  keys: [
    [0, [0, 0, 0]],
    [1, to],
  ],
});
const dash = (speed) => ({ position: ramp([speed, 0, 0]) });
const spin = (degrees) => ({ rotation: ramp([0, degrees, 0]) });

/** A rope on a bone of a hero on a train, and three pinned points that show the bone's axes. */
function riderScene({ train, hero, bone, inertia, body, mesh = { line }, ...top }) {
  const axes = { grid: { size: [2, 2], vertices: [3, 3] } };
  return {
    duration: 1,
    fps: 25,
    nodes: [
      { name: "train", ...train },
      { name: "hero", parent: "train", ...hero },
      { name: "bone", parent: "hero", ...bone },
      { name: "rope", parent: "bone", position: [0, 1, 0.2], mesh },
      { name: "axes", parent: "bone", mesh: axes },
    ],
    soft_bodies: [
      { node: "rope", pin: { vertices: [0] }, inertia, ...body },
      { node: "axes", pin: { vertices: [], invert: true }, body_collision: false },
    ],
    ...top,
  };
}

/** The rope in each frame, in the bone's space. */
function ride(folder, options) {
  return folder.bake(riderScene(options)).frames.map(({ objects: { rope, axes } }) => {
    const along = (point, end) =>
      point.reduce((sum, x, i) => sum + (x - axes[4][i]) * (axes[end][i] - axes[4][i]), 0);
    return rope.map((point) => [along(point, 5), point[1] - axes[4][1], along(point, 7)]);
  });
}

const largestGap = (a, b) =>
  Math.max(...a.flatMap((points, frame) => points.map((p, v) => distance(p, b[frame][v]))));

function assertMovesAs(ours, twin) {
  const swing = largestGap(twin, Array(twin.length).fill(twin[0]));
  const gap = largestGap(ours, twin);
  assert.ok(swing > 0.05 && gap < 0.03 * swing, `${gap} m apart, in a swing of ${swing} m`);
}

const root = "hero";
const wild = { ...dash(30), ...spin(200) };

for (const [name, ours, twin] of [
  ["world 0 moves as a root that stands still", { train: wild, inertia: { world: 0 } }, {}],
  [
    "world 0.1 moves as a tenth of the path",
    { hero: dash(10), inertia: { root, world: 0.1 } },
    { hero: dash(1) },
  ],
  [
    "local 0.1 moves as a tenth of the path",
    { bone: dash(10), inertia: { local: 0.1 } },
    { bone: dash(1) },
  ],
  [
    "a dash past the limit moves as one at it",
    { train: dash(10), inertia: { speed_limit: 2 } },
    { train: dash(2) },
  ],
  [
    "a spin past the limit moves as one at it",
    { train: spin(720), inertia: { rotation_limit: 180 } },
    { train: spin(180) },
  ],
  [
    "walking on an anchored train moves as on the ground",
    { train: wild, hero: dash(1), inertia: { anchor: "train" } },
    { hero: dash(1) },
  ],
])
  test(name, (t) => {
    const folder = scratch(t);
    assertMovesAs(ride(folder, ours), ride(folder, twin));
  });

test("a keyed jump with keep is no jump, and with reset a new start", (t) => {
  const folder = scratch(t);
  const jump = (to) => ({ ...ramp(to), interpolation: "step" });
  const train = { position: jump([100, 0, 0]), rotation: jump([0, 180, 0]) };
  const twin = ride(folder, { duration: 2 });
  assertMovesAs(ride(folder, { train, duration: 2, inertia: { teleport: "keep" } }), twin);
  const again = ride(folder, { train, duration: 2, inertia: { teleport: "reset" } });
  assertMovesAs(again.slice(25), twin.slice(0, 26));
});

test("every mode takes it, with keys, and reports the centre of its pins", (t) => {
  const folder = scratch(t);
  const mesh = { box: { size: [0.2, 0.2, 0.2], segments: 1 } };
  const pin = { sphere: { center: [0.1, 0.1, 0.1], radius: 0.01 } };
  const world = {
    keys: [
      [1, 0],
      [2, 1],
    ],
  };
  for (const mode of ["surface", "line", "clones", "rigid"]) {
    const shared = { mesh, body: { mode, pin }, duration: 0.4 };
    const twin = ride(folder, shared);
    assertMovesAs(ride(folder, { ...shared, train: dash(30), inertia: { world } }), twin);
    assertNear(folder.json("report.json").objects.rope.pin_center, [12.1, 1.1, 0.3], 1e-4);
  }
});

test("--show centers draws the centre of a body's pins", (t) => {
  const folder = scratch(t);
  const isDrawn = (body) => {
    const scene = { ...riderScene({ body }), duration: 0 };
    scene.soft_bodies.pop();
    const bake = ["bake", folder.write("s.json", scene), "--preview-size", "160x100", "-o"];
    folder.ok(...bake, "plain.png");
    folder.ok(...bake, "shown.png", "--show", "centers");
    return !folder.bytes("plain.png").equals(folder.bytes("shown.png"));
  };
  assert.deepEqual([isDrawn({}), isDrawn({ pin: undefined })], [true, false]);
});

test("mistakes in it are named", (t) => {
  const folder = scratch(t);
  for (const [inertia, kind, pattern] of [
    [{ anchor: "trian" }, "error", /inertia.anchor: .*did you mean "train"/],
    [{ root: "hero", anchor: "bone" }, "error", /inertia.anchor: .* is below the root/],
    [{ world: 2 }, "error", /inertia.world: .*0 to 1/],
    [{ teleport: "kep" }, "error", /inertia.teleport: .*"keep"/],
    [{ smothing: 1 }, "error", /did you mean "smoothing"/],
    [{ anchor_inertia: 0.5 }, "warning", /without an "anchor"/],
    [{ teleport_angle: 30 }, "warning", /teleport_angle: does nothing without a "teleport"/],
    [{ root: "axes" }, "warning", /counts as local/],
  ]) {
    const { stderr } = folder.run("check", folder.write("s.json", riderScene({ inertia })));
    assertMessages(stderr, kind, [pattern]);
  }
});
