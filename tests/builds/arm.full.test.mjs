// Builds for AArch64, run under qemu, give this machine's bits.
import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { nativeHashes, printedHashes } from "./hashes.mjs";

const { SUPPLE_BUILD: ours, SUPPLE_ARM_BUILDS: builds = "" } = process.env;
const skip = !builds && "SUPPLE_ARM_BUILDS is not set";
const emulator = "qemu-aarch64";

for (const build of builds.split(":")) {
  test(`${basename(build)}: NEON's operations are the scalar ones`, { skip }, () => {
    const expected = printedHashes(ours, "print_operations", []);
    assert.ok(expected.min && expected.min !== expected.max);
    assert.deepEqual(printedHashes(build, "print_operations", [], emulator), expected);
  });

  // Emulation is a hundred times slower, which rules out the large scene.
  test(`${basename(build)}: the reference scene has the native hash`, { skip }, () => {
    const { scalar } = nativeHashes(ours, "small");
    assert.deepEqual(nativeHashes(build, "small", emulator), { scalar, neon: scalar });
  });
}
