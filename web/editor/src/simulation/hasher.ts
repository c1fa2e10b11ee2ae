// Has a worker find the hash of a bake.
import { signal } from "@preact/signals";
import type { HashAnswer, HashRequest } from "./hash_worker.js";

export class Hasher {
  readonly hash = signal<string | null>(null);
  readonly #worker = new Worker(new URL("./hash_worker.js", import.meta.url), { type: "module" });
  #request: HashRequest = { id: 0, bytes: null };

  constructor() {
    this.#worker.onmessage = ({ data }: MessageEvent<HashAnswer>) => {
      if (data.id === this.#request.id) this.hash.value = data.hash;
    };
  }

  /** Null only forgets the last. */
  start(bytes: Uint8Array | null) {
    if (bytes === this.#request.bytes) return;
    this.hash.value = null;
    this.#request = { id: this.#request.id + 1, bytes };
    this.#worker.postMessage(this.#request);
  }
}
