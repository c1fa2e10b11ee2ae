import type { Camera, Object3D } from "three";
import type { Handle } from "../index.js";

/** Shows one of a world's objects in three.js. */
export interface View {
  readonly object: Object3D;
  pull(camera?: Camera): void;
  dispose(): void;
}

/** One of a world's objects, and the three.js object that it drives or follows. */
export class Link<Simulated extends Handle, Drawn extends Object3D = Object3D> {
  #release?: () => void;

  /** @internal */
  constructor(
    readonly handle: Simulated,
    readonly object: Drawn,
    release: () => void,
  ) {
    this.#release = release;
  }

  /** Disposes of the handle, and gives your object back as it was. A second call does nothing. */
  dispose() {
    this.#release?.();
    this.#release = undefined;
  }
}
