// `cmake --install` into a folder, which is then moved: nothing may depend on where it was.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { links, pages } from "../docs/pages.mjs";
import { root, scratch } from "../support/supple.mjs";
import { build, buildGame, cookForGame, gameSource, run, useCommand } from "./installed.mjs";

test("an installed Supple", async (t) => {
  const files = scratch(t);
  run(files, ["cmake", "--install", build, "--prefix", files.path("first")]);
  const prefix = files.path("moved");
  fs.renameSync(files.path("first"), prefix);
  const find = (name) => run(files, ["find", prefix, "-name", name]).trim();
  const lib = path.dirname(find("libsupple.a"));
  const headers = fs.readdirSync(path.join(prefix, "include/supple"));
  const hash = cookForGame(files);
  const needsShared = (program) => /libsupple\.so\.0/.test(run(files, ["readelf", "-d", program]));

  await t.test("bakes and edits", (t) => useCommand(t, files, prefix));

  await t.test("exports the functions of its headers, and nothing else", () => {
    const declared = headers.flatMap((name) => {
      const text = fs.readFileSync(path.join(prefix, "include/supple", name), "utf8");
      return [...text.matchAll(/^SUP_API [^(]*?(\w+)\(/gm)].map(([, name]) => name);
    });
    const listing = run(files, ["nm", "-Dj", "--defined-only", `${lib}/libsupple.so`]);
    assert.deepEqual(listing.trim().split("\n").sort(), declared.sort());
    assert.ok(declared.length > 100 && declared.every((name) => name.startsWith("sup_")));
    const needed = run(files, ["readelf", "-d", `${lib}/libsupple.so`]).match(/NEEDED.*/g);
    for (const line of needed) assert.match(line, /\[(lib(c|m|pthread)\.|ld-)/);
  });

  await t.test("has headers that each compile alone, as C and as C++", () => {
    const strict = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"];
    const sources = headers.map((name) => files.write(`${name}.c`, `#include <supple/${name}>\n`));
    const compile = (...words) =>
      run(files, [...words, ...strict, "-fsyntax-only", `-I${prefix}/include`]);
    compile("cc", "-std=c99", ...sources);
    compile("c++", "-std=c++11", "-x", "c++", ...sources);
    compile("cc", "-std=c17", "supple.h.c");
    compile("clang++", "-std=c++20", "-x", "c++", "supple.h.c");
  });

  await t.test("is found by find_package", () => {
    const [usual, shared] = buildGame(
      files,
      ["find_package(supple 0.1 REQUIRED)"],
      ["supple", "shared"],
      [`-DCMAKE_PREFIX_PATH=${prefix}`],
    );
    assert.deepEqual([usual, shared].map(needsShared), [false, true]);
    for (const game of [usual, shared]) assert.equal(run(files, [game, "scene.sup"]), hash);
  });

  await t.test("is found by pkg-config", () => {
    const ask = (...words) =>
      run(files, ["pkg-config", ...words, "supple"], { PKG_CONFIG_PATH: `${lib}/pkgconfig` })
        .trim()
        .split(/\s+/);
    run(files, ["cc", gameSource, "-o", "shared", ...ask("--cflags", "--libs")]);
    assert.ok(needsShared("shared"));
    assert.equal(run(files, ["./shared", "scene.sup"], { LD_LIBRARY_PATH: lib }), hash);
    const alone = ["-static", ...ask("--cflags", "--libs", "--static")];
    run(files, ["cc", gameSource, "-o", "static", ...alone]);
    assert.equal(run(files, ["./static", "scene.sup"]), hash);

    const { version } = JSON.parse(fs.readFileSync(path.join(root, "web/package/package.json")));
    assert.deepEqual(ask("--modversion"), [version]);
    assert.equal(files.ok("--version").stdout, `supple ${version}\n`);
  });

  await t.test("has a static library that links into a plugin", () => {
    const plugin = ["-shared", "-fPIC", "-Wl,--no-undefined", "-o", "plugin.so"];
    const library = [`-I${prefix}/include`, `${lib}/libsupple.a`, "-lm", "-pthread"];
    run(files, ["cc", gameSource, ...library, ...plugin]);
    assert.doesNotMatch(run(files, ["readelf", "-d", "plugin.so"]), /TEXTREL/);
  });

  await t.test("has a manual whose links lead to installed files", () => {
    const manual = path.join(prefix, "share/doc/supple");
    const installed = pages.filter(({ file }) => fs.existsSync(path.join(manual, file)));
    assert.ok(installed.length > 30);
    for (const page of installed)
      for (const link of links(page)) {
        const target = path.join(manual, path.dirname(page.file), link.split("#")[0]);
        assert.ok(fs.existsSync(target), `${page.file}: ${link}`);
      }
  });

  await t.test("has a man page with every command, flag and file type of --help", () => {
    const page = find("supple.1");
    const warnings = run(files, ["sh", "-c", 'groff -man -ww -z "$0" 2>&1', page]);
    assert.equal(warnings, "");
    const manual = run(files, ["groff", "-man", "-Tascii", "-P-cbu", page]);
    const help = files.ok("--help").stdout;
    const named = (text) =>
      new Set(text.match(/--[a-z-]+|(?<=^ +)supple [a-z]+|(?<=[ (])\.[\w.]+\w/gm));
    assert.ok(named(help).size > 40);
    assert.deepEqual([...named(manual)].sort(), [...named(help)].sort());
  });
});
