// supple-bench --scaling, on small runs. Nothing here depends on a time.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { scratch } from "../support/supple.mjs";

const read = (name) => JSON.parse(readFileSync(`bench/${name}`, "utf8"));

const scaling = (folder, list) =>
  spawnSync(
    `${process.env.SUPPLE_BUILD}/supple-bench`,
    ["--scaling", "--repeats=1", folder.write("list.json", list)],
    { cwd: folder.folder, encoding: "utf8" },
  );

test("each kind of run is timed, sized and weighed", (t) => {
  const folder = scratch(t);
  const [small, large] = [6, 19].map((side) => {
    const scene = read("curtain.json");
    scene.nodes[0].mesh.grid.vertices = [side, side];
    return { scene: folder.write(`${side}.json`, scene), substeps: 2 };
  });
  const { status, stdout, stderr } = scaling(folder, {
    threads: { cloth: small, crowd: { crowd: 2 } },
    growth: {
      vertices: [small, large],
      joints: [{ crowd: 1 }, { crowd: 10 }],
      particles: [{ particles: 1000 }, { particles: 10000 }],
    },
  });
  assert.equal(status, 0, stderr);
  assert.equal(stdout.match(/two are [\d.]+ times as fast \(must 1.6/g).length, 2);
  const rows = [...stdout.matchAll(/^ +(\d+): .* ([\d.]+) MB/gm)];
  assert.equal(rows.map(([, size]) => size).join(), "36,361,240,2400,1000,10000");
  // A position and a velocity are the least that any of them can hold.
  for (const [, size, megabytes] of rows) assert.ok(megabytes * 1e6 >= 24 * size, stdout);
  assert.equal(stdout.match(/times the memory \(must 11: met/g).length, 3);
});

test("a bad list is refused", (t) => {
  const folder = scratch(t);
  for (const [list, cause] of [
    [{}, /nothing to time/],
    [{ thraeds: {} }, /thraeds/],
    [{ threads: { a: { crowd: 1, particles: 1 } } }, /expected a scene/],
    [{ threads: { a: { crowd: 1e9 } } }, /at most/],
    [{ threads: { a: { scene: "missing.json", substeps: 1 } } }, /missing\.json/],
    [{ growth: { a: [{ crowd: 1 }] } }, /growth\.a/],
  ]) {
    const { status, stderr } = scaling(folder, list);
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
});
