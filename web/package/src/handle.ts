import { disposed } from "./error.js";
import { enums } from "./generated/layouts.js";
import type { Shared } from "./shared.js";
import { c, check, error } from "./wasm/module.js";
import type { World } from "./world.js";

type Destroy = (world: number, id: bigint, error: number) => number;

/** An object in a world, which disposes of those that are left when it goes. */
export abstract class Handle {
  #isDisposed = false;
  readonly #id: bigint;
  readonly #asset?: Shared;
  /** Those that C destroys along with this one. @internal */
  readonly owned: Handle[] = [];

  /** @internal */
  constructor(
    readonly world: World,
    /** @internal */ readonly type: string,
    id: bigint,
    asset?: Shared | null,
  ) {
    this.#id = id;
    this.#asset = asset ?? undefined;
    asset?.retain();
    world.adopt(this, id);
  }

  get isDisposed(): boolean {
    return this.#isDisposed;
  }

  /** Throws while another object uses this one. A second call does nothing. */
  dispose() {
    if (this.#isDisposed) return;
    const destroy = c[`${this.type}_destroy` as keyof typeof c] as Destroy;
    const status = destroy(this.world.address, this.#id, error);
    if (status !== enums.sup_status.error_stale_handle) check(status);
    this.forget();
  }

  /** @internal */
  get id(): bigint {
    if (this.#isDisposed) throw disposed(this.type);
    return this.#id;
  }

  /** Once C has destroyed it. @internal */
  forget() {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    for (const each of this.owned) each.forget();
    this.world.disown(this, this.#id);
    this.#asset?.release();
  }
}
