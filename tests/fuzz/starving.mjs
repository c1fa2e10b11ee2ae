// The command and the core, when any one allocation fails.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { folder, isBuilt, run } from "./programs.mjs";

const EXIT_1 = 1 << 8; // as a wait status
const options = { skip: !isBuilt("fuzz_starve") && "this build cannot replace malloc" };

function starve(most, job) {
  const lines = run("fuzz_starve", most, ...job.split(" ")).split("\n");
  return lines.slice(0, -1).map((line) => {
    const [call, status, digest, files, said] = line.split("\t");
    return { call: Number(call), status: Number(status), digest, files: Number(files), said };
  });
}

/** `most` is about how many of each job's allocations fail, besides one from each caller. */
export function testStarving(most, jobs) {
  fs.mkdirSync(path.join(folder, "out"), { recursive: true });
  for (const job of jobs)
    test(`supple ${job}`, options, (t) => {
      const [fed, ...runs] = starve(most, job);
      assert.equal(fed.status, 0, fed.said);
      // A library may do without, as stdio does without a buffer.
      const isUnharmed = (r) => r.status === 0 && r.digest === fed.digest;
      const saysSo = (r) => r.status === EXIT_1 && r.files === 0 && /memory/.test(r.said);
      const wrong = runs.filter((r) => !isUnharmed(r) && !saysSo(r));
      const kinds = new Map(wrong.map((r) => [r.status + r.said, JSON.stringify(r)]));
      assert.equal(wrong.length, 0, [...kinds.values()].join("\n"));
      assert.ok(runs.filter(saysSo).length > runs.length / 2);
      t.diagnostic(`${runs.length} allocations failed`);
    });
}

export function testStarvingCore(scenes) {
  for (const scene of scenes)
    test(`the core, with ${scene}`, () => {
      run("fuzz_starve_core", scene);
    });
}
