// The core builds, and a program links to it, with a C compiler and CMake alone.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const env = { ...process.env, CXX: "false", PKG_CONFIG: "false" };
const run = (program, ...words) => execFileSync(program, words, { env, encoding: "utf8" });

for (const [kind, ...options] of [["static"], ["shared", "-DBUILD_SHARED_LIBS=ON"]]) {
  test(`the example runs on the ${kind} library`, (t) => {
    const build = mkdtempSync(join(tmpdir(), "supple-test-"));
    t.after(() => rmSync(build, { recursive: true }));
    run("cmake", "-S", ".", "-B", build, ...options);
    run("cmake", "--build", build);

    const hello = join(build, "hello");
    const libraries = [`-L${build}`, `-Wl,-rpath,${build}`, "-lsupple", "-lm"];
    run("cc", "-Iinclude", "examples/hello.c", ...libraries, "-o", hello);
    assert.match(run(hello), /y = -\d/);
  });
}
