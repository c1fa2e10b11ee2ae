import { invalid } from "./error.js";
import { layouts } from "./generated/layouts.js";
import { sup_collider_def } from "./generated/offsets.js";
import type {
  ColliderImpulse,
  ColliderOptions,
  ColliderParams,
  ColliderShape,
} from "./generated/types.js";
import { Tunable } from "./tuning.js";
import type { Transform, TransformLike, Vector } from "./values.js";
import { lanes } from "./wasm/lanes.js";
import { c, check, error, sizedResult, slots } from "./wasm/module.js";
import { read, readResult } from "./wasm/read.js";
import { writeTransform } from "./wasm/vectors.js";
import { Watch } from "./wasm/watch.js";
import type { World } from "./world.js";

/** Only the member that `shape` names counts. */
export interface ColliderGeometry extends Required<Pick<ColliderOptions, "inside">> {
  shape: ColliderShape;
  /** In its node's space. */
  transform: Transform;
  plane: { normal: Vector; offset: number };
  sphere: { center: Vector; radius: number };
  capsule: { from: Vector; to: Vector; radius: number; endRadius: number };
  box: { center: Vector; size: Vector };
}

const geometryKeys = ["shape", "inside", "transform", "plane", "sphere", "capsule", "box"];

function readGeometry(def: number): ColliderGeometry {
  const entries = layouts.sup_collider_def.fields
    .filter(({ key }) => geometryKeys.includes(key))
    .map(({ key, type, offset }) => [key, read(type, def + offset)]);
  return Object.fromEntries(entries);
}

/** A shape that bodies, chains and particles cannot enter. */
export class Collider extends Tunable<ColliderParams> {
  readonly #vertexCount?: number;
  readonly #geometry = new Watch(sup_collider_def.sizeof, readGeometry);
  /** @internal */
  readonly kind = "collider";
  /** @internal */
  readonly setCall = c.sup_collider_set;

  /** @internal */
  bindCall(binding: number) {
    return c.sup_collider_bind(this.world.address, this.id, binding, error);
  }

  /** @internal */
  constructor(world: World, id: bigint, vertexCount?: number) {
    super(world, "sup_collider", id);
    this.#vertexCount = vertexCount;
  }

  /** Where it will stand, in its node's space, at the end of the next step. */
  setTransform(transform: TransformLike) {
    const to = writeTransform(slots, transform);
    check(c.sup_collider_set_transform(this.world.address, this.id, to, error));
  }

  /** Jumps there at once, with no motion on the way. */
  teleport(transform: TransformLike) {
    const to = writeTransform(slots, transform);
    check(c.sup_collider_teleport(this.world.address, this.id, to, error));
  }

  /** For a mesh that `deforms`: where its vertices will be at the end of the next step. */
  setPositions(positions: ArrayLike<number>) {
    if (this.#vertexCount === undefined) throw invalid("the collider was not made from a mesh");
    const from = lanes[0].array("positions", positions, 3 * this.#vertexCount);
    check(c.sup_collider_set_positions(this.world.address, this.id, from, error));
  }

  /** A bit for each layer. */
  setCollidesWith(layers: number) {
    check(c.sup_collider_set_collides_with(this.world.address, this.id, layers, error));
  }

  /** What bodies did to it in the latest step. */
  getImpulse(): ColliderImpulse {
    return readResult("sup_collider_impulse", (impulse) =>
      c.sup_collider_get_impulse(this.world.address, this.id, impulse, error),
    );
  }

  /** Its shape as it stands, for drawing. It is the same object until the collider changes. */
  getGeometry(): ColliderGeometry {
    const def = sizedResult(sup_collider_def.sizeof);
    check(c.sup_collider_get_def(this.world.address, this.id, def, error));
    return this.#geometry.get(def);
  }
}
