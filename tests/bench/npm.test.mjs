// The peers from npm, on small runs, once make bench has installed them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";

const skip = !existsSync("bench/npm/node_modules") && "make bench installs them";
const plain = { material: "cotton", stretch: { max_strain: 0 }, air: { drag: 0, lift: 0 } };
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

test("Supple's package drapes a cloth as the native library does", { skip }, (t) => {
  const folder = scratch(t);
  folder.write("a.json", {
    supple: 1,
    duration: 0.5,
    nodes: [{ name: "a", mesh: { grid: { vertices: [9, 9] } }, position: [0, 0.4, 0] }],
    colliders: [{ sphere: { radius: 0.3 } }],
    soft_bodies: [{ node: "a", thickness: 0.02, drag: 2, ...plain }],
  });
  const [native, inNode] = ["supple", "supple_npm"].map((engine) => {
    run(`${folder.folder}/a.json`, `--engine=${engine}`, "--substeps=4", `--save=${folder.folder}`);
    const vertices = folder.text(`a-${engine}-4.obj`).matchAll(/^v (.*)/gm);
    return [...vertices].flatMap(([, numbers]) => numbers.split(" ").map(Number));
  });
  assert.equal(inNode.length, 3 * 81);
  for (const [i, value] of inNode.entries()) assertNear(value, native[i], 1e-3);
});

test("in Node, three-vrm is within half a bone of plain C, and Supple 0.1 mm", { skip }, () => {
  const [theirs, ours] = run("--crowd=1").matchAll(/tips ([\d.]+) mm from plain C/g);
  assert.ok(theirs[1] < 35);
  assert.ok(ours[1] <= 0.1);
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
