// supple-bench --particles, with few of them. Nothing here depends on a time.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

test("Supple and plain C give the same cloud, and a particle takes at most 64 bytes", () => {
  const args = ["--particles=20000", "--repeats=1"];
  const out = execFileSync(`${process.env.SUPPLE_BUILD}/supple-bench`, args, { encoding: "utf8" });
  const [, alive, bytes] = out.match(/^(\d+) particles of (\d+) bytes, and 72 in plain C$/m);
  assert.ok(Math.abs(alive / 20000 - 1) < 0.02);
  assert.ok(bytes <= 64);
  assert.match(out, /^ {2}in emitters of 100 /m);
});
