// Keeps a node for each Object3D that something rides on, and for those above it.
import { type Matrix4, type Mesh, type Object3D, Quaternion, Vector3 } from "three";
import type { Node, World } from "../index.js";

const split = { position: new Vector3(), quaternion: new Quaternion(), scale: new Vector3() };

export function transformOf(matrix: Matrix4) {
  matrix.decompose(split.position, split.quaternion, split.scale);
  return split;
}

/** The scene is left out, so that the topmost node is the character, whose motion inertia scales. */
export function parentOf({ parent }: Object3D): Object3D | null {
  return parent && !("isScene" in parent) ? parent : null;
}

export class Twin {
  readonly node: Node;
  users = 0;
  /** Of a bone that swings: its animated rotation, and the one that it was last given. */
  swing?: { animated: Quaternion; shown: Quaternion };

  constructor(
    world: World,
    readonly object: Object3D,
    readonly parent?: Twin,
  ) {
    const morphWeights = (object as Mesh).morphTargetInfluences;
    this.node = world.createNode({ parent: parent?.node, transform: this.pose(), morphWeights });
  }

  pose() {
    const { object, swing } = this;
    if (!this.parent && object.parent) {
      object.updateWorldMatrix(true, false);
      return transformOf(object.matrixWorld);
    }
    if (!swing) return object.matrixAutoUpdate ? object : transformOf(object.matrix);
    // A bone that nothing has animated since still holds its own swing.
    if (!object.quaternion.equals(swing.shown)) swing.animated.copy(object.quaternion);
    split.position.copy(object.position);
    split.quaternion.copy(swing.animated);
    split.scale.copy(object.scale);
    return split;
  }
}

export class NodeMirror {
  readonly #twins = new Map<Object3D, Twin>();
  #list: Twin[] = [];

  constructor(readonly world: World) {}

  /** Each call needs a `release`. */
  acquire(object: Object3D): Twin {
    let twin = this.#twins.get(object);
    if (!twin) {
      const parent = parentOf(object);
      twin = new Twin(this.world, object, parent ? this.acquire(parent) : undefined);
      this.#twins.set(object, twin);
      this.#list.push(twin);
    }
    twin.users++;
    return twin;
  }

  release(twin: Twin) {
    if (--twin.users > 0) return;
    twin.node.dispose();
    this.#twins.delete(twin.object);
    this.#list = this.#list.filter((each) => each !== twin);
    if (twin.parent) this.release(twin.parent);
  }

  push() {
    for (let i = 0; i < this.#list.length; i++) {
      const twin = this.#list[i];
      twin.node.setTransform(twin.pose());
      const weights = (twin.object as Mesh).morphTargetInfluences;
      if (weights && twin.node.morphCount) twin.node.setMorphWeights(weights);
    }
  }

  teleport(object: Object3D) {
    const twin = this.#twins.get(object);
    twin?.node.teleport(twin.pose());
  }
}
