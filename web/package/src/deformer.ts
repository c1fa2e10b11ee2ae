import type { DeformerPose } from "./generated/types.js";
import { Handle } from "./handle.js";
import { type OffsetTexture, readOffsetTexture } from "./texture_layout.js";
import type { TransformLike, VectorLike } from "./values.js";
import { lanes } from "./wasm/lanes.js";
import { c, check, error, slots } from "./wasm/module.js";
import { readResult } from "./wasm/read.js";
import { writeDvec3, writeTransform, ZERO } from "./wasm/vectors.js";
import type { World } from "./world.js";

/** A mesh bent between its own node and one or two targets. */
export class Deformer extends Handle {
  /** @internal */
  constructor(
    world: World,
    id: bigint,
    readonly vertexCount: number,
  ) {
    super(world, "sup_deformer", id);
  }

  /** Writes each vertex in the world, less `origin`: 3, 3 and 4 numbers. */
  read(
    positions?: Float32Array,
    normals?: Float32Array,
    origin: VectorLike = ZERO,
    tangents?: Float32Array,
  ) {
    const count = this.vertexCount;
    const p = lanes[0].buffer("positions", positions, 3 * count);
    const n = lanes[1].buffer("normals", normals, 3 * count);
    const t = lanes[2].buffer("tangents", tangents, 4 * count);
    const from = writeDvec3(slots, origin, "origin");
    check(c.sup_deformer_read_relative(this.world.address, this.id, from, p, n, t, error));
    lanes[0].take(positions, 3 * count);
    lanes[1].take(normals, 3 * count);
    lanes[2].take(tangents, 4 * count);
  }

  /** Writes how far each vertex is from its undeformed pose, as RGBA texels. */
  readTexture(texture: OffsetTexture) {
    readOffsetTexture(this, c.sup_deformer_read_texture, texture);
  }

  /** Where it will stand, in its node's space, at the end of the next step. */
  setTransform(transform: TransformLike) {
    const to = writeTransform(slots, transform);
    check(c.sup_deformer_set_transform(this.world.address, this.id, to, error));
  }

  /** What is blended, for a skin or a shader of your own. */
  getPose(): DeformerPose {
    return readResult("sup_deformer_pose", (pose) =>
      c.sup_deformer_get_pose(this.world.address, this.id, pose, error),
    );
  }
}
