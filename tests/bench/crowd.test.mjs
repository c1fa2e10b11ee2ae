// supple-bench --crowd, with few characters. Nothing here depends on a time.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

const bench = (...args) =>
  spawnSync(`${process.env.SUPPLE_BUILD}/supple-bench`, args, { encoding: "utf8" });

test("the crowd meets its colliders, and moves as in plain C", () => {
  const { status, stdout, stderr } = bench("--crowd=2", "--repeats=1");
  assert.equal(status, 0, stderr);
  assert.ok(Number(stdout.match(/([\d.]+) pushes a joint/)[1]) > 0.05, stdout);
  assert.match(stdout, /tips agree within 0\.\d+ mm/);
});

test("the crowd takes no scene", () => {
  assert.equal(bench("--crowd=2", "bench/drape.json").status, 2);
  assert.equal(bench("--crowd=0").status, 2);
});
