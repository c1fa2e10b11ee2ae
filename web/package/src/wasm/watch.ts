import { heap } from "./module.js";

/** Keeps what was made of a struct until its bytes change, so that asking again makes no garbage. */
export class Watch<T> {
  #words?: Uint32Array;
  #value?: T;

  constructor(
    readonly size: number,
    readonly make: (address: number) => T,
  ) {}

  get(address: number): T {
    const { u32 } = heap();
    const first = address >>> 2;
    let same = 0;
    if (this.#words) while (same < this.size / 4 && this.#words[same] === u32[first + same]) same++;
    if (same < this.size / 4) {
      this.#words = u32.slice(first, first + this.size / 4);
      this.#value = this.make(address);
    }
    return this.#value as T;
  }
}
