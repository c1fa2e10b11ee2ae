// No output overwrites an input or another output, by whatever name.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { assertMessages } from "../cli/fixtures.mjs";
import { inputs, shell } from "./jobs.mjs";

/** Each case is a line of shell that makes links, and the command's arguments. */
function assertRefused(t, expected, cases) {
  for (const [links, line] of cases) {
    const folder = inputs(t);
    assert.equal(shell(folder, `mkdir in; ln -s . here; ${links}`).status, 0);
    const isFile = (name) => fs.statSync(folder.path(name), { throwIfNoEntry: false })?.isFile();
    const contents = () => folder.files().map((name) => [name, isFile(name) && folder.text(name)]);
    const before = contents();
    const { status, stderr } = shell(folder, `supple ${line}`);
    assert.equal(status, 1, line);
    assertMessages(stderr, "error", [expected]);
    assert.deepEqual(contents(), before);
  }
}

test("an input is safe from links, other paths and the files beside an output", (t) =>
  assertRefused(t, /reads that file, and would overwrite it/, [
    ["ln s.json a.csv", "bake s.json -o a.csv"],
    ["", "bake s.json -o in/../here/skin.png"],
    ["cp s.json a.vat.json", "bake a.vat.json -o a.vat.exr"],
    ["ln -s skin.png a.vat.glb", "bake s.json -o a.vat.png"],
    ["cp s.json a.flipbook.json", "bake a.flipbook.json -o a.flipbook.png"],
    ["", "bake s.json --report - >>s.json"],
    ["ln cube.obj a.json", "bake cube.obj --save-scene a.json"],
    ["ln fire.plist a.sprite.png", "bake fire.plist --save-scene a.json"],
    ["ln -s s.json a.0.png", "cook s.json -o a.sup"],
  ]));

test("two outputs may not be one file", (t) =>
  assertRefused(t, /two outputs name this file/, [
    ["", "bake s.json -o a.csv -o in/../here/a.csv"],
    ["ln -s a.csv b.glb", "bake s.json -o a.csv -o b.glb"],
    ["echo old >a.csv; ln a.csv b.glb", "bake s.json -o a.csv -o b.glb"],
    ["", "bake s.json -o a.vat.png --report a.vat.json"],
    ["", "bake cube.obj --save-scene a.json --report a.json"],
    ["echo old >a.csv", "bake s.json -o a.csv --report - >>a.csv"],
    ["ln -s a.sup a.0.png", "cook s.json -o a.sup"],
  ]));
