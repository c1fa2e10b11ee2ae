// The peers from npm, on small runs, once make bench has installed them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";

const skip = !existsSync("bench/npm/node_modules") && "make bench installs them";
const bench = (...args) =>
  spawnSync(`${process.env.SUPPLE_BUILD}/supple-bench`, ["--repeats=1", ...args], {
    encoding: "utf8",
  });

function run(...args) {
  const { status, stdout, stderr } = bench("--npm=bench/npm", ...args);
  assert.equal(status, 0, stderr);
  return stdout;
}

test("jolt-physics rests a cloth a thickness above a plane", { skip }, (t) => {
  const folder = scratch(t);
  const plain = { material: "cotton", stretch: { max_strain: 0 }, air: { drag: 0, lift: 0 } };
  folder.write("a.json", {
    supple: 1,
    duration: 1,
    nodes: [{ name: "a", mesh: { grid: { vertices: [5, 5] } }, position: [0, 1, 0] }],
    colliders: [{ plane: { offset: 0.25 } }],
    soft_bodies: [{ node: "a", thickness: 0.05, ...plain }],
  });
  run(`${folder.folder}/a.json`, "--engine=jolt_npm", "--substeps=4", `--save=${folder.folder}`);
  assertNear(Number(folder.text("a-jolt_npm-4.obj").split(" ")[2]), 0.3, 1e-3);
});

test("three-vrm follows the crowd, to within half a bone", { skip }, () => {
  assert.ok(run("--crowd=1").match(/tips ([\d.]+) mm from plain C/)[1] < 35);
});

test("three.quarks keeps as many particles alive", { skip }, () => {
  const [, asked, alive] = run("--particles=20000").match(/(\d+) particles, and (\d+) in three/);
  assertNear(alive / asked, 1, 0.1);
});

test("a folder without the drivers is an error", () => {
  const { status, stderr } = bench("--npm=missing", "--crowd=1");
  assert.equal(status, 1);
  assert.match(stderr, /missing\/three_vrm\.mjs: No such file/);
});
