import type { Object3D } from "three";
import type { Node } from "../index.js";
import type { NodeMirror, Twin } from "./node_mirror.js";

/** What one link has taken or changed, to be undone in reverse. */
export class Lease {
  readonly #undo: (() => void)[] = [];

  constructor(readonly mirror: NodeMirror) {}

  twinOf(object: Object3D): Twin {
    const twin = this.mirror.acquire(object);
    this.onEnd(() => this.mirror.release(twin));
    return twin;
  }

  nodeOf(object: Object3D): Node {
    return this.twinOf(object).node;
  }

  keep<T extends { dispose(): void }>(thing: T): T {
    this.onEnd(() => thing.dispose());
    return thing;
  }

  onEnd(undo: () => void) {
    this.#undo.push(undo);
  }

  end() {
    while (this.#undo.length) this.#undo.pop()?.();
  }
}
