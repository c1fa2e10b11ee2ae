// The core uses nothing that MSVC lacks. MSVC itself runs only on Windows, so clang reads the
// source as MSVC would see it: down the branches for _MSC_VER, with GNU C forbidden. The scalar
// kernels then work on structs, which shows that no kernel needs operators on SIMD types.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root, scratch } from "../support/supple.mjs";

const build = process.env.SUPPLE_WINDOWS_BUILD;
const skip = !build && "SUPPLE_WINDOWS_BUILD is not set";

const lacking =
  `__attribute__ __asm__ __asm asm __typeof__ typeof __auto_type __int128 __extension__
  __restrict__ __inline__ __thread _Complex max_align_t aligned_alloc ssize_t`.split(/\s+/);

// What clang allows and cannot be told to refuse: `a[static 3]`, and a constant division by zero.
const unspellable = /\[static |\/ *0(\.0*)?F?(?![\w.])/;

const codeOf = (file) => fs.readFileSync(file, "utf8").replace(/\/\/.*|"(\\.|[^"\n])*"/g, "");

/** `headers` come first, since the system's own code needs what is then forbidden. */
function complaints(files, sources, headers, builtins, flags = []) {
  const usual = ["float", "math", "stdarg", "stdbool", "stddef", "stdint", "stdlib", "string"];
  const prelude = [
    "#define WIN32_LEAN_AND_MEAN",
    ...[...usual, ...headers].map((name) => `#include <${name}.h>`),
    ...["__GNUC__", "__clang__", "__forceinline"].map((name) => `#undef ${name}`),
    "#define _MSC_VER 1935",
    "#define __INTRIN_H", // keeps clang's own from following MinGW's
    `#pragma GCC poison ${[...lacking, ...builtins].join(" ")}\n`,
  ];
  const words = [
    ...["--target=x86_64-w64-mingw32", "-fms-extensions", "-std=c17", "-fsyntax-only", "-Werror"],
    ...["-Wpedantic", "-Wgnu", "-Wvla", "-Wpointer-arith", "-Wno-language-extension-token"],
    ...[`-I${root}/src`, `-I${root}/include`, "-DSUP_KERNELS_X86", ...flags],
    ...["-include", files.path(files.write("prelude.h", prelude.join("\n"))), ...sources],
  ];
  const { status, stderr } = spawnSync("clang", words, { encoding: "utf8" });
  return status === 0 ? "" : stderr || "clang did not run";
}

test("every file of the core is in MSVC's dialect", { skip }, (t) => {
  const files = scratch(t);
  const commands = JSON.parse(fs.readFileSync(`${build}/compile_commands.json`));
  const sources = commands
    .filter(({ command }) => command.includes("/supple.dir/"))
    .map(({ file }) => file);
  assert.ok(sources.length > 200);
  const folders = new Set(
    sources
      .map((file) => path.dirname(file))
      .concat(`${root}/src/core/wide`, `${root}/include/supple`),
  );
  const code = [...folders]
    .flatMap((folder) => fs.readdirSync(folder).map((name) => path.join(folder, name)))
    .filter((file) => /\.[ch]$/.test(file))
    .map(codeOf)
    .join("\n");
  assert.equal(code.match(unspellable)?.[0], undefined);

  const builtins = new Set(code.match(/__builtin_\w+/g));
  const special = /for_(sse2|avx2|avx512)|\/(isa|float_mode)\.c/;
  const isPool = (file) => file.includes("/src/threads/");
  for (const [chosen, headers, flags] of [
    [sources.filter((file) => special.test(file)), ["intrin", "immintrin"], ["-mavx512f"]],
    [sources.filter(isPool), ["windows", "stdatomic", "emmintrin"]],
    [sources.filter((file) => !special.test(file) && !isPool(file)), []],
  ])
    assert.equal(complaints(files, chosen, headers, builtins, flags), "");
});

test("the check refuses what MSVC would", { skip }, (t) => {
  const files = scratch(t);
  const check = (code) =>
    complaints(files, [files.path(files.write("a.c", `${code}\n`))], [], ["__builtin_expect"]);
  assert.equal(check("int f(int n) { return n; }"), "");
  for (const code of [
    "int f(int n) { int a[n]; return sizeof a; }",
    "int f(int n) { return ({ n; }); }",
    "int f(int n) { return __builtin_expect(n, 0); }",
    "void *f(void *p) { return p + 1; }",
    "struct a { int b; } __attribute__((packed));",
    "static const int a = 1; int b[a];",
    "struct a { int b; } c = {};",
  ])
    assert.match(check(code), /error/, code);
});
