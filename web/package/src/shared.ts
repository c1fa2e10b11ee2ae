import { disposed } from "./error.js";
import { check, slots, wordAt } from "./wasm/module.js";

/** Something immutable that any objects and worlds may use. It is freed after the last of them. */
export abstract class Shared {
  #address: number;
  #users = 1;
  #isDisposed = false;
  readonly #destroy: (address: number) => void;

  /** @internal `create` writes its address to the place given. */
  constructor(
    /** @internal */ readonly type: string,
    create: (result: number) => number,
    destroy: (address: number) => void,
  ) {
    check(create(slots));
    this.#address = wordAt(slots);
    this.#destroy = destroy;
  }

  get isDisposed(): boolean {
    return this.#isDisposed;
  }

  /** What already uses it carries on. */
  dispose() {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.release();
  }

  /** @internal */
  get address(): number {
    if (this.#isDisposed) throw disposed(this.type);
    return this.#address;
  }

  /** @internal */
  retain() {
    this.#users++;
  }

  /** @internal */
  release() {
    if (--this.#users === 0) this.#destroy(this.#address);
  }
}
