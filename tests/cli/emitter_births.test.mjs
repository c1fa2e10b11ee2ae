// When and where a scene's particles are born.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";
import {
  assertEach,
  assertUniform,
  burst,
  mean,
  play,
  ramp,
  range,
  single,
  speed,
  x,
  y,
  z,
} from "./emitter_fixtures.mjs";
import { armGltf, cubeObj, grid, gridVertices, tga } from "./fixtures.mjs";

const many = burst(400);
const instant = { duration: 0.1 };
const reach = (row) => Math.max(...row.position.map(Math.abs));

test("by default one rests at a point, falls with the scene, and is white for a second", (t) => {
  const { one, at } = play(scratch(t), { a: burst(1) }, { gravity: [0, -2, 0] });
  const { position, velocity, age, size, rotation, color, state, index } = one("a", 0);
  assertNear([position, velocity, age, rotation, index], Array(9).fill(0), 0);
  assertNear([size, color], [0.1, 1, 1, 1, 1], 1e-6);
  assert.equal(state, "");
  assertNear(y(one("a", 0.9)), -0.81, 1e-5);
  assert.equal(at("a", 1).length, 0);
});

test("solid shapes emit from their volume unless told", (t) => {
  const shapes = {
    point: { point: {} },
    ball: { sphere: { radius: 2, center: [0, 0, 0] } },
    shell: { sphere: { radius: 2, from: "surface" } },
    disc: { disc: { radius: 2 } },
    ring: { disc: { radius: 2, normal: [0, 0, 1], from: "edge" } },
    box: { box: { size: [2, 4, 6], center: [1, 0, 0] } },
    crate: { box: { size: [2, 2, 2], from: "surface" } },
    line: { line: { from: [0, 1, 0], to: [3, 1, 0] } },
    word: "sphere",
  };
  const emitters = Object.entries(shapes).map(([name, shape]) => [name, { ...many, shape }]);
  const { at } = play(scratch(t), Object.fromEntries(emitters), instant);
  assertEach(at("point", 0), range, 0, 0);
  assertUniform(
    at("ball", 0).map((p) => range(p) ** 3),
    0,
    8,
  );
  assertUniform(
    at("word", 0).map((p) => range(p) ** 3),
    0,
    0.125,
  );
  assertEach(at("shell", 0), range, 2, 1e-4);
  assertEach(at("disc", 0), y, 0, 1e-6);
  assertUniform(
    at("disc", 0).map((p) => range(p) ** 2),
    0,
    4,
  );
  assertEach(at("ring", 0), (p) => [range(p), z(p)], [2, 0], 1e-4);
  assertUniform(at("box", 0).map(x), 0, 2);
  assertUniform(at("box", 0).map(z), -3, 3);
  assertEach(at("crate", 0), reach, 1, 1e-6);
  assertUniform(at("line", 0).map(x), 0, 3);
  assertEach(at("line", 0), y, 1, 1e-6);
});

test("a mesh emits from its vertices, surface or volume, and follows its skin", (t) => {
  const folder = scratch(t);
  const nodes = [
    { name: "cube", mesh: folder.write("cube.obj", cubeObj(2, -1)) },
    { name: "sheet", mesh: grid, position: [0, 3, 0] },
    {
      name: "hero",
      model: folder.write("arm.gltf", armGltf()),
      clips: [{ clip: "lift", loop: false }],
    },
  ];
  const on = (node, mesh) => ({ ...many, node, shape: { mesh } });
  const emitters = {
    solid: on("cube", {}),
    skin: on("cube", { from: "surface" }),
    corners: on("sheet", { from: "vertices" }),
    open: on("sheet", {}),
    given: on(undefined, { mesh: "cube.obj", from: "volume" }),
    posed: { ...on("sleeve", {}), ...burst(20, 0.5) },
  };
  const { at } = play(folder, emitters, { nodes, duration: 0.5 });
  for (const name of ["solid", "given"])
    assertUniform(
      at(name, 0).map((p) => reach(p) ** 3),
      0,
      1,
    );
  assertEach(at("skin", 0), reach, 1, 1e-5);
  const places = new Set(at("corners", 0).map((p) => [x(p), y(p) - 3, z(p)].join()));
  assert.deepEqual(places, new Set(gridVertices.map(String)));
  assertUniform(at("open", 0).map(x), -1, 1);
  assertEach(at("posed", 0.5), y, 1, 1e-4);
});

test("maps and images on a mesh drive rate, speed, size and colour", (t) => {
  const folder = scratch(t);
  const halves = (left, right) => tga([[...Array(50).fill(left), ...Array(50).fill(right)]]);
  const image = folder.write("mask.tga", halves([0, 0, 0], [255, 255, 255]));
  const paint = folder.write("paint.tga", halves([255, 0, 0], [0, 51, 255]));
  const map = { gradient: { from: [-1, 0, 0], to: [1, 0, 0] } };
  const on = (keys) => ({
    node: "sheet",
    shape: { mesh: { from: "surface" } },
    rate: 400,
    life: 9,
    ...keys,
  });
  const { at, born } = play(
    folder,
    {
      masked: on({ rate: { to: 800, map: { image } } }),
      inverted: on({ rate: { to: 800, map: { image, channel: "g", invert: true } } }),
      both: on({ rate: { to: 1600, map: { multiply: [{ image }, { uv: "v" }] } } }),
      sloped: on({ rate: { to: 800, map } }),
      keyed: on({ rate: { from: ramp(0, 200), to: ramp(0, 600), map } }),
      graded: on({
        speed: { from: 1, to: 3, map },
        size: { to: 0.4, map },
        color: { from: [1, 0, 0], to: [0, 0, 1], map },
      }),
      stepped: on({
        speed: { to: 2, map: { image } },
        size: { from: 0.1, to: 0.3, map: { image } },
      }),
      painted: on({ color: { image: paint } }),
      tinted: on({ color: { to: [1, 1, 0.5], map: { image: paint } } }),
    },
    { nodes: [{ name: "sheet", mesh: grid }], fps: 1 },
  );
  const clear = (name) => at(name, 1).filter((p) => Math.abs(Math.abs(x(p)) - 0.5) < 0.48);
  assertNear(
    ["masked", "inverted", "both", "sloped", "keyed"].map(born),
    [400, 400, 400, 400, 200],
    8,
  );
  assertUniform(clear("masked").map(x), 0.02, 0.98);
  assertUniform(clear("inverted").map(x), -0.98, -0.02);
  assertUniform(clear("both").map(x), 0.02, 0.98);
  assertNear(Math.abs(mean(clear("both").map(z))), 1 / 3, 0.08);
  const weight = (p) => (x(p) + 1) / 2;
  assertUniform(
    at("sloped", 1).map((p) => weight(p) ** 2),
    0,
    1,
  );
  const graded = (w) => [1 + 2 * w, 0.4 * w, 1 - w, 0, w, 1];
  assertEach(
    at("graded", 1),
    (p) => [speed(p), p.size, p.color],
    (p) => graded(weight(p)),
    5e-3,
  );
  assertEach(
    clear("stepped"),
    (p) => [speed(p), p.size],
    (p) => (x(p) > 0 ? [2, 0.3] : [0, 0.1]),
    1e-3,
  );
  assertEach(
    clear("painted"),
    (p) => p.color,
    (p) => (x(p) > 0 ? [0, 0.2, 1, 1] : [1, 0, 0, 1]),
    5e-3,
  );
  assertEach(
    clear("tinted"),
    (p) => p.color,
    (p) => (x(p) > 0 ? [0, 0.2, 0.5, 1] : [1, 0, 0, 1]),
    5e-3,
  );
});

test("rate, bursts, start, duration, loop and prewarm say when", (t) => {
  const { at, born, report } = play(scratch(t), {
    steady: { rate: 100, life: 9 },
    keyed: { rate: ramp(0, 200), life: 9 },
    window: { rate: 100, start: 0.2, duration: 0.5, life: 9 },
    bursts: {
      bursts: [
        { time: 0.505, count: 3 },
        { time: 0.1, count: 2 },
      ],
      start: 0.1,
    },
    looped: { ...burst(5, 0.1), duration: 0.4, loop: true, life: 9 },
    warm: { rate: 100, life: 2, prewarm: true },
    tepid: { rate: 100, life: 2, prewarm: 0.5 },
    full: { rate: 100, life: 9, max_particles: 30 },
    crowd: { rate: 300, ...burst(500, 0.5), life: [0.1, 0.6] },
  });
  const counts = (name, ...times) => times.map((time) => at(name, time).length);
  assertUniform(
    at("steady", 1).map((p) => p.age),
    0,
    1,
  );
  assert.deepEqual(counts("steady", 0, 0.5, 1), [0, 50, 100]);
  assertNear(counts("keyed", 0.5, 1), [25, 100], 1);
  assert.deepEqual(counts("window", 0.2, 0.3, 0.7, 1), [0, 10, 50, 50]);
  assertNear(
    at("bursts", 1).map((p) => p.age),
    [0.8, 0.8, 0.395, 0.395, 0.395],
    1e-5,
  );
  assert.deepEqual(counts("looped", 0, 0.1, 0.4, 0.5, 1), [0, 5, 5, 10, 15]);
  assert.deepEqual(
    [counts("warm", 0, 1), counts("tepid", 0, 1)],
    [
      [200, 200],
      [50, 150],
    ],
  );
  assert.deepEqual([report.objects.full.alive, report.objects.full.dropped], [30, 70]);
  assert.deepEqual([born("crowd"), report.objects.crowd.dropped], [800, 0]);
});

test("a moving node leaves an even trail, or carries its particles", (t) => {
  const nodes = [
    { name: "jet", position: ramp([0, 0, 0], [100, 0, 0]) },
    { name: "wheel", rotation: ramp([0, 0, 0], [0, 0, 90]), position: [0, 0, 5] },
    {
      name: "car",
      path: {
        points: [
          [0, 0, 0],
          [0, 0, 10],
        ],
        speed: 4,
      },
    },
  ];
  const { at, one, born } = play(
    scratch(t),
    {
      timed: { node: "jet", rate: 100, life: 9 },
      metered: { node: "jet", rate_per_metre: 2, life: 9 },
      thrown: { node: "car", rate: 10, life: 9, inherit_velocity: 0.5 },
      exhaust: { node: "car", rate: 10, speed: 2, direction: [0, -1, 0], aim_along_motion: true },
      carried: { node: "wheel", ...single, speed: 1, space: "local" },
      left: { node: "wheel", ...single, speed: 1, space: "world" },
      late: { node: "wheel", ...burst(1, 1), speed: 1 },
      placed: { ...single, position: [1, 2, 3], rotation: [0, 0, -90], scale: 2, speed: 1 },
    },
    { nodes },
  );
  assertEach(at("timed", 1), x, (p) => p.index + 0.5, 1e-3);
  assertEach(at("metered", 1), x, (p) => (p.index + 0.5) / 2, 1e-3);
  assert.equal(born("metered"), 200);
  assertEach(
    at("thrown", 1),
    (p) => [z(p), p.velocity],
    (p) => [4 - 2 * p.age, 0, 0, 2],
    1e-3,
  );
  assertEach(at("exhaust", 1), (p) => p.velocity, [0, 0, -2], 1e-3);
  assertNear(one("carried", 1).position, [-1, 0, 5], 1e-4);
  assertNear(one("left", 1).position, [0, 1, 5], 1e-4);
  assertNear(one("late", 1).velocity, [-1, 0, 0], 1e-4);
  assertNear([one("placed", 1).position, one("placed", 1).size], [3, 2, 3, 0.2], 1e-4);
});

test("spread is the full angle of a cone, or of a fan about the axis", (t) => {
  const jet = { ...many, speed: 1 };
  const { at } = play(
    scratch(t),
    {
      cone: { ...jet, spread: 120, direction: [5, 0, 0] },
      ball: { ...jet, spread: 360 },
      fan: { ...jet, spread: 90, planar: true },
      floor: { ...jet, spread: 360, planar: true, axis: [0, 1, 0], direction: [1, 0, 0] },
      flat: { ...jet, spread: 360, planar: true, axis: [0, 1, 0] },
      out: { ...jet, shape: { sphere: { radius: 1, from: "surface" } }, direction: "outward" },
    },
    instant,
  );
  const along = (name, axis) => at(name, 0).map((p) => p.velocity[axis]);
  assertUniform(along("cone", 0), 0.5, 1);
  assertUniform(along("ball", 1), -1, 1);
  assertUniform(along("fan", 0).map(Math.asin), -Math.PI / 4, Math.PI / 4);
  assertEach(at("fan", 0), (p) => p.velocity[2], 0, 1e-6);
  for (const name of ["floor", "flat"])
    assertUniform(
      along(name, 0).map((v) => Math.acos(v * 0.99999)),
      0,
      Math.PI,
    );
  assertEach(
    at("out", 0),
    (p) => p.velocity,
    (p) => p.position,
    1e-4,
  );
});

test("keys count from frame 0, and a stream is under way after a preroll", (t) => {
  const { at, one } = play(
    scratch(t),
    {
      stream: { rate: 100, life: 9 },
      zero: { rate: 100, life: 9, start: 0 },
      later: { rate: 100, life: 9, start: 0.5 },
      bang: { ...burst(1, 0.2), speed: ramp(0, 10) },
      keyed: {
        rate: 20,
        life: 9,
        speed: ramp(1, 2),
        shape: { point: { center: ramp([0, 0, 0], [1, 0, 0]) } },
      },
    },
    { preroll: 0.5 },
  );
  assert.deepEqual(
    ["stream", "zero", "later", "bang"].map((name) => at(name, 0).length),
    [50, 50, 0, 0],
  );
  assert.equal(at("later", 1).length, 50);
  assertNear([one("bang", 1).age, speed(one("bang", 1))], [0.8, 2], 0.1);
  const birth = (p) => Math.max(1 - p.age, 0);
  assertEach(
    at("keyed", 1),
    (p) => [speed(p) - 1, x(p)],
    (p) => [birth(p), birth(p)],
    1 / 60,
  );
});

test("a looping scene has no seam", (t) => {
  const { at } = play(
    scratch(t),
    { a: { rate: 20, life: [1, 2], speed: [1, 2], spread: 90, turbulence: 1 } },
    { loop: true },
  );
  assertNear(at("a", 0).length, 30, 6);
  assertNear(
    at("a", 1).map((p) => p.position),
    at("a", 0).map((p) => p.position),
    1e-5,
  );
});

test("draws change with the scene's seed and an emitter's, and not with its neighbours", (t) => {
  const folder = scratch(t);
  const spray = { ...burst(5), speed: [0, 1] };
  const speeds = (emitters, seed) =>
    play(folder, emitters, { seed, ...instant })
      .at("a", 0)
      .map(speed);
  const plain = speeds({ a: spray });
  assert.deepEqual(speeds({ a: spray, b: spray }, 0), plain);
  assert.notDeepEqual(speeds({ a: spray }, 1), plain);
  assert.notDeepEqual(speeds({ b: spray, a: spray }), plain);
  const a = { ...spray, seed: 7 };
  assert.deepEqual(speeds({ b: spray, a }), speeds({ a }));
});
