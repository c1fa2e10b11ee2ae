import { Chain } from "./chain.js";
import { Collider } from "./collider.js";
import { Deformer } from "./deformer.js";
import { Emitter } from "./emitter.js";
import { invalid } from "./error.js";
import { Connector } from "./forces.js";
import { sup_object_handles } from "./generated/offsets.js";
import type { ObjectKind, SceneObject } from "./generated/types.js";
import { Handle } from "./handle.js";
import { Jiggle } from "./jiggle.js";
import { Node } from "./node.js";
import type { Scene } from "./scene.js";
import { SoftBody } from "./soft_body.js";
import { c, check, error, heap, sizedResult, slots, wordAt } from "./wasm/module.js";
import type { World } from "./world.js";

export interface ObjectsByKind {
  soft_body: SoftBody;
  jiggle: Jiggle;
  deformer: Deformer;
  chain: Chain;
  emitter: Emitter;
  collider: Collider;
  connector: Connector;
}

const idAt = (address: number) => heap().data.getBigUint64(address, true);

/** @internal */
export function indexByName(items: readonly { name: string }[], name: string, noun: string) {
  const index = items.findIndex((item) => item.name === name);
  if (index < 0) throw invalid(`the scene has no ${noun} named "${name}"`);
  return index;
}

/** A scene's nodes and objects in a world. They go when it is disposed. */
export class SceneInstance extends Handle {
  /** For each of `scene.nodes`. */
  readonly nodes: readonly Node[];
  /** For each of `scene.objects`; null if it was left out. */
  readonly objects: readonly (ObjectsByKind[ObjectKind] | null)[];

  /** @internal */
  constructor(
    world: World,
    id: bigint,
    readonly scene: Scene,
  ) {
    super(world, "sup_scene_instance", id, scene);
    check(c.sup_scene_instance_get_nodes(world.address, id, slots, 0, error));
    const ids = wordAt(slots);
    this.nodes = scene.nodes.map(
      ({ mesh }, i) => new Node(world, idAt(ids + 8 * i), scene.meshes[mesh]?.morphCount ?? 0),
    );
    this.objects = scene.objects.map((object, index) => this.#wrap(object, index));
    for (const each of [...this.nodes, ...this.objects]) if (each) this.owned.push(each);
  }

  #wrap({ kind, mesh, mode }: SceneObject, index: number) {
    const { world } = this;
    const handles = sizedResult(sup_object_handles.sizeof);
    check(c.sup_scene_instance_get_object(world.address, this.id, index, handles, error));
    const id = idAt(handles + sup_object_handles[kind === "soft_body" ? "softBody" : kind]);
    if (!id) return null;
    if (kind === "soft_body") return new SoftBody(world, id, mode);
    if (kind === "jiggle") return new Jiggle(world, id, this.scene.meshes[mesh].vertexCount);
    if (kind === "deformer") return new Deformer(world, id, this.scene.meshes[mesh].vertexCount);
    const Class = { chain: Chain, emitter: Emitter, collider: Collider, connector: Connector }[
      kind
    ];
    return new Class(world, id);
  }

  getNode(name: string): Node {
    return this.nodes[indexByName(this.scene.nodes, name, "node")];
  }

  /** Such as `getObject("soft_body", "cape")`. */
  getObject<Kind extends ObjectKind>(kind: Kind, name: string): ObjectsByKind[Kind] {
    if (name === undefined) throw invalid(`give a kind and a name, as in ("soft_body", "${kind}")`);
    const found = this.objects.find((_, i) => {
      const object = this.scene.objects[i];
      return object.kind === kind && object.name === name;
    });
    if (!found) throw invalid(`the instance has no ${kind.replace("_", " ")} named "${name}"`);
    return found as ObjectsByKind[Kind];
  }
}
