// The source is layered as docs/architecture.md says.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

const read = (file) => fs.readFileSync(file, "utf8");
const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const filesIn = (folder) =>
  fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    return entry.isDirectory() ? filesIn(file) : file;
  });

const layers = captures(read("docs/architecture.md"), /^\| `src\/(\w+)`/gm);
const library = layers.slice(0, layers.indexOf("io"));

test("a folder includes only those above it, and the command only the library's lowest", () => {
  assert.deepEqual([...layers].sort(), fs.readdirSync("src").sort());
  for (const [height, layer] of layers.entries()) {
    const lowest = library.includes(layer) ? 0 : library.length;
    const allowed = ["core", ...layers.slice(lowest, height + 1)];
    for (const file of filesIn(`src/${layer}`))
      for (const used of captures(read(file), /^#include "(\w+)\//gm))
        assert.ok(allowed.includes(used), `${file} includes ${used}/`);
  }
});

test("the command calls only the library's public functions, and its arctangent", () => {
  const api = new Set(captures(filesIn("include").map(read).join(), /\b(sup_\w+)\(/g));
  const archives = ["io", "preview", "commands"].map((name) => `libsupple-${name}.a`);
  const options = { cwd: process.env.SUPPLE_BUILD, encoding: "utf8" };
  const called = captures(execFileSync("nm", ["-u", ...archives], options), /U (sup_\w+)/g);
  assert.ok(called.includes("sup_world_step"), "nm's output was understood");
  assert.deepEqual(
    called.filter((name) => !api.has(name) && name !== "sup_atan2"),
    [],
  );
});
