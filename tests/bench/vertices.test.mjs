// supple-bench --vertices, with a small mesh. Nothing here depends on a time.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

const bench = (...args) =>
  spawnSync(`${process.env.SUPPLE_BUILD}/supple-bench`, args, { encoding: "utf8" });

test("jiggles and deformers each get a row beside the stream", () => {
  const { status, stdout, stderr } = bench("--vertices=1001", "--repeats=1", "--isa=scalar");
  assert.equal(status, 0, stderr);
  assert.match(stdout, /^ {2}jiggle +96 .* on scalar$/m);
  assert.match(stdout, /^ {2}dual, shaded +92 .* on scalar$/m);
});

test("it takes no scene and no crowd", () => {
  assert.equal(bench("--vertices=16", "bench/drape.json").status, 2);
  assert.equal(bench("--vertices=16", "--crowd=2").status, 2);
  assert.equal(bench("--vertices=0").status, 2);
});
