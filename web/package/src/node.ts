// Nodes, and the clips and skins that use them.
import { checkLength } from "./error.js";
import { sup_buffer } from "./generated/offsets.js";
import type { PathOptions } from "./generated/types.js";
import { Handle } from "./handle.js";
import type { Transform, TransformLike } from "./values.js";
import { lanes } from "./wasm/lanes.js";
import { c, check, error, heap, slots } from "./wasm/module.js";
import { read } from "./wasm/read.js";
import { type Numbers, readMatrix, writeTransform } from "./wasm/vectors.js";
import { writing } from "./wasm/write.js";
import type { World } from "./world.js";

/** A transform in a tree, for other objects to ride on. */
export class Node extends Handle {
  /** @internal */
  constructor(
    world: World,
    id: bigint,
    readonly morphCount: number,
  ) {
    super(world, "sup_node", id);
  }

  /** Where it will stand, in its parent's space, at the end of the next step. */
  setTransform(transform: TransformLike) {
    const to = writeTransform(slots, transform);
    check(c.sup_node_set_transform(this.world.address, this.id, to, error));
  }

  /** Jumps there at once, with all below it, which feels nothing. */
  teleport(transform: TransformLike) {
    check(
      c.sup_node_teleport(this.world.address, this.id, writeTransform(slots, transform), error),
    );
  }

  /** Stops simulating all that hangs below it. */
  setSuspended(suspended: boolean) {
    check(c.sup_node_set_suspended(this.world.address, this.id, Number(suspended), error));
  }

  /** In its parent's space, with what clips and chains do. */
  getTransform(): Transform {
    check(c.sup_node_get_transform(this.world.address, this.id, slots, error));
    return read("sup_transform", slots);
  }

  /** Writes its matrix in the world: 16 numbers, column by column. */
  readMatrix<Out extends Numbers>(matrix: Out): Out {
    check(c.sup_node_get_matrix(this.world.address, this.id, slots, error));
    return readMatrix(slots, matrix);
  }

  setMorphWeights(weights: ArrayLike<number>) {
    const data = lanes[0].array("weights", weights, this.morphCount) + sup_buffer.sizeof;
    check(c.sup_node_set_morph_weights(this.world.address, this.id, data, error));
  }

  readMorphWeights(weights: Numbers) {
    checkLength("weights", weights, this.morphCount);
    const data = lanes[0].reserve(this.morphCount);
    check(c.sup_node_get_morph_weights(this.world.address, this.id, data, error));
    const { f32 } = heap();
    for (let i = 0; i < this.morphCount; i++) weights[i] = f32[(data >>> 2) + i];
  }

  /** Moves it along a smooth curve at a constant speed. Null ends that. */
  setPath(path: PathOptions | null) {
    writing((writer) => {
      const def = path ? writer.struct("sup_path_def", path) : 0;
      check(c.sup_node_set_path(this.world.address, this.id, def, error));
    });
  }

  /** Metres; 0 without a path. */
  get pathLength(): number {
    check(c.sup_node_get_path_length(this.world.address, this.id, slots, error));
    return heap().f64[slots >>> 3];
  }
}

/** Keys that animate nodes, until it is disposed. */
export class Clip extends Handle {
  /** @internal */
  constructor(world: World, id: bigint) {
    super(world, "sup_clip", id);
  }
}

/** A mesh that nodes pose, by joints and morphs. */
export class Skin extends Handle {
  /** @internal */
  constructor(world: World, id: bigint) {
    super(world, "sup_skin", id);
  }
}
