import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { nativeHashes } from "../builds/hashes.mjs";

const { SUPPLE_BUILD: nativeBuild, SUPPLE_WASM_BUILD: wasmBuild } = process.env;
const skip = !wasmBuild && "SUPPLE_WASM_BUILD is not set";

/** Gives the module no imports: the core needs nothing from its host. */
async function load(name) {
  const { instance } = await WebAssembly.instantiate(readFileSync(`${wasmBuild}/${name}.wasm`));
  instance.exports._initialize();
  return instance.exports;
}

function stringAt({ memory }, address) {
  const bytes = Buffer.from(memory.buffer, address);
  return bytes.toString("utf8", 0, bytes.indexOf(0));
}

function publicFunctions() {
  const headers = readdirSync("include/supple").map((name) => `include/supple/${name}`);
  const text = headers.map((path) => readFileSync(path, "utf8")).join("\n");
  return [...text.matchAll(/^SUP_API [^(]*?(\w+)\(/gm)].map(([, name]) => name);
}

test("wasm gives the hash of every native instruction set", { skip }, async () => {
  const wasm = await load("reference");
  const hashes = {};
  for (let isa = 1; wasm.sup_isa_name(isa); isa++) {
    if (!wasm.sup_isa_available(isa)) continue;
    const hash = BigInt.asUintN(64, wasm.reference_scene_hash(isa, 0));
    hashes[stringAt(wasm, wasm.sup_isa_name(isa))] = hash.toString(16);
  }
  assert.ok(hashes["wasm-simd"], "the SIMD kernels were built");
  for (const [nativeIsa, nativeHash] of Object.entries(nativeHashes(nativeBuild))) {
    for (const [isa, hash] of Object.entries(hashes)) {
      assert.equal(hash, nativeHash, `${isa} in wasm against native ${nativeIsa}`);
    }
  }
});

test("supple.wasm exports the public API and nothing else", { skip }, async () => {
  const expected = [...publicFunctions(), "_initialize", "memory", "malloc", "free"];
  assert.deepEqual(Object.keys(await load("supple")).sort(), expected.sort());
});

test("JavaScript steps a world in supple.wasm", { skip }, async () => {
  const wasm = await load("supple");
  const result = wasm.malloc(4);
  assert.equal(wasm.sup_world_create(0, result, 0), 0);
  const world = new DataView(wasm.memory.buffer).getUint32(result, true);
  assert.equal(wasm.sup_world_step(world, 1 / 30, 0), 0);
  assert.equal(wasm.sup_world_step_count(world), 2n);
  assert.equal(stringAt(wasm, wasm.sup_isa_name(wasm.sup_world_isa(world))), "wasm-simd");
  wasm.sup_world_destroy(world);
  wasm.free(result);
});
