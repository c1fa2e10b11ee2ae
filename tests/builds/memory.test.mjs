// Frames go to a temporary file. Sanitisers hold on to memory, so this is of the shipped build.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { command, scratch } from "../support/supple.mjs";
import { assertSteadyMemory, pad } from "./peak_memory.mjs";

test("a long point cache takes no more memory", (t) => assertSteadyMemory(t, pad, "out.pc2"));

test("a long bake starts with the bytes of one that fits in memory", (t) => {
  const folder = scratch(t);
  folder.write("scene.json", { supple: 1, fps: 30, ...pad });
  const [short, long] = [0.3, 2].map((duration) => {
    folder.ok("bake", "scene.json", "--duration", duration, "-o", "out.pc2");
    return folder.bytes("out.pc2").subarray(32);
  });
  assert.equal(short.length, 10 * 10000 * 12);
  assert.ok(short.equals(long.subarray(0, short.length)));
});

for (const [what, scene] of Object.entries({
  vertices: pad,
  particles: { emitters: [{ name: "flood", rate: 1e4, life: 1 }] },
})) {
  test(`no room for ${what} is an error that changes no file`, (t) => {
    const folder = scratch(t);
    folder.write("scene.json", { supple: 1, duration: 3, ...scene });
    folder.write("out.csv", "old");
    const line = 'ulimit -f 4096; unset TMPDIR; exec "$0" bake scene.json -o out.csv';
    const options = { cwd: folder.folder, encoding: "utf8" };
    const { status, stderr } = spawnSync("sh", ["-c", line, command], options);
    assert.equal(status, 1);
    assert.match(stderr, /^error: the bake's frames need more disk space in .*supple-test-/);
    assert.equal(folder.text("out.csv"), "old");
    assert.deepEqual(folder.files(), ["out.csv", "scene.json"]);
  });
}
