import type { ChainAsset } from "./assets.js";
import { invalid } from "./error.js";
import { sup_bone, sup_matrix } from "./generated/offsets.js";
import type { Bone, ChainParams, ChainStats } from "./generated/types.js";
import { Tunable } from "./tuning.js";
import type { TransformLike } from "./values.js";
import { lanes } from "./wasm/lanes.js";
import { c, check, error, slots } from "./wasm/module.js";
import { readMany, readResult } from "./wasm/read.js";
import { readMatrix, writeTransform } from "./wasm/vectors.js";
import type { World } from "./world.js";

/** The swinging bones of one character: hair, a tail, a skirt, or VRM spring bones. */
export class Chain extends Tunable<ChainParams> {
  readonly #jointCount: number;
  /** @internal */
  readonly kind = "chain";
  /** @internal */
  readonly setCall = c.sup_chain_set;

  /** @internal */
  bindCall(binding: number) {
    return c.sup_chain_bind(this.world.address, this.id, binding, error);
  }

  /** @internal */
  constructor(world: World, id: bigint, asset?: ChainAsset | null) {
    super(world, "sup_chain", id, asset);
    this.#jointCount = asset?.jointCount ?? 0;
  }

  /** Of its asset. */
  get jointCount(): number {
    if (!this.#jointCount) throw invalid("a scene's chain is posed and read through its nodes");
    return this.#jointCount;
  }

  /** Where the skeleton will stand, in its node's space, at the end of the next step. */
  setTransform(transform: TransformLike) {
    const to = writeTransform(slots, transform);
    check(c.sup_chain_set_transform(this.world.address, this.id, to, error));
  }

  /** Jumps there at once, with no motion on the way. */
  teleport(transform: TransformLike) {
    const to = writeTransform(slots, transform);
    check(c.sup_chain_teleport(this.world.address, this.id, to, error));
  }

  setSuspended(suspended: boolean) {
    check(c.sup_chain_set_suspended(this.world.address, this.id, Number(suspended), error));
  }

  /**
   * The animated pose at the end of the next step, in each parent's space: 3, 4 and 3 numbers a
   * joint. What is left out stays as it was. Follow the first pose with `reset`.
   */
  setPose(
    positions?: ArrayLike<number>,
    rotations?: ArrayLike<number>,
    scales?: ArrayLike<number>,
  ) {
    const p = lanes[0].array("positions", positions, 3 * this.jointCount);
    const r = lanes[1].array("rotations", rotations, 4 * this.jointCount);
    const s = lanes[2].array("scales", scales, 3 * this.jointCount);
    check(c.sup_chain_set_pose(this.world.address, this.id, p, r, s, error));
  }

  /** Writes x, y, z, w for each joint: its rotation in its parent's space. */
  read(rotations: Float32Array) {
    const to = lanes[0].buffer("rotations", rotations, 4 * this.jointCount);
    check(c.sup_chain_read(this.world.address, this.id, to, error));
    lanes[0].take(rotations, 4 * this.jointCount);
  }

  /** Writes 16 numbers for each joint: its matrix in the world. */
  readMatrices(matrices: Float32Array | Float64Array) {
    const count = this.jointCount;
    if (matrices.length < 16 * count)
      throw invalid(`matrices has room for ${matrices.length} numbers; expected ${16 * count}`);
    const to = lanes[0].reserve((count * sup_matrix.sizeof) / 4);
    check(c.sup_chain_read_matrices(this.world.address, this.id, to, error));
    for (let i = 0; i < count; i++) readMatrix(to + i * sup_matrix.sizeof, matrices, 16 * i);
  }

  /** As capsules in the world, for drawing. */
  getBones(): { bones: Bone[]; links: Bone[] } {
    const stats = this.getStats();
    const bones = lanes[0].reserve((stats.bones * sup_bone.sizeof) / 4);
    const links = lanes[1].reserve((stats.links * sup_bone.sizeof) / 4);
    check(c.sup_chain_read_bones(this.world.address, this.id, bones, links, error));
    return {
      bones: readMany("sup_bone", bones, stats.bones),
      links: readMany("sup_bone", links, stats.links),
    };
  }

  /** Starts again, as a new one would, from where it now is. */
  reset() {
    check(c.sup_chain_reset(this.world.address, this.id, error));
  }

  getStats(): ChainStats {
    return readResult("sup_chain_stats", (stats) =>
      c.sup_chain_get_stats(this.world.address, this.id, stats, error),
    );
  }
}
