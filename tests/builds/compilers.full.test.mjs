// Two compilers give the same bits.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { nativeHashes } from "./hashes.mjs";

const { SUPPLE_BUILD: ours, SUPPLE_OTHER_BUILD: theirs } = process.env;
const skip = !theirs && "SUPPLE_OTHER_BUILD is not set";

function bakedHash(build, scene, folder) {
  const report = join(folder, "report.json");
  const outputs = ["-o", join(folder, "baked.glb"), "--report", report];
  execFileSync(`${build}/supple`, ["bake", scene, ...outputs], { stdio: "pipe" });
  const { hash } = JSON.parse(readFileSync(report, "utf8"));
  assert.ok(hash);
  return hash;
}

test("the reference scene has the same hash", { skip }, () => {
  assert.deepEqual(nativeHashes(theirs, "large"), nativeHashes(ours, "large"));
});

for (const scene of ["examples/bounce.json", "examples/drape.json"]) {
  test(`${scene} bakes to the same hash`, { skip }, (t) => {
    const folder = mkdtempSync(join(tmpdir(), "supple-test-"));
    t.after(() => rmSync(folder, { recursive: true }));
    assert.equal(bakedHash(theirs, scene, folder), bakedHash(ours, scene, folder));
  });
}
