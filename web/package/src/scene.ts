// A cooked scene, the .sup file that `supple cook` writes.
import type * as types from "./generated/types.js";
import { Shared } from "./shared.js";
import { bytesOf } from "./wasm/bytes.js";
import { c, error, heap } from "./wasm/module.js";
import { read } from "./wasm/read.js";
import { writing } from "./wasm/write.js";

function load(bytes: ArrayBuffer | Uint8Array, result: number): number {
  const file = bytesOf(bytes, "a scene is made from the bytes of a .sup file");
  return writing((writer) => {
    const address = writer.allocate(file.length);
    heap().u8.set(file, address);
    return c.sup_scene_load(address, file.length, 0, result, error);
  });
}

/** Any number of instances and worlds share one. An index that is not there is -1. */
export class Scene extends Shared {
  /** How the artist meant it to be watched. */
  readonly view: types.SceneView;
  readonly nodes: readonly types.SceneNode[];
  readonly meshes: readonly types.SceneMesh[];
  readonly skins: readonly types.SceneSkin[];
  readonly textures: readonly types.SceneTexture[];
  readonly materials: readonly types.SceneMaterial[];
  readonly objects: readonly types.SceneObject[];
  /** The soft assets that were laid out anew, since the file's cache was of another version. */
  readonly recookedCount: number;

  constructor(bytes: ArrayBuffer | Uint8Array) {
    super(
      "sup_scene",
      (result) => load(bytes, result),
      (address) => c.sup_scene_destroy(address),
    );
    this.view = read("sup_scene_view", c.sup_scene_get_view(this.address) >>> 0);
    this.nodes = this.#list("sup_scene_node", c.sup_scene_node_at);
    this.meshes = this.#list("sup_scene_mesh", c.sup_scene_mesh_at);
    this.skins = this.#list("sup_scene_skin", c.sup_scene_skin_at);
    this.textures = this.#list("sup_scene_texture", c.sup_scene_texture_at);
    this.materials = this.#list("sup_scene_material", c.sup_scene_material_at);
    this.objects = this.#list("sup_scene_object", c.sup_scene_object_at);
    this.recookedCount = c.sup_scene_recooked_count(this.address);
  }

  #list<T>(type: string, itemAt: (scene: number, index: number) => number): T[] {
    const items: T[] = [];
    for (let item = itemAt(this.address, 0); item; item = itemAt(this.address, items.length))
      items.push(read(type, item >>> 0));
    return items;
  }
}
