// What the core's object files use and define.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

const library = `${process.env.SUPPLE_BUILD}/libsupple.a`;
const symbols = execFileSync("nm", ["--format=sysv", library], { encoding: "utf8" })
  .split("\n")
  .map((line) => line.split("|").map((column) => column.trim()))
  .filter((columns) => columns.length === 7)
  .map(([name, , kind, , , , section]) => ({ name, kind, section }));
const namesOf = (isWanted) => [...new Set(symbols.filter(isWanted).map(({ name }) => name))];
const exported = namesOf(({ kind }) => /[A-TV-Z]/.test(kind));

// No stdio, nothing that reads the locale, and no qsort, which orders ties as it pleases.
const allowed = [
  /^(malloc|calloc|aligned_alloc|free)$/,
  /^(__)?(mem(cpy|move|set|cmp|chr)|bcmp|str(n?cmp|len|chr))(_chk)?$/,
  // IEEE 754 fixes every bit of these results.
  /^(sqrt|floor|ceil|trunc|l?l?round|fabs|fmod|copysign|frexp|ldexp|nextafter)f?$/,
  // The pool of threads.
  /^(pthread_\w+|sig(fill|del)set|sched_(yield|getaffinity)|__sched_cpucount|sysconf|clock_gettime)$/,
  // The compiler's own.
  /^(_GLOBAL_OFFSET_TABLE_|__stack_chk_(fail|guard)|__cpu_(model|features2|indicator_init))$/,
];

test("it calls only library functions that behave the same everywhere", () => {
  const used = namesOf(({ kind, name }) => kind === "U" && !exported.includes(name));
  assert.ok(used.includes("free"), "nm's output was understood");
  assert.deepEqual(
    used.filter((name) => !allowed.some((pattern) => pattern.test(name))),
    [],
  );
});

test("it has no writable globals", () => {
  // .data.rel.ro holds constants with addresses in them, which only the loader writes.
  const writable = /^(\.t?bss|\.t?data(?!\.rel\.ro)|\*COM\*)/;
  assert.deepEqual(
    namesOf(({ section }) => writable.test(section)),
    [],
  );
});

test("none of its names can clash with a program's", () => {
  assert.ok(exported.includes("sup_world_step"));
  assert.deepEqual(
    exported.filter((name) => !name.startsWith("sup_")),
    [],
  );
});
