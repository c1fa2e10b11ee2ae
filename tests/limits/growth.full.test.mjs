// Thousands of each thing load and bake within caps on memory and time.
import assert from "node:assert/strict";
import test from "node:test";
import { scratch } from "../support/supple.mjs";
import { isSanitised, runCapped } from "./capped.mjs";
import { crowds } from "./crowds.mjs";

/** Each of these takes some 100 kB, or a file, so fewer fill the time that a test may take. */
const costly = /bodies|connectors|textures|spawn|X3D/;

for (const [name, make] of Object.entries(crowds))
  test(`many ${name}`, (t) => {
    const folder = scratch(t);
    const count = isSanitised ? 1000 : costly.test(name) ? 2500 : 10000;
    const output = /skinned|avatars|emitters/.test(name) ? "" : "-o a.glb";
    const line = `bake ${make(folder, count)} ${output} --report report.json --threads 1`;
    const { status, stderr } = runCapped(folder, line, { megabytes: 2000, seconds: 12 });
    assert.equal(status, 0, stderr.slice(0, 1000));
    assert.equal(folder.json("report.json").frames, 2);
  });
