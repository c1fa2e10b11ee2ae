// Carries the arrays of a frame in and out of the module's memory, and makes no garbage. Callers
// only ever hold their own arrays, so growth of that memory cannot leave them a stale view.
import { checkLength, invalid } from "../error.js";
import { sup_buffer } from "../generated/offsets.js";
import { allocate, c, heap } from "./module.js";

const MAX_VIEWS = 256;

export class Lane {
  #block = 0;
  #words = -1;
  #viewed: ArrayBuffer | undefined;
  readonly #floats = new Map<number, Float32Array>();
  readonly #wholes = new Map<number, Uint32Array>();

  /** The address of room for so many 4-byte words. A sup_buffer for them lies before it. */
  reserve(words: number): number {
    if (words > this.#words) {
      const room = Math.ceil(words * 1.25);
      const block = allocate(sup_buffer.sizeof + 4 * room);
      c.free(this.#block);
      this.#block = block;
      this.#words = room;
      this.#viewed = undefined;
    }
    return this.#block + sup_buffer.sizeof;
  }

  /** A sup_buffer or sup_array with that room, or without an `array` one that is skipped. */
  buffer(name: string, array: ArrayLike<number> | undefined, words: number): number {
    if (array && array.length < words)
      throw invalid(`${name} has room for ${array.length} numbers; expected ${words}`);
    const data = this.reserve(array ? words : 0);
    writeBuffer(this.#block, array ? data : 0);
    return this.#block;
  }

  /** A sup_array that holds a copy of `array`. */
  array(name: string, array: ArrayLike<number> | undefined, words: number): number {
    checkLength(name, array, words);
    const address = this.buffer(name, array, words);
    if (array) heap().f32.set(array, (address + sup_buffer.sizeof) >>> 2);
    return address;
  }

  /** The address of a copy of `array`. */
  putWholes(array: Uint32Array): number {
    const address = this.reserve(array.length);
    heap().u32.set(array, address >>> 2);
    return address;
  }

  /** Copies out exactly `words`. */
  take(out: Float32Array | Uint32Array | undefined, words: number) {
    if (!out) return;
    const { buffer } = heap();
    if (this.#viewed !== buffer || this.#floats.size + this.#wholes.size > MAX_VIEWS) {
      this.#viewed = buffer;
      this.#floats.clear();
      this.#wholes.clear();
    }
    const address = this.#block + sup_buffer.sizeof;
    if (out instanceof Uint32Array) {
      if (!this.#wholes.has(words))
        this.#wholes.set(words, new Uint32Array(buffer, address, words));
      out.set(this.#wholes.get(words) as Uint32Array);
    } else {
      if (!this.#floats.has(words))
        this.#floats.set(words, new Float32Array(buffer, address, words));
      out.set(this.#floats.get(words) as Float32Array);
    }
  }

  /** For a count that changes in every frame: rounds it up, so that a few views serve. */
  takeAtLeast(out: Float32Array | Uint32Array | undefined, words: number, most: number) {
    const grain = 1 << Math.max(29 - Math.clz32(words), 6);
    this.take(out, Math.min(Math.ceil(words / grain) * grain, most));
  }
}

export function writeBuffer(address: number, data: number) {
  const { u32 } = heap();
  u32[(address + sup_buffer.data) >>> 2] = data;
  u32[(address + sup_buffer.stride) >>> 2] = 0;
}

export const lanes = Array.from({ length: 16 }, () => new Lane());
