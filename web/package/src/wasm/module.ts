// The one instance of supple.wasm, its memory, and its errors.
import { type ErrorCode, invalid, SuppleError } from "../error.js";
import type { Exports } from "../generated/exports.js";
import { sup_error } from "../generated/offsets.js";
import { enumName } from "./layout.js";

export let c: Exports;
/** Where every call writes its error. */
export let error = 0;
/** Room for the small arguments and results of one call, in slots of `SLOT` bytes. */
export let slots = 0;
export const SLOT = 256;
const SLOT_COUNT = 8;

class Heap {
  readonly u8: Uint8Array;
  readonly u32: Uint32Array;
  readonly f32: Float32Array;
  readonly f64: Float64Array;
  readonly data: DataView;

  constructor(readonly buffer: ArrayBuffer) {
    this.u8 = new Uint8Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
    this.data = new DataView(buffer);
  }
}

let views = new Heap(new ArrayBuffer(0));

/** Growth empties the old views, so keep none across a call that may allocate. */
export function heap(): Heap {
  if (views.u32.length === 0) {
    if (!c) throw invalid("Supple is not loaded; await init() first");
    views = new Heap(c.memory.buffer);
  }
  return views;
}

export function start(instance: WebAssembly.Instance) {
  c = instance.exports as unknown as Exports;
  c._initialize();
  error = allocate(sup_error.sizeof);
  slots = allocate(SLOT * SLOT_COUNT);
}

export function allocate(size: number): number {
  heap();
  const address = size < 2 ** 32 ? c.malloc(Math.max(size, 1)) >>> 0 : 0;
  if (!address) throw new SuppleError("out_of_memory", `there is no room for ${size} bytes`);
  return address;
}

export const wordAt = (address: number) => heap().u32[address >>> 2];

export function textAt(address: number): string {
  const { u8 } = heap();
  return new TextDecoder().decode(u8.subarray(address, u8.indexOf(0, address)));
}

export function check(status: number) {
  if (status === 0) return;
  const code = enumName("sup_status", status)?.replace("error_", "") as ErrorCode;
  throw new SuppleError(code, textAt(error + sup_error.message));
}

/** The later slots, cleared for a result that starts with its own size. */
export function sizedResult(size: number): number {
  const address = slots + SLOT * (SLOT_COUNT / 2);
  const { u32 } = heap();
  u32.fill(0, address >>> 2, (address + size) >>> 2);
  u32[address >>> 2] = size;
  return address;
}
