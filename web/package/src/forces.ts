// What ties, pulls and pushes bodies.
import type {
  ConnectorParams,
  ConnectorStats,
  ForceFieldParams,
  GrabParams,
  GrabStats,
} from "./generated/types.js";
import { Handle } from "./handle.js";
import { findParameter } from "./parameters.js";
import { Tunable } from "./tuning.js";
import type { TransformLike, VectorLike } from "./values.js";
import { c, check, error, slots } from "./wasm/module.js";
import { readResult } from "./wasm/read.js";
import { writeDvec3, writeTransform } from "./wasm/vectors.js";
import type { World } from "./world.js";

/** Ties some of a body's vertices to a node, to the world, or to another body. */
export class Connector extends Tunable<ConnectorParams> {
  /** @internal */
  readonly kind = "connector";
  /** @internal */
  readonly setCall = c.sup_connector_set;

  /** @internal */
  bindCall(binding: number) {
    return c.sup_connector_bind(this.world.address, this.id, binding, error);
  }

  /** @internal */
  constructor(world: World, id: bigint) {
    super(world, "sup_connector", id);
  }

  /** Where its far end will stand, in its node's space, at the end of the next step. */
  setTransform(transform: TransformLike) {
    const to = writeTransform(slots, transform);
    check(c.sup_connector_set_transform(this.world.address, this.id, to, error));
  }

  getStats(): ConnectorStats {
    return readResult("sup_connector_stats", (stats) =>
      c.sup_connector_get_stats(this.world.address, this.id, stats, error),
    );
  }
}

/** Pulls one point of a body to a target: a hand, or the mouse. Dispose of it to let go. */
export class Grab extends Handle {
  /** @internal */
  constructor(world: World, id: bigint) {
    super(world, "sup_grab", id);
  }

  /** Where in the world the target will stand at the end of the next step. */
  setTarget(target: VectorLike) {
    const to = writeDvec3(slots, target, "target");
    check(c.sup_grab_set_target(this.world.address, this.id, to, error));
  }

  set(name: keyof GrabParams, value: number) {
    const { address } = findParameter("grab", name);
    check(c.sup_grab_set(this.world.address, this.id, address, value, error));
  }

  getStats(): GrabStats {
    return readResult("sup_grab_stats", (stats) =>
      c.sup_grab_get_stats(this.world.address, this.id, stats, error),
    );
  }
}

/** Accelerates the bodies and particles in it: a fan, a magnet, a whirlpool. */
export class ForceField extends Tunable<ForceFieldParams> {
  /** @internal */
  readonly kind = "force_field";
  /** @internal */
  readonly setCall = c.sup_force_field_set;

  /** @internal */
  bindCall(binding: number) {
    return c.sup_force_field_bind(this.world.address, this.id, binding, error);
  }

  /** @internal */
  constructor(world: World, id: bigint) {
    super(world, "sup_force_field", id);
  }

  /** Where it will stand, in its node's space, at the end of the next step. */
  setTransform(transform: TransformLike) {
    const to = writeTransform(slots, transform);
    check(c.sup_force_field_set_transform(this.world.address, this.id, to, error));
  }
}
