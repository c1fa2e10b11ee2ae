import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

/**
 * The reference scene's hash on each instruction set of a native build, by name.
 * `size` is "small" or "large".
 */
export function nativeHashes(build, size) {
  const lines = execFileSync(`${build}/tests/print_hashes`, [size], { encoding: "utf8" }).trim();
  const hashes = Object.fromEntries(lines.split("\n").map((line) => line.split(" ")));
  assert.match(hashes.scalar, /^[1-9a-f][0-9a-f]*$/, "the scene ran");
  return hashes;
}
