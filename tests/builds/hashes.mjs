import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

/** What a program of this folder prints as lines of "NAME HASH", by name. */
export function printedHashes(build, name, words, emulator) {
  const file = `${build}/tests/builds/${name}${emulator === "wine" ? ".exe" : ""}`;
  const [program, ...rest] = [emulator ?? [], file, words].flat();
  const lines = execFileSync(program, rest, { encoding: "utf8" }).trim();
  return Object.fromEntries(lines.split(/\r?\n/).map((line) => line.split(" ")));
}

/**
 * The reference scene's hash on each instruction set of a native build, by name.
 * `size` is "small" or "large".
 */
export function nativeHashes(build, size, emulator) {
  const hashes = printedHashes(build, "print_hashes", [size], emulator);
  assert.match(hashes.scalar, /^[1-9a-f][0-9a-f]*$/, "the scene ran");
  return hashes;
}
