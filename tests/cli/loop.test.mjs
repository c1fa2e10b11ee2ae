// Bakes whose last frame meets their first.
import assert from "node:assert/strict";
import test from "node:test";
import { assertValid } from "../external/glb.mjs";
import { readMesh, readTrack } from "../external/glb_contents.mjs";
import { assertNear, scratch } from "../support/supple.mjs";
import { armGltf, assertMessages, clothScene, distance, everywhere, grid } from "./fixtures.mjs";

const rootMeanSquare = (values) => Math.hypot(...values) / Math.sqrt(values.length);
const keysOf = (times, values) => ({ keys: times.map((time, i) => [time, values[i]]) });

/** The object's speed, in metres a frame, on the way into each frame after the first. */
const speeds = (frames, name) =>
  frames
    .slice(1)
    .map(({ objects }, k) =>
      rootMeanSquare(objects[name].map((p, v) => distance(p, frames[k].objects[name][v]))),
    );

/** The same for the change of that velocity, where the last frame is followed by frame 1. */
const kicks = (frames, name) =>
  frames.slice(1).map(({ objects }, k) => {
    const [before, after] = [frames[k], frames[k + 2] ?? frames[1]].map((f) => f.objects[name]);
    const bends = objects[name].flatMap((p, v) =>
      p.map((x, i) => before[v][i] + after[v][i] - 2 * x),
    );
    return rootMeanSquare(bends);
  });

const flag = (top) => ({
  duration: 2,
  preroll: 2,
  wind: { velocity: [0, 0, 6], turbulence: 3 },
  nodes: [{ name: "flag", mesh: { grid: { size: [0.6, 0.6], vertices: [6, 6] } } }],
  soft_bodies: [{ node: "flag", material: "silk", pin: { vertices: [0, 1, 2, 3, 4, 5] } }],
  ...top,
});

test("a flag in gusts loops with no pop and no stretch, and only its end changes", (t) => {
  const folder = scratch(t);
  const [plain, looped] = [false, true].map((loop) => folder.bake(flag({ loop })));
  const { frames } = looped;
  assertMessages(looped.stderr, "warning", []);
  assert.deepEqual(frames.at(-1).objects, frames[0].objects);
  assert.deepEqual(frames.slice(0, 61), plain.frames.slice(0, 61));
  assert.equal(looped.report.hash, plain.report.hash);
  const usual = Math.max(...kicks(plain.frames, "flag").slice(0, -1));
  assert.ok(kicks(plain.frames, "flag").at(-1) > 3 * usual, "it pops without a loop");
  assert.ok(Math.max(...kicks(frames, "flag")) < 1.1 * usual);
  const longest = (all) =>
    Math.max(...all.map(({ objects }) => distance(objects.flag[2], objects.flag[32])));
  assert.ok(longest(frames) < 1.01 * longest(plain.frames));
});

test("pendulums that end half a swing out of step do not stall in the fade", (t) => {
  // Together they have the same speed at all times: each is an eighth of a swing behind the last.
  const PERIOD = 1;
  const length = 9.81 / ((2 * Math.PI) / PERIOD) ** 2;
  const phases = [0, 1, 2, 3].map((i) => (i * Math.PI) / 4);
  const nodes = phases.map((phase, i) => ({
    name: `bob${i}`,
    position: [0, 0, i],
    rotation: [0, 0, 6 * Math.cos(phase)],
    mesh: { line: { points: [0, -length].map((y) => [0, y, 0]) } },
  }));
  const bodies = phases.map((phase, i) => ({
    node: `bob${i}`,
    material: "none",
    stretch: { stiffness: 100 },
    pin: { vertices: [0] },
    velocity: [(-(6 * Math.PI) / 180) * length * ((2 * Math.PI) / PERIOD) * Math.sin(phase), 0, 0],
  }));
  const scene = { duration: 1.5 * PERIOD, nodes, soft_bodies: bodies, preroll: 1 };
  const [plain, looped] = [false, true].map((loop) => {
    const { frames } = scratch(t).bake({ ...scene, loop });
    const each = nodes.map(({ name }) => speeds(frames, name));
    return each[0].map((_, k) => rootMeanSquare(each.map((own) => own[k])));
  });
  // They slow down a little as they swing, so the lead-in is as fast as the start.
  for (const speed of looped) assert.ok(speed > 0.98 * plain.at(-1) && speed < 1.02 * plain[0]);
});

test("keys that come back repeat with the scene, so pins and turntables keep their motion", (t) => {
  const node = {
    position: keysOf(
      [0.1, 0.3, 0.5],
      [0, 1, 0].map((y) => [0, y, 0]),
    ),
    rotation: keysOf(
      [0, 0.5],
      [0, 360].map((y) => [0, y, 0]),
    ),
  };
  const [plain, looped] = [false, true].map((loop) =>
    scratch(t).bake(clothScene({ node, body: { pin: everywhere }, loop })),
  );
  assertMessages(looped.stderr, "warning", []);
  const points = ({ frames }) => frames.flatMap(({ objects }) => objects.cloth);
  assertNear(points(looped), points(plain), 1e-4);
});

test("nodes, clones and tubes meet in a .glb, at a duration that is not whole frames", async (t) => {
  const folder = scratch(t);
  const points = [0, 0.3].map((x) => [x, 0, x / 2]);
  const nodes = [
    { name: "model", model: folder.write("arm.gltf", armGltf()), clip: "lift" },
    { name: "rope", parent: "hand", mesh: { line: { points, vertices: 5 } } },
    { name: "beads", position: [0, 0, 3], mesh: { line: { points } } },
  ];
  const pin = { vertices: [0] };
  const clones = { mesh: { box: { size: 0.05, segments: 1 } }, link_distance: 0.4 };
  const bodies = [
    { node: "rope", pin, velocity: [0, 0, 2] },
    { node: "beads", mode: "clones", clones, pin },
  ];
  const scene = { loop: true, duration: 0.77, fps: 10, nodes, soft_bodies: bodies };
  const { frames, stderr } = folder.bake(scene, "-o", "out.glb");
  assertMessages(stderr, "warning", [
    /scene\.json:2: loop: the node "arm" does not end as it starts/,
  ]);
  assert.deepEqual(frames[8].objects, frames[0].objects);
  const bytes = folder.bytes("out.glb");
  const { nodes: baked } = await assertValid(bytes);
  for (const { name } of baked.filter((node) => node.name))
    for (const path of ["translation", "rotation"]) {
      const [first, last] = [0, 8].map((frame) => readTrack(bytes, name, path, frame) ?? []);
      assertNear(last, first, 1e-6);
    }
  const tube = readMesh(bytes, "rope");
  const origin = readTrack(bytes, "rope", "translation", 0);
  const start = tube.POSITION.map((p) => p.map((x, axis) => x + origin[axis]));
  assertNear(tube.positionsAt(8), start, 1e-5);
});

test("what cannot loop gets a warning", (t) => {
  const folder = scratch(t);
  const warnings = (scene, ...patterns) =>
    assertMessages(
      folder.ok("bake", folder.write("s.json", { ...scene, loop: true }), "-o", "out.glb").stderr,
      "warning",
      patterns,
    );
  warnings({ model: folder.write("arm.gltf", armGltf()), clip: "lift" }, /"arm" jumps back/);
  warnings(clothScene({ duration: 2 }), /"cloth" ends [\d.]+ m from where it starts/);
  const body = {
    pin: { vertices: [0, 1, 2] },
    tear: 1.01,
    stretch: { stiffness: 5, max_strain: 0 },
  };
  warnings(clothScene({ body }), /"cloth" tears, so it does not loop/);
  for (const top of [{ duration: 0 }, { fps: 0.1 }, { duration: 0.001 }])
    warnings({ nodes: [{ mesh: grid }], ...top });
  const { stderr } = folder.run("check", folder.write("s.json", { loop: 1 }));
  assertMessages(stderr, "error", [/loop: must be true or false/]);
});

test("a chain loops, and its bones keep their length in the fade", (t) => {
  const nodes = [0, 1, 2, 3].map((i) => ({
    name: `bone${i}`,
    position: [0.1, -0.1, 0],
    ...(i > 0 && { parent: `bone${i - 1}` }),
  }));
  const chains = [
    { name: "tail", roots: ["bone0"], frequency: 0, drag: 0, gravity_scale: 1, angle_limit: 180 },
  ];
  const [plain, looped] = [false, true].map(
    (loop) => scratch(t).bake({ duration: 1.7, preroll: 1, loop, nodes, chains }).frames,
  );
  assert.ok(distance(plain.at(-1).objects.tail[3], plain[0].objects.tail[3]) > 0.05);
  assert.deepEqual(looped.at(-1).objects, looped[0].objects);
  const lengths = looped.flatMap(({ objects: { tail } }) =>
    tail.slice(1).map((joint, i) => distance(joint, tail[i])),
  );
  assertNear(lengths, Array(lengths.length).fill(0.1 * Math.SQRT2), 1e-5);
  assert.ok(Math.max(...speeds(looped, "tail")) < 1.5 * Math.max(...speeds(plain, "tail")));
});
