// supple-bench --costs, on runs short enough to finish at once. Nothing here depends on a time.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { scratch } from "../support/supple.mjs";

const read = (name) => JSON.parse(readFileSync(`bench/${name}`, "utf8"));

function costs(folder, list, ...args) {
  const result = spawnSync(
    `${process.env.SUPPLE_BUILD}/supple-bench`,
    ["--costs", "--repeats=1", folder.write("costs.json", list), ...args],
    { cwd: folder.folder, encoding: "utf8" },
  );
  const rows = result.stdout.matchAll(/^ {2}with\w* +(\d+) +(\d+) +(\d+)/gm);
  return { ...result, rows: [...rows].map((row) => row.slice(1).map(Number)) };
}

test("the benchmark's own pairs differ as their names say", (t) => {
  const folder = scratch(t);
  const list = read("costs.json");
  for (const { scene } of Object.values(list).flatMap((pair) => [pair.without, pair.with])) {
    folder.write(scene, { ...read(scene), preroll: 0, duration: 0.02 });
  }
  const { status, stdout, stderr, rows } = costs(folder, list);
  assert.equal(status, 0, stderr);
  assert.equal(stdout.match(/costs \S+ times as much/g).length, 5);
  assert.deepEqual(
    rows.map(([vertices, colliders]) => `${vertices} ${colliders}`),
    [
      "4096 1",
      "4096 1",
      "400 1",
      "4096 1",
      "400 1",
      "4096 1",
      "4096 1",
      "4096 1001",
      "1024 1",
      "1024 1",
    ],
  );
});

test("a heap has crossings until it collides with itself", (t) => {
  const folder = scratch(t);
  folder.write("heap.json", { ...read("heap-coarse.json"), duration: 1.5 });
  const { rows, stderr } = costs(folder, { heap: read("costs.json")["self-collision"] });
  assert.ok(rows[0][2] > 0, stderr);
  assert.equal(rows[1][2], 0);
});

test("a bad list is refused", (t) => {
  const folder = scratch(t);
  const run = { scene: folder.write("a.json", { ...read("heap-coarse.json"), duration: 0.02 }) };
  const pair = { without: run, with: run, substeps: 1, target: 2 };
  for (const [change, cause] of [
    [{ substeps: 0 }, /costs\.json: a\.substeps/],
    [{ with: { ...run, distant_coliders: 1 } }, /costs\.json: .*distant_coliders/],
    [{ with: { ...run, bodies: { self_colision: true } } }, /self_colision/],
    [{ with: { scene: "missing.json" } }, /missing\.json/],
  ]) {
    const { status, stderr } = costs(folder, { a: { ...pair, ...change } });
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
  assert.equal(costs(folder, { a: pair }, "--substeps=2").status, 2);
});
