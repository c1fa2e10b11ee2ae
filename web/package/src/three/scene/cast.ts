// Chooses how each of a scene's nodes and objects is drawn, as `supple bake` does in its previews.
import { BackSide, type BufferGeometry, type Object3D } from "three";
import {
  Chain,
  Collider,
  Connector,
  type Deformer,
  Emitter,
  type Jiggle,
  type Node,
  type Scene,
  type SceneInstance,
  type SceneLook,
  SoftBody,
} from "../../index.js";
import type { View } from "../link.js";
import type { ParticleLook } from "../particles/batch.js";
import { EmitterView } from "../particles/emitter_view.js";
import { Surface } from "../surface.js";
import type { TextureStore } from "../textures.js";
import { PiecesView, RopeView, StrandsView, SurfaceView } from "./bodies.js";
import { ColliderView } from "./colliders.js";
import { SceneMaterials } from "./materials.js";
import { indicesOf, makeGeometry } from "./meshes.js";
import { PropView } from "./props.js";

const bodyColors = ["#e0643c", "#2f86c9", "#e3ad2f", "#3aa57c", "#a45fc4", "#d9567f"];

export class Cast {
  readonly materials: SceneMaterials;
  readonly #scene: Scene;
  readonly #geometries = new Map<number, BufferGeometry>();
  #bodies = 0;

  constructor(
    readonly instance: SceneInstance,
    readonly nodes: readonly Object3D[],
    /** That the instance hangs from. */
    readonly anchor: Node | undefined,
    textures: TextureStore,
  ) {
    this.#scene = instance.scene;
    this.materials = new SceneMaterials(instance.scene, textures);
  }

  #geometry(index: number): BufferGeometry {
    const geometry = this.#geometries.get(index) ?? makeGeometry(this.#scene.meshes[index]);
    this.#geometries.set(index, geometry);
    return geometry;
  }

  #nextColor = () => bodyColors[this.#bodies++ % bodyColors.length];

  ofNode(index: number): View | null {
    const { nodes, meshes, skins, objects } = this.#scene;
    const { mesh, skin } = nodes[index];
    if (mesh < 0 || objects.some((object) => object.node === index && object.mesh >= 0))
      return null;
    const isContainer = this.instance.objects.some(
      (each, i) =>
        objects[i].node === index && each instanceof Collider && each.getGeometry().inside,
    );
    const material = this.materials.of(meshes[mesh], isContainer ? { side: BackSide } : {});
    const node = this.instance.nodes[index];
    const view = new PropView(
      node,
      meshes[mesh],
      this.#geometry(mesh),
      material,
      skins[skin],
      this.nodes,
    );
    view.object.castShadow = !isContainer;
    view.object.receiveShadow = true;
    return view;
  }

  ofObject(index: number): View | null {
    const object = this.#scene.objects[index];
    const handle = this.instance.objects[index];
    if (!handle || handle instanceof Connector) return null;
    if (handle instanceof Collider) return object.shown ? new ColliderView(handle) : null;
    if (handle instanceof Emitter) {
      const looks = object.looks.map((look) => this.#look(look));
      return new EmitterView(handle, this.instance.nodes[object.node] ?? this.anchor, looks);
    }
    const view = handle instanceof Chain ? this.#strands(index, handle) : this.#body(index, handle);
    if (view) view.object.castShadow = view.object.receiveShadow = true;
    return view;
  }

  #look({ texture, mesh }: SceneLook): ParticleLook {
    const look: ParticleLook = { texture: this.materials.texture(texture, true) ?? undefined };
    if (mesh < 0) return look;
    const material = this.materials.of(this.#scene.meshes[mesh]);
    return { ...look, mesh: { geometry: this.#geometry(mesh), material } };
  }

  #strands(index: number, chain: Chain): View | null {
    const { nodes, skins, objects } = this.#scene;
    const joints = new Set(objects[index].joints);
    const isSkinned = skins.some((skin) => skin.joints?.some((joint) => joints.has(joint)));
    const meshCount = nodes.filter((node, i) => joints.has(i) && node.mesh >= 0).length;
    if (isSkinned || meshCount > 1) return null;
    return new StrandsView(chain, this.materials.plain(this.#nextColor()));
  }

  #body(index: number, handle: SoftBody | Jiggle | Deformer): View {
    const { nodes, meshes, objects } = this.#scene;
    const { node: place, mesh, pieceMesh } = objects[index];
    const node = this.instance.nodes[place];
    const isBlank = this.materials.isBlank(meshes[pieceMesh >= 0 ? pieceMesh : mesh]);
    const color = isBlank && !nodes[place].hasChosenColor ? this.#nextColor() : undefined;
    if (handle instanceof SoftBody && pieceMesh >= 0) {
      const geometry = makeGeometry({ ...meshes[pieceMesh], morphs: [] });
      const material = this.materials.of(meshes[pieceMesh], { color });
      return new PiecesView(handle, node, geometry, material);
    }
    const isLines = !meshes[mesh].triangleCount;
    const indices = indicesOf(meshes[mesh]).slice();
    const surface = new Surface(handle, node, this.#geometry(mesh), indices, isLines);
    const drawn = isLines ? { ...meshes[mesh], colors: null } : meshes[mesh];
    const material = this.materials.of(drawn, { color, isSmooth: true });
    return isLines ? new RopeView(surface, material) : new SurfaceView(surface, material);
  }

  dispose() {
    this.materials.dispose();
    for (const geometry of this.#geometries.values()) geometry.dispose();
  }
}
