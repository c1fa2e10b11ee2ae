import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { nativeHashes } from "../builds/hashes.mjs";

const { SUPPLE_BUILD: nativeBuild, SUPPLE_WASM_BUILD: wasmBuild } = process.env;
export const skip = !wasmBuild && "SUPPLE_WASM_BUILD is not set";

/** Gives the module no imports: the core needs nothing from its host. */
export async function load(name) {
  const { instance } = await WebAssembly.instantiate(readFileSync(`${wasmBuild}/${name}.wasm`));
  instance.exports._initialize();
  return instance.exports;
}

export function stringAt({ memory }, address) {
  const bytes = Buffer.from(memory.buffer, address);
  return bytes.toString("utf8", 0, bytes.indexOf(0));
}

/** Runs the reference scene, "small" or "large", on every instruction set of both builds. */
export async function assertOneHash(size) {
  const wasm = await load("reference");
  const hashes = {};
  for (let isa = 1; wasm.sup_isa_name(isa); isa++) {
    if (!wasm.sup_isa_available(isa)) continue;
    const hash = BigInt.asUintN(64, wasm.reference_scene_hash(isa, 0, size === "large"));
    hashes[stringAt(wasm, wasm.sup_isa_name(isa))] = hash.toString(16);
  }
  assert.ok(hashes["wasm-simd"], "the SIMD kernels were built");
  for (const [nativeIsa, nativeHash] of Object.entries(nativeHashes(nativeBuild, size))) {
    for (const [isa, hash] of Object.entries(hashes)) {
      assert.equal(hash, nativeHash, `${isa} in wasm against native ${nativeIsa}`);
    }
  }
}
