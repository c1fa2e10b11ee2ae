// Whatever the manual links to or names exists.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { root, scratch } from "../support/supple.mjs";
import { filesBelow, links, pages, read } from "./pages.mjs";

const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1] ?? match[0]);
const spans = (page) => matches(page.prose, /`([^`\n]+)`/g);
const readAll = (folder) => filesBelow(folder).map(read).join("\n");

function assertAllExist(namesOf, exists) {
  const found = pages.flatMap((page) => namesOf(page).map((name) => ({ page, name })));
  assert.ok(found.length > 0);
  const missing = found.filter(({ page, name }) => !exists(name, page));
  assert.deepEqual([...new Set(missing.map(({ page, name }) => `${page.file}: ${name}`))], []);
}

/** As GitHub makes them: a heading that repeats gets a number. */
function anchors({ prose }) {
  const plain = matches(prose, /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );
  return plain.map((anchor, i) => {
    const earlier = plain.slice(0, i).filter((other) => other === anchor).length;
    return earlier ? `${anchor}-${earlier}` : anchor;
  });
}

test("links lead to a file and a heading", () => {
  const anchorsOf = new Map(pages.map((page) => [page.file, anchors(page)]));
  assertAllExist(links, (link, page) => {
    const [target, anchor] = link.split("#");
    const file = target ? path.join(path.dirname(page.file), target) : page.file;
    return anchor ? anchorsOf.get(file)?.includes(anchor) : fs.existsSync(path.join(root, file));
  });
});

test("the README leads to every page", () => {
  const linked = links(pages.find(({ file }) => file === "README.md"));
  const inDocs = pages.map(({ file }) => file).filter((file) => file.startsWith("docs/"));
  assert.deepEqual(
    inDocs.filter((file) => !linked.includes(file)),
    [],
  );
});

test("the library and the shaders have the names that it uses", () => {
  const declared = readAll("include") + readAll("shaders");
  const internal = readAll("src/core");
  assertAllExist(
    ({ text }) => matches(text, /\b(?:sup|SUP)_[\w*]+|\bsupple_(?:vat|apply|read|blend)\w+/g),
    (name, { file }) =>
      new RegExp(`\\b${name.replaceAll("*", "\\w+")}\\b`).test(
        file === "docs/building.md" ? declared + internal : declared,
      ),
  );
});

test("the command, the benchmark or the player takes each option", (t) => {
  const options = (text) => matches(text, /(?<![\w-])--[a-z][a-z-]+/g);
  const ofCommand = options(scratch(t).ok("--help").stdout);
  const ofPage = {
    "docs/benchmarks.md": options(read("bench/main.c")),
    "examples/player/README.md": options(read("examples/player/options.c")),
  };
  assertAllExist(
    (page) =>
      [...spans(page), ...page.blocks.flatMap(({ code }) => code.split("\n"))]
        .filter((line) => /^(--[a-z-]+( |$)|(build\/)?supple[ -])/.test(line))
        .flatMap(options),
    (option, { file }) => ofCommand.includes(option) || ofPage[file]?.includes(option),
  );
});

test("the Makefile has each target", () => {
  const targets = matches(read("Makefile"), /^([a-z][a-z -]*):/gm).flatMap((row) => row.split(" "));
  assertAllExist(
    ({ text }) => matches(text, /(?:^|`)make ([a-z][a-z-]*)/gm),
    (target) => targets.includes(target),
  );
});

test("the source has each path", () => {
  const inSource = /^(bench|cmake|examples|scripts|src|tests|web)\/[a-z\d_./-]+$/;
  assertAllExist(
    (page) => spans(page).filter((span) => inSource.test(span) && !/dist|generated/.test(span)),
    (file) => fs.existsSync(path.join(root, file)),
  );
});
