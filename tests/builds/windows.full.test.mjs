// The core from MinGW, run under Wine, gives this machine's bits.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root, scratch } from "../support/supple.mjs";
import { nativeHashes, printedHashes } from "./hashes.mjs";

const { SUPPLE_BUILD: ours, SUPPLE_WINDOWS_BUILD: build } = process.env;
const skip = !build && "SUPPLE_WINDOWS_BUILD is not set";
const run = (program, ...words) =>
  execFileSync(program, words, { encoding: "utf8", maxBuffer: 1 << 26 });

test("under Wine", { skip }, async (t) => {
  t.after(() => spawnSync("wineserver", ["--kill"]));
  const files = scratch(t);
  Object.assign(process.env, {
    WINEPREFIX: files.path("wine"),
    WINEPATH: build,
    WINEDEBUG: "-all",
    WINEDLLOVERRIDES: "mscoree,mshtml=", // or it offers to download them
  });

  await t.test("the static library has the native hash on each instruction set", () => {
    assert.deepEqual(nativeHashes(build, "large", "wine"), nativeHashes(ours, "large"));
    const operations = printedHashes(ours, "print_operations", []);
    assert.deepEqual(printedHashes(build, "print_operations", [], "wine"), operations);
  });

  await t.test("the DLL plays a cooked scene on two threads, with its bake's hash", () => {
    const scene = path.join(root, "examples/everything.json");
    files.ok("cook", scene, "-o", "scene.sup");
    const { hash } = JSON.parse(files.ok("bake", scene, "--report", "-").stdout);
    const game = `${build}/tests/builds/play_cooked.exe`;
    assert.equal(run("wine", game, files.path("scene.sup")).trim(), hash);
  });
});

test("the DLL exports what libsupple.so does, and needs only the system's", { skip }, () => {
  const listing = run("x86_64-w64-mingw32-objdump", "-p", `${build}/libsupple.dll`);
  const exported = listing.match(/Name Pointer\] Table\n(.*?)\n\n/s)[1].match(/\w+$/gm);
  const native = run("nm", "-Dj", "--defined-only", `${ours}/libsupple.so`).trim().split("\n");
  assert.deepEqual(exported.sort(), native.sort());
  assert.deepEqual(listing.match(/(?<=DLL Name: ).*/g), ["KERNEL32.dll", "msvcrt.dll"]);
});

test("the headers compile after windows.h, whose macros take common words", { skip }, (t) => {
  const files = scratch(t);
  const source = files.write("a.c", "#include <windows.h>\n#include <supple/supple.h>\n");
  const flags = ["-Wall", "-Wextra", "-Werror", "-fsyntax-only", `-I${root}/include`];
  for (const compiler of ["gcc", "g++"])
    run(`x86_64-w64-mingw32-${compiler}`, ...flags, files.path(source));

  // A field that a macro renames or erases may still compile.
  const macros = run("x86_64-w64-mingw32-gcc", "-E", "-dM", ...flags, files.path(source));
  const taken = new Set([...macros.match(/(?<=^#define )[a-z]\w*(?= |$)/gm), "small"]);
  const fields = fs
    .readFileSync(path.join(root, "compat/c-api.txt"), "utf8")
    .match(/(?<=^field .*\.)\w+/gm);
  assert.ok(taken.has("near") && fields.includes("gravity"));
  assert.deepEqual(
    fields.filter((name) => taken.has(name)),
    [],
  );
});
