// Runs the command under caps on memory and processor time, which tell "at once" from "hung".
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { command } from "../support/supple.mjs";

/** A sanitiser reserves terabytes of addresses, so it cannot run under a cap on them. */
export const isSanitised = /__[at]san_init/.test(fs.readFileSync(command, "latin1"));

/** `line` is the command's arguments, with spaces between. */
export function runCapped(folder, line, { megabytes = 1000, seconds = 10 } = {}) {
  const caps = isSanitised
    ? `ulimit -t ${6 * seconds}`
    : `ulimit -t ${seconds}; ulimit -v ${1000 * megabytes}`;
  const result = spawnSync("sh", ["-c", `${caps}; exec "$0" ${line}`, command], {
    cwd: folder.folder,
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  assert.ifError(result.error);
  assert.equal(result.signal, null, `${line}\n${result.stderr.slice(0, 1000)}`);
  assert.doesNotMatch(result.stderr, /Sanitizer|runtime error|out of memory/);
  return result;
}
