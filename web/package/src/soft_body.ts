import type { SoftAsset } from "./assets.js";
import { invalid } from "./error.js";
import {
  sup_body_contact,
  sup_soft_body_stats,
  sup_topology,
  sup_transform,
} from "./generated/offsets.js";
import type {
  BodyContact,
  BodyMode,
  MapOptions,
  RestShapeOptions,
  SoftBodyParams,
  SoftBodyStats,
  Topology,
} from "./generated/types.js";
import { type OffsetTexture, readOffsetTexture } from "./texture_layout.js";
import { Tunable } from "./tuning.js";
import type { TransformLike, VectorLike } from "./values.js";
import { lanes } from "./wasm/lanes.js";
import { c, check, error, heap, SLOT, sizedResult, slots, wordAt } from "./wasm/module.js";
import { read, readMany, readResult } from "./wasm/read.js";
import { readMatrix, writeDvec3, writeTransform, writeVec3, ZERO } from "./wasm/vectors.js";
import { writing } from "./wasm/write.js";
import type { World } from "./world.js";

/** Cloth, a rope, a soft solid, clones, or one rigid piece. */
export class SoftBody extends Tunable<SoftBodyParams> {
  /** The vertices of its mesh, or its clones. */
  readonly inputCount: number;
  /** The most that `read` will ever write: tears add vertices. */
  readonly maxVertexCount: number;
  /** @internal */
  readonly kind = "soft_body";
  /** @internal */
  readonly setCall = c.sup_soft_body_set;

  /** @internal */
  bindCall(binding: number) {
    return c.sup_soft_body_bind(this.world.address, this.id, binding, error);
  }

  /** @internal */
  constructor(
    world: World,
    id: bigint,
    readonly mode: BodyMode,
    asset?: SoftAsset | null,
  ) {
    super(world, "sup_soft_body", id, asset);
    this.inputCount = this.vertexCount;
    this.maxVertexCount = wordAt(this.#topology() + sup_topology.maxVertexCount);
  }

  #topology(): number {
    const topology = sizedResult(sup_topology.sizeof);
    check(c.sup_soft_body_get_topology(this.world.address, this.id, topology, error));
    return topology;
  }

  /** That `read` now writes. */
  get vertexCount(): number {
    return wordAt(this.#topology() + sup_topology.vertexCount);
  }

  /** Changes whenever `getTopology` would. */
  get topologyVersion(): number {
    return wordAt(this.#topology() + sup_topology.version);
  }

  /** Metres at its scale; a rope's radius. Like `getStats`, it walks the whole body. */
  get thickness(): number {
    const stats = sizedResult(sup_soft_body_stats.sizeof);
    check(c.sup_soft_body_get_stats(this.world.address, this.id, stats, error));
    return heap().f32[(stats + sup_soft_body_stats.thickness) >>> 2];
  }

  /** What to draw of a body that can tear. */
  getTopology(): Topology {
    return read("sup_topology", this.#topology(), this.world, { inputCount: this.inputCount });
  }

  /** Writes x, y, z in the world, less `origin`, for each vertex. Lines get directions for normals. */
  read(positions?: Float32Array, normals?: Float32Array, origin: VectorLike = ZERO) {
    const words = 3 * this.vertexCount;
    const p = lanes[0].buffer("positions", positions, words);
    const n = lanes[1].buffer("normals", normals, words);
    const from = writeDvec3(slots, origin, "origin");
    check(c.sup_soft_body_read_relative(this.world.address, this.id, from, p, n, error));
    lanes[0].take(positions, words);
    lanes[1].take(normals, words);
  }

  /** Writes 16 numbers for each clone, or for a rigid body: the matrix of its mesh in the world. */
  readMatrices(matrices: Float32Array | Float64Array) {
    const count = this.mode === "rigid" ? 1 : this.inputCount;
    if (matrices.length < 16 * count)
      throw invalid(`matrices has room for ${matrices.length} numbers; expected ${16 * count}`);
    const transforms = lanes[0].reserve((count * sup_transform.sizeof) / 4);
    check(c.sup_soft_body_read_transforms(this.world.address, this.id, transforms, error));
    for (let i = 0; i < count; i++) {
      c.sup_matrix_from_transform(slots, transforms + i * sup_transform.sizeof);
      readMatrix(slots, matrices, 16 * i);
    }
  }

  /** Writes how far each vertex is from its undeformed pose, as RGBA texels. */
  readTexture(texture: OffsetTexture) {
    readOffsetTexture(this, c.sup_soft_body_read_texture, texture);
  }

  /** Where its pins will stand, in its node's space, at the end of the next step. */
  setTransform(transform: TransformLike) {
    const to = writeTransform(slots, transform);
    check(c.sup_soft_body_set_transform(this.world.address, this.id, to, error));
  }

  /** Jumps there at once, with no motion on the way. */
  teleport(transform: TransformLike) {
    const to = writeTransform(slots, transform);
    check(c.sup_soft_body_teleport(this.world.address, this.id, to, error));
  }

  setSuspended(suspended: boolean) {
    check(c.sup_soft_body_set_suspended(this.world.address, this.id, Number(suspended), error));
  }

  /** Null frees every vertex. */
  setPin(pin: MapOptions | null) {
    writing((writer) => {
      const map = pin ? writer.struct("sup_map", pin, "pin") : 0;
      check(c.sup_soft_body_set_pin(this.world.address, this.id, map, error));
    });
  }

  /** Null spreads the mass evenly. */
  setMassMap(massMap: MapOptions | null) {
    writing((writer) => {
      const map = massMap ? writer.struct("sup_map", massMap, "massMap") : 0;
      check(c.sup_soft_body_set_mass_map(this.world.address, this.id, map, error));
    });
  }

  setRestShapes(shapes: readonly RestShapeOptions[]) {
    const { world } = this;
    writing((writer) => {
      const list = writer.array("sup_rest_shape", shapes, "shapes");
      check(c.sup_soft_body_set_rest_shapes(world.address, this.id, list, shapes.length, error));
    }, world);
  }

  setRestWeight(index: number, weight: number) {
    check(c.sup_soft_body_set_rest_weight(this.world.address, this.id, index, weight, error));
  }

  setRestPositions(index: number, positions: ArrayLike<number>) {
    const from = lanes[0].array("positions", positions, 3 * this.inputCount);
    check(c.sup_soft_body_set_rest_positions(this.world.address, this.id, index, from, error));
  }

  /** N·s, which changes every vertex's velocity alike. */
  applyImpulse(impulse: VectorLike) {
    const blow = writeVec3(slots, impulse, "impulse");
    check(c.sup_soft_body_apply_impulse(this.world.address, this.id, blow, error));
  }

  applyImpulseAtVertex(vertex: number, impulse: VectorLike) {
    const blow = writeVec3(slots, impulse, "impulse");
    check(
      c.sup_soft_body_apply_impulse_at_vertex(this.world.address, this.id, vertex, blow, error),
    );
  }

  /** Shared among the vertices within `radius` of a point in the world. */
  applyImpulseAtPoint(point: VectorLike, radius: number, impulse: VectorLike) {
    const at = writeDvec3(slots, point, "point");
    const blow = writeVec3(slots + SLOT, impulse, "impulse");
    check(
      c.sup_soft_body_apply_impulse_at_point(this.world.address, this.id, at, radius, blow, error),
    );
  }

  /** Those of the latest fixed step, for a body made with `reportContacts`. */
  getContacts(): BodyContact[] {
    const world = this.world.address;
    check(c.sup_soft_body_get_contacts(world, this.id, lanes[0].reserve(0), 0, slots, error));
    const count = wordAt(slots);
    const contacts = lanes[0].reserve((count * sup_body_contact.sizeof) / 4);
    check(c.sup_soft_body_get_contacts(world, this.id, contacts, count, slots, error));
    return readMany("sup_body_contact", contacts, count, this.world);
  }

  /** While this stays true, it reads the same. */
  get isAsleep(): boolean {
    check(c.sup_soft_body_is_asleep(this.world.address, this.id, slots, error));
    return heap().u8[slots] !== 0;
  }

  wake() {
    check(c.sup_soft_body_wake(this.world.address, this.id, error));
  }

  /** Starts again, as a new one would, from where it now is. */
  reset() {
    check(c.sup_soft_body_reset(this.world.address, this.id, error));
  }

  getStats(): SoftBodyStats {
    return readResult("sup_soft_body_stats", (stats) =>
      c.sup_soft_body_get_stats(this.world.address, this.id, stats, error),
    );
  }
}
