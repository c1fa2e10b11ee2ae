// Runs this folder's programs among the samples.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { writeSamples } from "./samples.mjs";

const build = path.resolve(process.env.SUPPLE_BUILD);
const pathOf = (program) => path.join(build, "tests/fuzz", program);

export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "supple-samples-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));
writeSamples(folder, build);

export const isBuilt = (program) => fs.existsSync(pathOf(program));

/** Asserts that it succeeds, and returns its standard output. */
export function run(program, ...args) {
  const options = { cwd: folder, encoding: "utf8", maxBuffer: 1 << 26 };
  const { status, stdout, stderr } = spawnSync(pathOf(program), args, options);
  assert.equal(status, 0, `${stdout.slice(-2000)}${stderr}`);
  return stdout;
}
