import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertOneHash, bytesOf, loadSupple, skip, stringAt } from "./modules.mjs";

const TABLE = "__indirect_function_table";

function publicFunctions() {
  const headers = readdirSync("include/supple").map((name) => `include/supple/${name}`);
  const text = headers.map((path) => readFileSync(path, "utf8")).join("\n");
  return [...text.matchAll(/^SUP_API [^(]*?(\w+)\(/gm)].map(([, name]) => name);
}

test("wasm gives the hash of every native instruction set", { skip }, () => assertOneHash("small"));

test("supple.wasm exports the public API and nothing else", { skip }, async () => {
  const expected = [...publicFunctions(), "_initialize", "memory", "malloc", "free", TABLE];
  assert.deepEqual(Object.keys(await loadSupple()).sort(), expected.sort());
});

test("JavaScript steps a world in supple.wasm", { skip }, async () => {
  const wasm = await loadSupple();
  const result = wasm.malloc(4);
  assert.equal(wasm.sup_world_create(0, result, 0), 0);
  const world = new DataView(wasm.memory.buffer).getUint32(result, true);
  assert.equal(wasm.sup_world_step(world, 1 / 30, 0), 0);
  assert.equal(wasm.sup_world_step_count(world), 2n);
  assert.equal(stringAt(wasm, wasm.sup_isa_name(wasm.sup_world_isa(world))), "wasm-simd");
  wasm.sup_world_destroy(world);
  wasm.free(result);
});

test("supple.wasm's memory and table can grow", { skip }, async () => {
  const wasm = await loadSupple();
  assert.notEqual(wasm.malloc(100e6), 0);
  assert.ok(wasm.memory.buffer.byteLength > 100e6);
  const slot = wasm[TABLE].grow(1);
  assert.equal(wasm[TABLE].length, slot + 1);
});

test("supple.wasm is under 400 KB gzipped", { skip }, (t) => {
  const size = gzipSync(bytesOf("supple"), { level: 9 }).length;
  t.diagnostic(`${size} bytes gzipped`);
  assert.ok(size < 400e3, `it is ${size} bytes gzipped`);
});
