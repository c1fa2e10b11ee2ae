// A cooked scene's materials and textures, made as they are asked for.
import {
  Color,
  DoubleSide,
  type Material,
  MeshBasicMaterial,
  MeshStandardMaterial,
  type Side,
  type Texture,
} from "three";
import type { Scene, SceneMaterial, SceneMesh } from "../../index.js";
import type { TextureStore } from "../textures.js";

export interface Finish {
  /** Both, as in a preview, unless this says otherwise. */
  side?: Side;
  /** For a material that is missing, or plain white or grey. */
  color?: string;
  /** Its normals are simulated, whether or not the mesh has any. */
  isSmooth?: boolean;
}

/** White or grey and nothing else, as a modeller leaves what nobody has painted. */
function isPlain(material: SceneMaterial | undefined): boolean {
  if (!material) return true;
  const { color, metallic, roughness, emission, alphaMode, colorTexture, unlit } = material;
  const isGrey = Math.abs(color[0] - color[1]) < 0.01 && Math.abs(color[0] - color[2]) < 0.01;
  const shines = (metallic > 0.5 && roughness < 1) || unlit || emission.some((each) => each > 0);
  return isGrey && color[0] > 0.35 && !shines && colorTexture < 0 && alphaMode === "opaque";
}

export class SceneMaterials {
  readonly loads: Promise<void>[] = [];
  readonly #made = new Map<string, Material | Texture>();

  constructor(
    readonly scene: Scene,
    readonly store: TextureStore,
  ) {}

  #once<T extends Material | Texture>(key: unknown[], make: () => T): T {
    const name = JSON.stringify(key);
    if (!this.#made.has(name)) this.#made.set(name, make());
    return this.#made.get(name) as T;
  }

  texture(index: number, isColor: boolean): Texture | null {
    if (index < 0) return null;
    return this.#once(["texture", index, isColor], () => {
      const { texture, loaded } = this.store.make(this.scene.textures[index], isColor);
      this.loads.push(loaded);
      return texture;
    });
  }

  /** Whether none of its parts has been painted. */
  isBlank({ colors, parts }: SceneMesh): boolean {
    return !colors && parts.every((part) => isPlain(this.scene.materials[part.material]));
  }

  plain(color: string): Material {
    return this.#once([color], () => this.#make(undefined, { color }, false, false));
  }

  /** One for each of its parts, or a single one if it has no more. */
  of(mesh: SceneMesh, finish: Finish = {}): Material | Material[] {
    const indices = mesh.parts.length ? mesh.parts.map((part) => part.material) : [-1];
    const flatShading = !mesh.normals && !finish.isSmooth;
    const materials = indices.map((index) =>
      this.#once([index, finish, flatShading, !mesh.colors], () =>
        this.#make(this.scene.materials[index], finish, flatShading, mesh.colors !== null),
      ),
    );
    return materials.length > 1 ? materials : materials[0];
  }

  #make(
    from: SceneMaterial | undefined,
    finish: Finish,
    flatShading: boolean,
    vertexColors: boolean,
  ) {
    const chosen = vertexColors ? undefined : finish.color;
    if (!from) {
      const [color, side] = [chosen ?? "white", finish.side ?? DoubleSide];
      return new MeshStandardMaterial({ color, side, roughness: 0.6, flatShading, vertexColors });
    }
    const isReplaced = chosen !== undefined && isPlain(from);
    const common = {
      name: from.name,
      color: isReplaced ? new Color(chosen) : new Color().fromArray(from.color),
      map: this.texture(from.colorTexture, true),
      opacity: from.alphaMode === "opaque" ? 1 : from.color[3],
      transparent: from.alphaMode === "blend",
      depthWrite: from.alphaMode !== "blend",
      alphaTest: from.alphaMode === "mask" ? from.alphaCutoff : 0,
      side: finish.side ?? DoubleSide,
      vertexColors,
    };
    if (from.unlit) return new MeshBasicMaterial(common);
    const surface = this.texture(from.metallicRoughnessTexture, false);
    const material = new MeshStandardMaterial({
      ...common,
      flatShading,
      metalness: isReplaced ? 0 : from.metallic,
      roughness: from.roughness,
      metalnessMap: surface,
      roughnessMap: surface,
      emissive: new Color().fromArray(from.emission),
      emissiveMap: this.texture(from.emissionTexture, true),
      normalMap: this.texture(from.normalTexture, false),
    });
    material.normalScale.y = -1; // tangents come from the screen, and v counts from the top
    return material;
  }

  dispose() {
    for (const each of this.#made.values()) each.dispose();
  }
}
