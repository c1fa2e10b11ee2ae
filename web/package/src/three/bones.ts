// Makes a chain of three.js bones, and turns them.
import type { Object3D } from "three";
import {
  type Chain,
  ChainAsset,
  type ChainAssetOptions,
  NodeGroup,
  SuppleError,
  type World,
} from "../index.js";
import type { Lease } from "./lease.js";
import type { View } from "./link.js";
import type { Twin } from "./node_mirror.js";

type Placement = "asset" | "node" | "transform" | "joints";
export type BoneOptions = Omit<Parameters<World["createChain"]>[0], Placement> &
  Pick<ChainAssetOptions, "tail" | "links">;

/** Below a bone only bones count, so that a ribbon's mesh or a collider does not swing. */
function listJoints(joint: Object3D): Object3D[] {
  const children = joint.children.filter((child) => "isBone" in child || !("isBone" in joint));
  return [joint, ...children.flatMap(listJoints)];
}

/** Their common ancestors join roots that have different parents into one skeleton. */
function withAncestors(twins: Twin[]): Twin[] {
  const listed = new Set<Twin>();
  const list = (twin?: Twin) => {
    if (!twin || listed.has(twin)) return;
    list(twin.parent);
    listed.add(twin);
  };
  twins.forEach(list);
  return [...listed];
}

export class SwingingBones implements View {
  readonly object: Object3D;
  readonly chain: Chain;
  readonly #twins: Twin[];
  readonly #nodes: NodeGroup;
  readonly #rotations: Float32Array;

  constructor(lease: Lease, roots: readonly Object3D[], { tail, links, ...options }: BoneOptions) {
    if (!roots.length) throw new SuppleError("invalid_argument", "a chain needs a root");
    const { world } = lease.mirror;
    this.object = roots[0];
    this.#twins = roots.flatMap(listJoints).map((joint) => lease.twinOf(joint));
    const skeleton = withAncestors(this.#twins);
    const places = new Map<unknown, number>(skeleton.map(({ object }, i) => [object, i]));
    const asset = new ChainAsset({
      parents: skeleton.map(({ parent }) => places.get(parent?.object) ?? -1),
      rest: skeleton.map(({ node }) => node.getTransform()),
      roots: roots.map((root) => places.get(root) ?? -1),
      tail,
      links,
    });
    try {
      const joints = skeleton.map(({ node }) => node);
      this.chain = lease.keep(world.createChain({ ...options, asset, joints }));
    } finally {
      asset.dispose();
    }
    for (const twin of this.#twins) {
      const { quaternion } = twin.object;
      twin.swing = { animated: quaternion.clone(), shown: quaternion.clone() };
    }
    this.#nodes = new NodeGroup(
      world,
      this.#twins.map(({ node }) => node),
    );
    this.#rotations = new Float32Array(4 * this.#twins.length);
  }

  pull() {
    this.#nodes.readTransforms(undefined, this.#rotations);
    for (let i = 0; i < this.#twins.length; i++) {
      const { object, swing } = this.#twins[i];
      object.quaternion.fromArray(this.#rotations, 4 * i);
      swing?.shown.copy(object.quaternion);
      if (!object.matrixAutoUpdate) object.updateMatrix();
    }
  }

  dispose() {
    for (const twin of this.#twins) {
      if (twin.swing) twin.object.quaternion.copy(twin.swing.animated);
      twin.swing = undefined;
    }
  }
}
