// Draws the meshes that nodes carry, with their skins and morphs.

import type { Bone } from "three";
import {
  type BufferGeometry,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Matrix4,
  Mesh,
  type MeshStandardMaterial,
  type Object3D,
  Skeleton,
  SkinnedMesh,
} from "three";
import type { Node, SceneMesh, SceneSkin } from "../../index.js";
import type { View } from "../link.js";

export class PropView implements View {
  readonly object: Mesh | LineSegments;
  readonly #own?: { dispose(): void };

  /** `nodes` has an object for each of the scene's. */
  constructor(
    readonly node: Node,
    mesh: SceneMesh,
    geometry: BufferGeometry,
    material: Material | Material[],
    skin: SceneSkin | undefined,
    nodes: readonly Object3D[],
  ) {
    if (!mesh.triangleCount) {
      const { color } = [material].flat()[0] as MeshStandardMaterial;
      const line = new LineBasicMaterial({ color });
      this.object = new LineSegments(geometry, line);
      this.#own = line;
    } else if (skin?.joints && mesh.influences) {
      const bones = Array.from(skin.joints, (joint) => nodes[joint] as Bone);
      const inverses = skin.inverseBinds.map((numbers) => new Matrix4().fromArray(numbers));
      const skinned = new SkinnedMesh(geometry, material);
      skinned.bind(new Skeleton(bones, inverses), new Matrix4());
      skinned.frustumCulled = false;
      this.object = skinned;
      this.#own = skinned.skeleton;
    } else this.object = new Mesh(geometry, material);
  }

  pull() {
    const weights = this.object.morphTargetInfluences;
    if (weights) this.node.readMorphWeights(weights);
  }

  dispose() {
    this.#own?.dispose();
  }
}
