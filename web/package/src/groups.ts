// Sets and reads many nodes or chains in one call. Arrays hold each one's numbers in turn.
import type { Chain } from "./chain.js";
import { checkLength, invalid } from "./error.js";
import { sup_buffer, sup_transform } from "./generated/offsets.js";
import type { Handle } from "./handle.js";
import type { Node } from "./node.js";
import { lanes, writeBuffer } from "./wasm/lanes.js";
import { c, check, error, heap, slots } from "./wasm/module.js";
import { writeTransform } from "./wasm/vectors.js";
import type { World } from "./world.js";

function idOf(world: World, handle?: Handle | null): bigint {
  if (handle && handle.world !== world) throw invalid("a group's objects must be of its world");
  return handle?.id ?? 0n;
}

const wordsOf = (world: World, handles: readonly (Handle | null)[]) =>
  new Uint32Array(BigUint64Array.from(handles, (handle) => idOf(world, handle)).buffer);

/** A skeleton, or a crowd's roots. A null is skipped. It holds nothing to dispose of. */
export class NodeGroup {
  readonly #ids: Uint32Array;
  readonly nodes: readonly (Node | null)[];

  constructor(
    readonly world: World,
    nodes: readonly (Node | null)[],
  ) {
    this.nodes = [...nodes];
    this.#ids = wordsOf(world, nodes);
  }

  /** In each parent's space: 3, 4 and 3 numbers a node. What is left out stays as it was. */
  setTransforms(
    positions?: ArrayLike<number>,
    rotations?: ArrayLike<number>,
    scales?: ArrayLike<number>,
  ) {
    const count = this.nodes.length;
    const p = lanes[0].array("positions", positions, 3 * count);
    const r = lanes[1].array("rotations", rotations, 4 * count);
    const s = lanes[2].array("scales", scales, 3 * count);
    const ids = lanes[3].putWholes(this.#ids);
    check(c.sup_nodes_set_transforms(this.world.address, ids, count, p, r, s, error));
  }

  /** The same, with what clips and chains do. */
  readTransforms(positions?: Float32Array, rotations?: Float32Array, scales?: Float32Array) {
    const count = this.nodes.length;
    const p = lanes[0].array("positions", positions, 3 * count);
    const r = lanes[1].array("rotations", rotations, 4 * count);
    const s = lanes[2].array("scales", scales, 3 * count);
    const ids = lanes[3].putWholes(this.#ids);
    check(c.sup_nodes_read_transforms(this.world.address, ids, count, p, r, s, error));
    lanes[0].take(positions, 3 * count);
    lanes[1].take(rotations, 4 * count);
    lanes[2].take(scales, 3 * count);
  }

  /** 16 numbers a node, in the space of a node above them all, or of the world. */
  setMatrices(matrices: ArrayLike<number>, space?: Node) {
    const count = this.nodes.length;
    const from = lanes[0].array("matrices", matrices, 16 * count);
    const ids = lanes[3].putWholes(this.#ids);
    const above = idOf(this.world, space);
    check(c.sup_nodes_set_matrices(this.world.address, ids, count, above, from, error));
  }

  readMatrices(matrices: Float32Array, space?: Node) {
    const count = this.nodes.length;
    const to = lanes[0].array("matrices", matrices, 16 * count);
    const ids = lanes[3].putWholes(this.#ids);
    const above = idOf(this.world, space);
    check(c.sup_nodes_read_matrices(this.world.address, ids, count, above, to, error));
    lanes[0].take(matrices, 16 * count);
  }
}

const IDENTITY = {};

/** The chains of a crowd. It holds nothing to dispose of. */
export class ChainGroup {
  readonly #ids: Uint32Array;
  readonly chains: readonly Chain[];
  /** Of all the chains. */
  readonly jointCount: number;

  constructor(
    readonly world: World,
    chains: readonly Chain[],
  ) {
    this.chains = [...chains];
    this.#ids = wordsOf(world, chains);
    this.jointCount = chains.reduce((sum, chain) => sum + chain.jointCount, 0);
  }

  /** Where each skeleton will stand: 3, 4 and 3 numbers a chain. What is left out is the identity's. */
  setTransforms(
    positions: ArrayLike<number>,
    rotations?: ArrayLike<number>,
    scales?: ArrayLike<number>,
  ) {
    const { chains } = this;
    checkLength("positions", positions, 3 * chains.length);
    checkLength("rotations", rotations, 4 * chains.length);
    checkLength("scales", scales, 3 * chains.length);
    const world = this.world.address;
    const transform = writeTransform(slots, IDENTITY);
    const p = (transform + sup_transform.position) >>> 3;
    const r = (transform + sup_transform.rotation) >>> 2;
    const s = (transform + sup_transform.scale) >>> 2;
    const { f32, f64 } = heap();
    for (let i = 0; i < chains.length; i++) {
      for (let k = 0; k < 3; k++) f64[p + k] = positions[3 * i + k];
      if (rotations) for (let k = 0; k < 4; k++) f32[r + k] = rotations[4 * i + k];
      if (scales) for (let k = 0; k < 3; k++) f32[s + k] = scales[3 * i + k];
      check(c.sup_chain_set_transform(world, chains[i].id, transform, error));
    }
  }

  /** Writes x, y, z, w for each joint of each chain: its rotation in its parent's space. */
  read(rotations: Float32Array) {
    const { chains } = this;
    let data = lanes[0].buffer("rotations", rotations, 4 * this.jointCount) + sup_buffer.sizeof;
    const buffers = lanes[1].reserve((chains.length * sup_buffer.sizeof) / 4);
    for (let i = 0; i < chains.length; i++) {
      writeBuffer(buffers + i * sup_buffer.sizeof, data);
      data += 16 * chains[i].jointCount;
    }
    const ids = lanes[2].putWholes(this.#ids);
    check(c.sup_chains_read(this.world.address, ids, chains.length, buffers, error));
    lanes[0].take(rotations, 4 * this.jointCount);
  }
}
