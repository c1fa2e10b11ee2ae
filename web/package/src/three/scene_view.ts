// A cooked scene's instance as a tree of three.js objects.
import { type Camera, Group, Object3D } from "three";
import { type Handle, NodeGroup, type SceneInstance, type SceneInstanceOptions } from "../index.js";
import { indexByName } from "../scene_instance.js";
import type { Lease } from "./lease.js";
import type { View } from "./link.js";
import { Cast } from "./scene/cast.js";
import { TextureStore } from "./textures.js";

export interface SceneViewOptions extends Omit<SceneInstanceOptions, "scene" | "node"> {
  /** The instance hangs from this, and `root` is added to it. Without one, add `root` to your scene. */
  parent?: Object3D;
  /** Where its image files are: see `TextureStore`. */
  textures?: TextureStore | ConstructorParameters<typeof TextureStore>[0];
}

export class SceneView {
  /** Leave its transform alone: to move a scene, give it a `parent`. */
  readonly root = new Group();
  /** For each of `scene.nodes`. Each update poses them; move one through `instance.nodes`. */
  readonly nodes: readonly Object3D[];
  /** For each of `scene.nodes`: its mesh, or null if it has none or an object draws it. */
  readonly meshes: readonly (Object3D | null)[];
  /** For each of `scene.objects`: what draws it, or null. */
  readonly objects: readonly (Object3D | null)[];
  /** Settles once its textures have loaded. */
  readonly ready: Promise<void>;
  readonly #views: { view: View; handle: Handle | null }[] = [];
  readonly #group: NodeGroup;
  readonly #pose: Float32Array[];
  readonly #lease: Lease;

  /** @internal */
  constructor(
    readonly instance: SceneInstance,
    lease: Lease,
    { parent, textures }: SceneViewOptions,
  ) {
    const { scene, world } = instance;
    this.#lease = lease;
    this.#group = new NodeGroup(world, instance.nodes);
    this.#pose = [3, 4, 3].map((width) => new Float32Array(width * scene.nodes.length));
    this.nodes = scene.nodes.map(({ name }) => Object.assign(new Object3D(), { name }));
    const holderOf = (node: number) => this.nodes[node] ?? this.root;
    for (const [i, node] of scene.nodes.entries()) holderOf(node.parent).add(this.nodes[i]);

    const store = textures instanceof TextureStore ? textures : new TextureStore(textures);
    const cast = lease.keep(new Cast(instance, this.nodes, parent && lease.nodeOf(parent), store));
    const show = (view: View | null, handle: Handle | null, node: number, looks: object) => {
      if (!view) return null;
      this.#views.push({ view: lease.keep(view), handle });
      holderOf(node).add(Object.assign(view.object, looks));
      return view.object;
    };
    this.meshes = scene.nodes.map(({ name, hidden }, i) =>
      show(cast.ofNode(i), instance.nodes[i], i, { name, visible: !hidden }),
    );
    this.objects = scene.objects.map(({ node, name, mesh }, i) => {
      const visible = mesh < 0 || !scene.nodes[node].hidden;
      return show(cast.ofObject(i), instance.objects[i], node, { name, visible });
    });
    this.ready = Promise.all(cast.materials.loads).then(() => {});
    this.ready.catch(() => {}); // a caller who does not wait gets the scene without the texture
    parent?.add(this.root);
    lease.onEnd(() => this.root.removeFromParent());
  }

  getNode(name: string): Object3D {
    return this.nodes[indexByName(this.instance.scene.nodes, name, "node")];
  }

  /** @internal */
  pull(camera?: Camera) {
    const pose = this.#pose;
    this.#group.readTransforms(pose[0], pose[1], pose[2]);
    for (let i = 0; i < this.nodes.length; i++) {
      const { position, quaternion, scale } = this.nodes[i];
      position.fromArray(pose[0], 3 * i);
      quaternion.fromArray(pose[1], 4 * i);
      scale.fromArray(pose[2], 3 * i);
    }
    for (let i = 0; i < this.#views.length; i++) {
      const { view, handle } = this.#views[i];
      if (handle?.isDisposed) view.object.visible = false;
      else view.pull(camera);
    }
  }

  /** With its instance, geometry, materials and textures. A second call does nothing. */
  dispose() {
    this.instance.dispose();
    this.#lease.end();
  }
}
