// supple-bench on scenes small enough to run at once. Nothing here depends on a time.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";

const grid = { grid: { size: [1, 1], vertices: [9, 9] } };
const ball = { icosphere: { radius: 0.5, subdivisions: 1 } };
const pin = { box: { min: [-1, -1, -1], max: [1, 1, -0.49] } };

const air = { drag: 0, lift: 0 };

const sceneOf = (mesh, body, more) => ({
  supple: 1,
  duration: 2,
  nodes: [{ name: "body", mesh, position: [0, 1, 0] }],
  soft_bodies: [{ node: "body", material: "cotton", stretch: { max_strain: 0 }, air, ...body }],
  ...more,
});

function bench(folder, ...args) {
  const options = { cwd: folder.folder, encoding: "utf8" };
  const result = spawnSync(`${process.env.SUPPLE_BUILD}/supple-bench`, args, options);
  const rows = result.stdout.matchAll(/^ {2}(\w+) +(\d+) +\S+ +(\S+) %/gm);
  result.rows = [...rows].map(([, engine, substeps, percent]) => ({
    engine,
    substeps: Number(substeps),
    stretch: percent / 100,
  }));
  return result;
}

/** The last frame's vertices, in each engine of this build that takes the scene. */
function lastFrames(t, scene) {
  const folder = scratch(t);
  const result = bench(folder, folder.write("a.json", scene), "--substeps=10", "--save=.");
  assert.equal(result.status, 0, result.stderr);
  assert.ok(result.rows.length >= 2, result.stdout);
  return result.rows.map(({ engine }) =>
    [...folder.text(`a-${engine}-10.obj`).matchAll(/^v (.*)/gm)].map(([, xyz]) =>
      xyz.split(" ").map(Number),
    ),
  );
}

test("every engine falls through the same gravity and drag", (t) => {
  const [drag, time] = [2, 2];
  const fall = (9.81 / drag) * (time - (1 - Math.exp(-drag * time)) / drag);
  for (const vertices of lastFrames(t, sceneOf(grid, { drag }))) {
    assertNear(vertices[40], [0, 1 - fall, 0], 0.01 * fall);
  }
});

test("every engine hangs from the same pins", (t) => {
  for (const vertices of lastFrames(t, sceneOf(grid, { pin, drag: 6 }, { duration: 4 }))) {
    assertNear(vertices[8], [0.5, 1, -0.5], 0);
    assertNear(vertices[80], [0.5, 0, -0.5], 0.1);
  }
});

for (const [collider, top] of [
  [{ plane: { offset: 0.25 } }, 0.25],
  [{ sphere: { center: [0, -0.5, 0], radius: 1 } }, 0.5],
]) {
  test(`every engine rests a thickness above a ${Object.keys(collider)}`, (t) => {
    const scene = sceneOf(grid, { thickness: 0.05 }, { colliders: [collider] });
    for (const vertices of lastFrames(t, scene)) assertNear(vertices[40][1], top + 0.05, 0.01);
  });
}

test("pressure holds a ball up in every engine", (t) => {
  const scene = sceneOf(ball, { pressure: 100, drag: 3 }, { colliders: [{ plane: {} }] });
  for (const vertices of lastFrames(t, scene)) {
    assertNear(Math.max(...vertices.map(([, y]) => y)), 1, 0.1);
  }
});

test("each engine is timed at the fewest substeps that meet the limits", (t) => {
  const folder = scratch(t);
  const limit = 0.002;
  folder.write("limits.json", { a: { mean_stretch: limit } });
  folder.write("targets.json", { a: { bullet: { must: 0, aim: 1e9 } } });
  const fine = { grid: { size: [1, 1], vertices: [17, 17] } };
  const { status, stdout, rows } = bench(folder, folder.write("a.json", sceneOf(fine, { pin })));
  assert.equal(status, 0, stdout);
  assert.match(stdout, /supple is [\d.]+ times as fast as bullet \(must 0: met; aim \S+ missed/);
  assert.ok(rows.length >= 2);
  for (const { engine, substeps, stretch } of rows) {
    assert.ok(stretch <= limit);
    const fewer = bench(folder, "a.json", `--engine=${engine}`, `--substeps=${substeps - 1}`);
    assert.ok(fewer.rows[0].stretch > limit);
  }
});

test("there is no ratio unless the limits are met", (t) => {
  const folder = scratch(t);
  folder.write("limits.json", { a: { max_stretch: 0 } });
  const scene = folder.write("a.json", sceneOf(grid, { pin }, { duration: 0.2 }));
  const { status, stdout } = bench(folder, scene);
  assert.equal(status, 1);
  assert.match(stdout, /supple misses the limits/);
  assert.doesNotMatch(stdout, /as fast/);
});

test("a scene that a peer could not repeat is refused", (t) => {
  const folder = scratch(t);
  const keys = { keys: [[0, 1]] };
  for (const [scene, cause] of [
    [sceneOf(grid, { stretch: { max_strain: 0.1 } }), /soft_bodies\[0\]: .*tethers/],
    [sceneOf(grid, { air: { drag: 1 } }), /without air/],
    [sceneOf(grid, { drag: keys }), /drag: .*plain numbers/],
    [sceneOf(grid, { velocity: [1, 0, 0] }), /velocity: .*plain numbers/],
    [sceneOf(grid, {}, { colliders: [{ box: {} }] }), /colliders\[0\]: .*plane or a sphere/],
    [sceneOf(grid, {}, { duration: 0 }), /nothing to time/],
  ]) {
    const { status, stderr } = bench(folder, folder.write("a.json", scene), "--substeps=1");
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
});

test("a misspelt limit is an error, not a limit met", (t) => {
  const folder = scratch(t);
  folder.write("limits.json", { a: { mean_strech: 0.01 } });
  const { status, stderr } = bench(folder, folder.write("a.json", sceneOf(grid)));
  assert.equal(status, 1);
  assert.match(stderr, /limits\.json: a\.mean_strech: no such measure/);
});

test("the benchmark's own scenes load", (t) => {
  const scenes = ["curtain", "drape", "balls"].map((name) => `${process.cwd()}/bench/${name}.json`);
  const result = bench(scratch(t), ...scenes, "--engine=supple", "--substeps=1", "--repeats=1");
  assert.equal(result.status, 0, result.stderr);
  assert.deepEqual(result.stdout.match(/\d+(?= vertices, 300 frames)/g), ["4096", "4096", "12840"]);
});

test("a plot places each run by the logarithm of its stretch", (t) => {
  const folder = scratch(t);
  const scene = folder.write("a.json", sceneOf({ grid: { vertices: [17, 17] } }, { pin }));
  const { status, stderr, rows } = bench(folder, scene, "--substeps=3,6", "--plot=a.svg");
  assert.equal(status, 0, stderr);
  const svg = folder.text("a.svg");
  const ticks = [...svg.matchAll(/<text x='(\S+)' y='\d+'>([\d.]+)%/g)].map(([, x, percent]) => ({
    x: Number(x),
    log: Math.log(percent / 100),
  }));
  const slope = (ticks.at(-1).x - ticks[0].x) / (ticks.at(-1).log - ticks[0].log);
  const dots = [...svg.matchAll(/translate\((\S+) \S+\)'><circle r='8'/g)];
  assert.equal(dots.length, rows.length);
  for (const [i, { engine, stretch }] of rows.entries()) {
    assertNear(Number(dots[i][1]), ticks[0].x + slope * (Math.log(stretch) - ticks[0].log), 2);
    assert.ok(svg.includes(`>${engine}</text>`));
  }
  assert.equal(bench(folder, scene, "--plot=a.svg").status, 2);
});

test("a model is cooked", (t) => {
  const folder = scratch(t);
  const model = folder.write("quad.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
  assert.match(bench(folder, model).stdout, /^quad: 4 vertices and 2 triangles cook in [\d.]+ ms/);
});

test("bad options exit with status 2", (t) => {
  const folder = scratch(t);
  for (const option of ["--substeps=0", "--substeps=2,", "--repeats=x", "--engine=x", "--isa=x"]) {
    const { status, stderr } = bench(folder, "a.json", option);
    assert.equal(status, 2);
    assert.ok(stderr.includes(option.split("=")[0]));
  }
});
