import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { nativeHashes } from "../builds/hashes.mjs";

const { SUPPLE_BUILD: nativeBuild, SUPPLE_WASM_BUILD: wasmBuild } = process.env;
export const skip = !wasmBuild && "SUPPLE_WASM_BUILD is not set";

export const bytesOf = (name) => readFileSync(`${wasmBuild}/${name}.wasm`);

/** Gives the module no imports: the core needs nothing from its host. */
export async function loadSupple() {
  const { instance } = await WebAssembly.instantiate(bytesOf("supple"));
  instance.exports._initialize();
  return instance.exports;
}

export function stringAt({ memory }, address) {
  const bytes = Buffer.from(memory.buffer, address);
  return bytes.toString("utf8", 0, bytes.indexOf(0));
}

/** The scene's module calls supple.wasm, and keeps its data and stack in a block of that heap. */
async function loadReference(supple) {
  const size = 8 << 20;
  const block = supple.malloc(size);
  const env = { ...supple, abort: () => assert.fail("the scene aborted") };
  const { instance } = await WebAssembly.instantiate(bytesOf("reference"), { env });
  const { __global_base: start, __heap_base: end } = instance.exports;
  assert.ok(block <= start.value && end.value <= block + size, "the block holds the module");
  return instance.exports;
}

/** Runs the reference scene, "small" or "large", in supple.wasm and on each native ISA. */
export async function assertOneHash(size) {
  const reference = await loadReference(await loadSupple());
  const hash = BigInt.asUintN(64, reference.reference_scene_hash(0, 0, size === "large"));
  for (const [isa, nativeHash] of Object.entries(nativeHashes(nativeBuild, size))) {
    assert.equal(hash.toString(16), nativeHash, `wasm against native ${isa}`);
  }
}
