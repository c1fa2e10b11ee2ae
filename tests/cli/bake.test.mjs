// What a bake computes: its frames, its parameters and its report.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { assertValid } from "../external/glb.mjs";
import { readMesh, readTrack } from "../external/glb_contents.mjs";
import { assertNear, root, scratch } from "../support/supple.mjs";
import { assertMessages, clothScene, grid } from "./fixtures.mjs";

const hanging = { pin: { vertices: [0, 2] } };

test("frame k is at k / fps, and the last is at the duration", (t) => {
  const body = { material: "none", velocity: [2, 0, 0] };
  const scene = clothScene({ gravity: [0, 0, 0], duration: 4, body });
  const { frames, report } = scratch(t).bake(scene, "--fps", 7, "--duration=0.51");
  const times = [0, 1 / 7, 2 / 7, 3 / 7, 0.51];
  assert.equal(report.frames, times.length);
  assertNear(
    frames.map(({ time }) => time),
    times,
    1e-9,
  );
  assertNear(
    frames.map(({ objects }) => objects.cloth[4][0]),
    times.map((time) => 2 * time),
    1e-5,
  );
});

test("the frame rate, the threads and the instruction set change neither motion nor hash", (t) => {
  const folder = scratch(t);
  const sway = { keys: [0, 0.3].map((time) => [time, [time, 0, 0]]) };
  const scene = {
    duration: 0.51,
    nodes: ["a", "b", "c"].map((name) => ({ name, mesh: grid, position: sway })),
    colliders: [{ plane: { offset: -0.5 } }],
    soft_bodies: ["a", "b", "c"].map((node) => ({ node, ...hanging })),
  };
  const first = folder.bake(scene, "--threads", 1);
  assert.match(first.report.hash, /^[0-9a-f]{16}$/);
  for (const flags of [
    ["--fps", 24],
    ["--fps", 144],
    ["--threads", 3],
    ["--isa", "scalar"],
  ]) {
    const { frames, report } = folder.bake(scene, ...flags);
    assert.equal(report.hash, first.report.hash, flags.join(" "));
    assert.deepEqual(frames.at(-1).objects, first.frames.at(-1).objects);
    if (flags[0] === "--isa") assert.equal(report.isa, "scalar");
  }
});

test("the hash covers a step that no frame shows and the last step forgets", (t) => {
  const hash = (height) => {
    const keys = [0, 0.1, 0.2].map((time) => [time, [0, time === 0.1 ? height : 0, 0]]);
    const body = { material: "none", pin: { vertices: [], invert: true } };
    return scratch(t).bake(clothScene({ fps: 2, node: { position: { keys } }, body })).report.hash;
  };
  assert.notEqual(hash(0), hash(1));
});

test("a preroll is the start of a longer bake", (t) => {
  const folder = scratch(t);
  const whole = folder.bake(clothScene({ body: hanging, duration: 0.5 })).frames;
  const late = folder.bake(clothScene({ body: hanging, duration: 0.25, preroll: 0.25 })).frames;
  assert.deepEqual(
    late.map(({ objects }) => objects),
    whole.slice(15).map(({ objects }) => objects),
  );
});

test("keys drive gravity and a body's parameters", (t) => {
  const from = (time, before, after) => ({
    keys: [
      [0, before],
      [time, after],
    ],
    interpolation: "step",
  });
  const fall = (keys) => {
    const scene = clothScene({ ...keys, duration: 1, fps: 4, step_rate: 240 });
    return scratch(t)
      .bake(scene)
      .frames.map(({ objects }) => -objects.cloth[4][1]);
  };
  const expected = [0, 0, 0, 0.25, 0.5].map((time) => (9.81 * time ** 2) / 2);
  const gravity = from(0.5, [0, 0, 0], [0, -9.81, 0]);
  assertNear(fall({ gravity, body: { material: "none" } }), expected, 0.04);
  assertNear(fall({ body: { material: "none", gravity_scale: from(0.5, 0, 1) } }), expected, 0.04);
});

test("a mapped stiffness is `from` at weight 0 and `to` at weight 1", (t) => {
  const hang = (stiffness) =>
    scratch(t)
      .bake(clothScene({ body: { ...hanging, stretch: { stiffness } } }))
      .frames.at(-1);
  const mapped = { from: 10, to: { keys: [[0, 50]] }, map: { values: Array(9).fill(0.25) } };
  assertNear(hang(mapped).objects.cloth, hang(20).objects.cloth, 1e-4);
});

test("each collider holds a body at its surface, in its node's space", (t) => {
  const mesh = { grid: { size: 0.01, vertices: 2 } };
  const tops = { sphere: 1.5, capsule: 1.25, box: 2, floor: -1 };
  const names = Object.keys(tops);
  const { frames, report } = scratch(t).bake({
    duration: 1.5,
    fps: 1,
    nodes: [
      { name: "stand", position: [0, 1, 0] },
      ...names.map((name, i) => ({ name, mesh, position: [5 * i, 2.1, 0] })),
    ],
    colliders: [
      { node: "stand", sphere: { radius: 0.5 } },
      { node: "stand", capsule: { from: [5, 0, -1], to: [5, 0, 1], radius: 0.25 } },
      { node: "stand", box: { center: [10, 0, 0], size: 2 } },
      { plane: { offset: -1 } },
    ],
    soft_bodies: names.map((node) => ({ node, thickness: 0.02, air: { drag: 0 } })),
  });
  for (const name of names) {
    assertNear(frames.at(-1).objects[name][0][1], tops[name] + 0.02, 0.002);
    assert.ok(report.objects[name].penetration < 1e-3);
  }
});

test("without a material, an open mesh is cotton and a closed one rubber", (t) => {
  const ball = { icosphere: { subdivisions: 1 } };
  const hash = (mesh, material) =>
    scratch(t).bake(clothScene({ node: { mesh }, body: { ...hanging, material } })).report.hash;
  assert.equal(hash(grid), hash(grid, "cotton"));
  assert.equal(hash(ball), hash(ball, "rubber"));
  assert.notEqual(hash(ball), hash(ball, "cotton"));
});

test("a stiffness that is not reached gets one warning, if the scene gives it", (t) => {
  const folder = scratch(t);
  const bake = (body) =>
    folder.bake(clothScene({ body: { ...hanging, max_substeps: 2, ...body } }));
  const rising = bake({
    stretch: {
      stiffness: {
        keys: [
          [0, 1],
          [0.2, 1e7],
          [0.4, 1],
        ],
      },
    },
  });
  assertMessages(rising.stderr, "warning", [
    /stretch.stiffness: 2 substeps reach only .*"max_substeps"/,
  ]);
  assert.ok(rising.report.objects.cloth.stiffness_reached < 0.01);

  const preset = bake({ material: "metal", density: 0.001 });
  assertMessages(preset.stderr, "warning", []);
  assert.ok(preset.report.objects.cloth.stiffness_reached < 1);

  const scene = clothScene({ body: { stretch: { stiffness: 1e9 } } });
  const { stderr } = folder.ok("check", folder.write("s.json", scene));
  assertMessages(stderr, "warning", [/^s.json:\d+: soft_bodies\[0\].stretch.stiffness: /]);
});

test("the report measures the last frame", (t) => {
  const body = { material: "none", stretch: { stiffness: 20 }, substeps: 7, ...hanging };
  const { frames, report } = scratch(t).bake(clothScene({ body }));
  const points = frames.at(-1).objects.cloth;
  const edges = [0, 1, 2].flatMap((i) => [
    [3 * i, 3 * i + 1],
    [3 * i + 1, 3 * i + 2],
    [i, i + 3],
    [i + 3, i + 6],
  ]);
  const strains = edges.map(([a, b]) =>
    Math.abs(Math.hypot(...points[a].map((x, i) => x - points[b][i])) - 1),
  );
  const { mean_stretch, max_stretch, pin_center, ...rest } = report.objects.cloth;
  assertNear(pin_center, [0, 0, points[0][2]], 1e-6);
  assertNear(max_stretch, Math.max(...strains), 1e-5);
  assertNear(mean_stretch, strains.reduce((a, b) => a + b) / strains.length, 1e-5);
  assert.deepEqual(rest, {
    vertices: 9,
    substeps: 7,
    stiffness_reached: 1,
    volume_ratio: 1,
    penetration: 0,
    torn: 0,
    dropped_contacts: 0,
    crossings: 0,
    asleep: false,
  });
  assert.ok(report.ms_per_frame > 0);
});

test("a bake too large for the disk is refused before it starts", (t) => {
  const folder = scratch(t);
  const names = Array.from({ length: 40 }, (_, i) => `n${i}`);
  folder.write("s.json", {
    duration: 999,
    fps: 100,
    nodes: names.map((name) => ({ name, mesh: "dust.obj" })),
    soft_bodies: names.map((node) => ({ node })),
  });
  folder.write("dust.obj", `v 1 0 0\nv 0 1 0\n${"v 0 0 0\n".repeat(20000)}f 1 2 3\n`);
  const { status, stderr } = folder.run("bake", "s.json", "--object", "n0", "-o", "out.pc2");
  assert.equal(status, 1);
  assertMessages(stderr, "error", [/^s.json: 99901 frames .* need 9\d\d.\d+ GB of disk space/]);
  assert.deepEqual(folder.files(), ["dust.obj", "s.json"]);
});

test("the examples and the manual's scenes have no errors or warnings", (t) => {
  const folder = scratch(t);
  const examples = fs
    .readdirSync(path.join(root, "examples"))
    .filter((name) => name.endsWith(".json"));
  const manual = fs.readFileSync(path.join(root, "docs", "scenes.md"), "utf8");
  const whole = [...manual.matchAll(/```jsonc\n(\{\n {2}"supple".*?)```/gs)];
  assert.ok(examples.length > 0 && whole.length > 0);
  for (const scene of [
    ...examples.map((name) => path.join(root, "examples", name)),
    ...whole.map(([, text], i) => folder.write(`${i}.json`, text)),
  ])
    assertMessages(folder.ok("check", scene).stderr, "warning", []);
});

test("a volume stiffness that has no closed part to act on gets a warning", (t) => {
  const folder = scratch(t);
  for (const [mesh, stiffness, warnings] of [
    [{ grid: { vertices: 3 } }, 100, [/volume.stiffness: changes nothing/]],
    [{ grid: { vertices: 3 } }, 0, []],
    [{ box: { segments: 1 } }, 100, []],
  ]) {
    const scene = clothScene({ node: { mesh }, body: { volume: { stiffness } } });
    assertMessages(folder.ok("check", folder.write("s.json", scene)).stderr, "warning", warnings);
  }
});

test("a scene that simulates nothing says so", (t) => {
  const folder = scratch(t);
  const said = (scene) => folder.ok("bake", folder.write("s.json", scene), "-o", "a.glb").stderr;
  assert.match(said(clothScene({ soft_bodies: [] })), /s.json: it lists no "soft_bodies"/);
  assert.doesNotMatch(said(clothScene()), /soft_bodies/);
});

test("a body that is mirrored as it runs stays right side out in a .glb", async (t) => {
  const folder = scratch(t);
  const scale = { keys: [1, -1].map((z, i) => [0.15 * i, [1, 1, z]]), interpolation: "step" };
  const node = { mesh: { icosphere: { subdivisions: 1 } }, position: [3, 0, 0], scale };
  const scene = clothScene({ node, body: { pin: { vertices: [0] } }, fps: 10, duration: 0.3 });
  const { frames } = folder.bake(scene, "-o", "out.glb");
  const bytes = folder.bytes("out.glb");
  await assertValid(bytes);
  const mesh = readMesh(bytes, "cloth");
  for (const frame of [1, 2, 3]) {
    const unscaled = mesh.positionsAt(frame);
    const volume = mesh.triangles.reduce((sum, corners) => {
      const [a, b, c] = corners.map((v) => unscaled[v]);
      const across = (i, j) => b[i] * c[j] - b[j] * c[i];
      return sum + (a[0] * across(1, 2) + a[1] * across(2, 0) + a[2] * across(0, 1)) / 6;
    }, 0);
    assert.ok(volume > 0.2, `frame ${frame} has a volume of ${volume}`);
    const [origin, axes] = ["translation", "scale"].map((path) =>
      readTrack(bytes, "cloth", path, frame),
    );
    const shown = unscaled.map((p) => p.map((x, i) => origin[i] + axes[i] * (x - origin[i])));
    const expected = frames[frame].objects.cloth;
    assertNear(shown.slice(0, expected.length), expected, 1e-5);
  }
});
